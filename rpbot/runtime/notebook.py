"""A platform's notebook, written to the store only together with what a call brought."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rpbot.store import Store
from rpbot.store.rows import to_json


class StoredNotebook:
    def __init__(self, store: Store, network: str) -> None:
        self._store = store
        self._scope = f"platform:{network}"
        # Values are held as JSON, so that nobody can change one after handing it over.
        self._draft: dict[str, str] = {}  # Written by the call in progress.
        self._deferred: dict[str, str] = {}  # Written by reads that found nothing.

    def get(self, key: str) -> Any:
        held = self._draft.get(key) or self._deferred.get(key)
        return json.loads(held) if held else self._store.notes.get(self._scope, key)

    def put(self, key: str, value: Any) -> None:
        self._draft[key] = to_json(value)

    def discard(self) -> None:
        self._draft.clear()

    def defer(self) -> bool:
        """Hold an empty read's notes in memory: losing them only repeats that read.

        False if a note is new. It may say where history ends, which a restart must not decide again.
        """
        known = (
            text == "null" or self._store.notes.get(self._scope, key) is not None
            for key, text in self._draft.items()
        )
        if not all(known):
            return False
        self._deferred |= self._draft
        self._draft.clear()
        return True

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit the notes with the block's own writes. If that fails, the last call never happened."""
        try:
            with self._store.transaction():
                for key, text in (self._deferred | self._draft).items():
                    self._store.notes.put(self._scope, key, json.loads(text))
                yield
            self._deferred.clear()
        finally:
            self._draft.clear()
