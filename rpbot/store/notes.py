"""Small JSON values by scope and key: a platform's cursors, the day's spending."""

import json
from typing import Any

from rpbot.store.rows import Rows, to_json


class Notes(Rows):
    def get(self, scope: str, key: str) -> Any:
        value = self._value("SELECT value FROM note WHERE scope = ? AND key = ?", scope, key)
        return None if value is None else json.loads(value)

    def put(self, scope: str, key: str, value: Any) -> None:
        """`None` deletes."""
        if value is None:
            self._db.execute("DELETE FROM note WHERE scope = ? AND key = ?", (scope, key))
        else:
            self._db.execute("INSERT OR REPLACE INTO note VALUES (?, ?, ?)", (scope, key, to_json(value)))
