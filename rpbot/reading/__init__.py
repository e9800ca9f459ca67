"""Korean text and what is expected now → an action, banter, or a doubt with its reason."""

from rpbot.reading.reader import Reader

__all__ = ["Reader"]
