"""The notebook, for one dealer account, with entries that expire so that it stops growing."""

from typing import Any

from rpbot.model.platform import Notebook

HOUR = 3600
KEPT_HOURS = 7 * 24


class Memory:
    def __init__(self, notebook: Notebook, owner: str) -> None:
        self._notebook = notebook
        self._owner = owner  # Another account's cursors would skip or replay posts.

    def get(self, key: str) -> Any:
        return self._notebook.get(f"{self._owner}/{key}")

    def put(self, key: str, value: Any) -> None:
        if value != self.get(key):
            self._notebook.put(f"{self._owner}/{key}", value)

    def recall(self, key: str) -> Any:
        entry = self.get(key)
        return entry["value"] if entry else None

    def remember(self, key: str, value: Any, now: float) -> None:
        """Keep `value` until a week after it was last remembered."""
        hour = int(now // HOUR)
        if (self.get(key) or {}).get("hour") != hour:
            # A notebook cannot list its keys, so each hour lists its own.
            self.put(f"hour/{hour}", [*(self.get(f"hour/{hour}") or []), key])
            self.put("hours", sorted({*(self.get("hours") or []), hour}))
        self.put(key, {"hour": hour, "value": value})

    def forget_old(self, now: float) -> None:
        hours = self.get("hours") or []
        expired = [hour for hour in hours if hour < now // HOUR - KEPT_HOURS]
        for hour in expired:
            for key in self.get(f"hour/{hour}") or []:
                if (self.get(key) or {}).get("hour") == hour:
                    self.put(key, None)
            self.put(f"hour/{hour}", None)
        self.put("hours", hours[len(expired) :] or None)
