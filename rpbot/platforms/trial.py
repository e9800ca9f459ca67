"""What every network's guided check uses."""

import secrets
from typing import Any

LOOKS = 3  # For a message that has not come, each after the operator presses Enter.


class ScratchNotebook(dict[str, Any]):
    """Keeps a check away from the bot's own cursors."""

    def put(self, key: str, value: Any) -> None:
        self[key] = value


def code_word() -> str:
    """Four digits for the operator to carry between two accounts."""
    return str(1000 + secrets.randbelow(9000))
