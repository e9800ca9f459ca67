"""The one way in to reading."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from typing import TypeVar

from rpbot.model import limits
from rpbot.model.readings import Company, Doubt, Offer, Reading, Request, Scene, StaffOrder, Unclear
from rpbot.reading import offers, requests
from rpbot.reading.account import Account, give_account
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.order import read_order
from rpbot.reading.passage import Passage, TooTangled
from rpbot.reading.resolution import Finding
from rpbot.reading.terms import find_terms

_Result = TypeVar("_Result")
_NOBODY = Scene()


class Reader:
    """Reads players' messages with a community's words. No text makes it raise."""

    def __init__(self, words: Mapping[str, Sequence[str]]) -> None:
        self._lexicon = _lexicon_for(tuple((key, tuple(phrases)) for key, phrases in words.items()))

    def move(self, game_key: str, phase: str, text: str, scene: Scene) -> Reading:
        try:
            return _find_move(Passage(text, self._lexicon, scene), game_key, phase, scene).reading
        except TooTangled:  # It may hold a move, and silence would let the clock run out.
            return Doubt(Unclear.WHICH)

    def recruitment(self, text: str) -> Offer | None:
        """`None` when the post is not recruiting."""
        return self._read(text, _NOBODY, offers.read_recruitment)

    def opening(self, text: str, company: Company, *, asked: bool) -> Offer | None:
        """What a host says of a table. Bare answers count only when the dealer has `asked`."""

        def read(passage: Passage) -> Offer | None:
            return offers.read_opening(passage, read_order(text, company, self._lexicon), asked=asked)

        return self._read(text, Scene(dealer=company.dealer), read)

    def request(self, text: str, scene: Scene) -> Request | None:
        return self._read(text, scene, requests.read_request)

    def answer(self, text: str) -> bool | None:
        """Yes or no to the dealer's question; `None` for anything else."""
        return self._read(text, _NOBODY, requests.read_answer)

    def corrects(self, text: str) -> bool:
        """Whether the writer says that their previous action was not what they meant."""
        return bool(self._read(text, _NOBODY, requests.says_correction))

    def staff_order(self, text: str) -> StaffOrder | None:
        return (
            requests.read_staff_order(text, self._lexicon) if len(text) <= limits.MESSAGE_CHARACTERS else None
        )

    def explain(self, game_key: str, phase: str, text: str, scene: Scene) -> Account:
        """How `move` comes to its reading."""

        def read(passage: Passage) -> Account:
            return give_account(passage, _find_move(passage, game_key, phase, scene).claims, scene)

        return self._read(text, scene, read) or Account()

    def explain_recruitment(self, text: str) -> Account:
        def read(passage: Passage) -> Account:
            return give_account(passage, find_terms(passage).claims, _NOBODY)

        return self._read(text, _NOBODY, read) or Account()

    def _read(self, text: str, scene: Scene, read: Callable[[Passage], _Result]) -> _Result | None:
        try:
            return read(Passage(text, self._lexicon, scene))
        except TooTangled:
            return None


@lru_cache(maxsize=8)
def _lexicon_for(words: tuple[tuple[str, tuple[str, ...]], ...]) -> Lexicon:
    """Readers with the same words share what has been compiled."""
    return Lexicon(dict(words))


def _find_move(passage: Passage, game_key: str, phase: str, scene: Scene) -> Finding:
    finding: Finding = import_module(f"{__package__}.{game_key}").read(passage, phase, scene)
    return finding
