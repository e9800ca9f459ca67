"""What the odds are asked: which of these readings is meant?"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, TypeAlias

from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.claims import Claim
from rpbot.reading.passage import Passage

Parts: TypeAlias = tuple[Hashable, ...]


class Outcome(StrEnum):
    """The readings that do nothing."""

    NONE = "none"
    ASK = "ask"


@dataclass(frozen=True, slots=True)
class Ballot:
    """A choice is made of parts, such as a stake and a side. A mention speaks for the parts that it names."""

    topic: str
    passage: Passage
    choices: Mapping[Any, Parts]
    mentions: Mapping[Claim, Parts] = field(default_factory=dict)
    words: Sequence[str] = ()  # The word lists that matter to this topic.
    missing: Unclear = Unclear.WHICH  # What to ask for when the writer moves, but says nothing that fits.


def alone(*choices: Hashable) -> dict[Any, Parts]:
    return {choice: (choice,) for choice in choices}


def kind_of(part: Hashable) -> str:
    """All that the network is told of a part or a mention. It never learns how much an amount is."""
    match part:
        case Doubt(reason):
            return f"doubt {reason}"
        case Enum():
            return str(part.value)
        case str() | bool():
            return str(part)
    return type(part).__name__
