"""Where tables are played. A network is one package here, found by its name.

Each offers `connect`, `is_logged_in`, `log_in` and `live_checks`.
"""

from typing import Protocol


class Prompter(Protocol):
    """The operator, as a login or a guided check talks to them."""

    def tell(self, text: str) -> None: ...

    def ask(self, question: str, *, secret: bool = False) -> str: ...

    def open_browser(self, url: str) -> bool:
        """False when this machine has no browser."""
