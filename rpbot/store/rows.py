"""What every part of the store shares."""

import json
import sqlite3
from typing import Any


class Rows:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def _value(self, query: str, *parameters: Any) -> Any:
        """The first column of the first row, or `None`."""
        rows = self._db.execute(query, parameters).fetchall()
        return rows[0][0] if rows else None

    def _column(self, query: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self._db.execute(query, parameters)]

    def _insert(self, table: str, **columns: Any) -> int:
        slots = ", ".join("?" * len(columns))
        query = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({slots})"
        return self._db.execute(query, tuple(columns.values())).lastrowid or 0


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
