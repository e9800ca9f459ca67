"""Recognises the dealer's lines in a message, from the catalogue, so that rewording one breaks nothing."""

import re
from functools import cache
from string import Formatter

from rpbot.config import load_settings

CARD = re.compile(r"[♠♥♦♣](?:10|[2-9AJQK])")
HEX = re.compile(r"[0-9a-f]{64}")  # A commitment or a secret.

_NUMBERS = ("balance", "chips", "minimum", "pot", "fee")
_SLOTS = {"player": r"\b[가-힣]+", "net": r"[+−±]\d+"} | dict.fromkeys(_NUMBERS, r"\d+")


@cache
def _patterns(prefixes):
    """Each variant's longest words, which are quick to look for, with its key and pattern."""
    found = []
    for key, variants in load_settings().lines.items():
        for variant in variants if key.startswith(prefixes) else ():
            parts = [(words, slot) for words, slot, _, _ in Formatter().parse(variant)]
            pattern = "".join(
                re.escape(words) + (f"(?P<{slot}>{_SLOTS.get(slot, '.+')})" if slot else "")
                for words, slot in parts
            )
            found.append((max((words for words, _ in parts), key=len), key, re.compile(pattern)))
    if unknown := [prefix for prefix in prefixes if not any(key.startswith(prefix) for _, key, _ in found)]:
        raise LookupError(f"the catalogue has no line {unknown}")
    return found


def lines_in(text, *prefixes):
    """The key and slots of each line whose key begins with one of these, in the order said."""
    matches = [
        (match.start(), key, match.groupdict())
        for words, key, pattern in _patterns(prefixes)
        if words in text
        for match in pattern.finditer(text)
    ]
    return [(key, slots) for _, key, slots in sorted(matches, key=lambda match: match[0])]
