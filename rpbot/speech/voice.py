"""Filling a catalogue line's slots."""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import Formatter

from rpbot.speech.particles import particle

_PAIR = re.compile(r"[가-힣]+/[가-힣]+")


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    spoken: str = ""  # How it is read in Hangul, where the spelling does not show it.


@dataclass(frozen=True, slots=True)
class Cast:
    """Who is at a table."""

    players: tuple[Name, ...]  # By seat.
    dealer: Name
    mpc: Name | None = None


Slot = Name | str | int


class Voice:
    def __init__(self, lines: Mapping[str, tuple[str, ...]], rng: random.Random) -> None:
        self._lines = lines
        self._rng = rng

    def line(self, key: str, /, **slots: Slot) -> str:
        """One of the line's variants, filled in. `{player:이/가}` adds the particle that fits.

        Organisers edit the lines, so `str.format`, which can reach into objects, is never used.
        """
        parts = []
        for text, slot, pair, conversion in Formatter().parse(self._rng.choice(self._lines[key])):
            parts.append(text)
            if slot is None:
                continue
            if slot not in slots or conversion or (pair and not _PAIR.fullmatch(pair)):
                raise ValueError(f"line {key}: {{{slot}}} is not a plain slot among {sorted(slots)}")
            parts.append(_filled(slots[slot], pair))
        return "".join(parts)


def _filled(value: Slot, pair: str | None) -> str:
    name = value if isinstance(value, Name) else Name(str(value))
    return name.text + particle(name.spoken or name.text, pair) if pair else name.text
