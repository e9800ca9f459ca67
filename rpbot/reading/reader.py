"""The one way in to reading."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from importlib import import_module
from typing import TypeVar

from rpbot.model import limits
from rpbot.model.readings import (
    Act,
    Company,
    Doubt,
    Hint,
    Offer,
    Reading,
    Request,
    Scene,
    StaffOrder,
    Unclear,
)
from rpbot.reading import answers, offers, openings, requests, table_words
from rpbot.reading.account import Account, give_account
from rpbot.reading.claims import Claim
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.mood import Verdict
from rpbot.reading.odds.chances import Odds, packaged_odds
from rpbot.reading.passage import Passage, TooTangled
from rpbot.reading.resolution import Finding
from rpbot.reading.review import review
from rpbot.reading.segments import Voice
from rpbot.reading.terms import find_terms

_Result = TypeVar("_Result")
_NOBODY = Scene()


class Reader:
    """Reads players' messages with a community's words. No text makes it raise."""

    def __init__(self, words: Mapping[str, Sequence[str]], odds: Odds | None = None) -> None:
        self._lexicon = _lexicon_for(tuple((key, tuple(phrases)) for key, phrases in words.items()))
        self._odds = odds or packaged_odds()

    def move(self, game_key: str, phase: str, text: str, scene: Scene) -> Reading:
        try:
            return self._weigh(Passage(text, self._lexicon, scene), game_key, phase, scene).reading
        except TooTangled:  # It may hold a move, and silence would let the clock run out.
            return Doubt(Unclear.WHICH)

    def recruitment(self, text: str) -> Offer | None:
        """`None` when the post is not recruiting."""
        return self._read(text, _NOBODY, lambda passage: offers.read_recruitment(passage, self._odds))

    def opening(self, text: str, company: Company, *, asked: bool) -> Offer | None:
        """What a host says of a table. Bare answers count only when the dealer has `asked`."""
        scene = Scene(dealer=company.dealer)

        def read(passage: Passage) -> Offer | None:
            offer = openings.read_opening(passage, text, company, asked=asked)
            if offer is None and (notes := requests.out_of_character(passage)):
                return openings.read_opening(
                    Passage(notes, self._lexicon, scene), notes, company, asked=asked
                )
            return offer

        return self._read(text, scene, read)

    def request(self, text: str, scene: Scene, *, hosting: bool = False) -> Request | None:
        """`hosting` when the writer has a table that is between hands."""

        def read(passage: Passage) -> Request | None:
            ruled = requests.read_request(passage, hosting=hosting)
            heard = self._with_asides(passage, text, scene)
            return table_words.weigh_request(heard, ruled, self._odds, hosting=hosting)

        return self._read(text, scene, read)

    def requests_outright(self, text: str, scene: Scene, request: Request) -> bool:
        """Whether the rules hear it, with no help from the odds."""
        return (
            self._read(text, scene, partial(requests.read_request, hosting=request is Request.CLOSE))
            is request
        )

    def answer(self, text: str, scene: Scene = _NOBODY) -> bool | None:
        """Yes or no to the dealer's question; `None` for anything else."""

        def read(passage: Passage) -> bool | None:
            ruled = answers.read_answer(passage)
            return table_words.weigh_answer(self._with_asides(passage, text, scene), ruled, self._odds)

        return self._read(text, scene, read)

    def corrects(self, text: str, scene: Scene = _NOBODY) -> bool:
        """Whether the writer says that their previous action was not what they meant."""

        def read(passage: Passage) -> bool:
            ruled = requests.says_correction(passage, scene)
            return table_words.weigh_correction(self._with_asides(passage, text, scene), ruled, self._odds)

        return bool(self._read(text, scene, read))

    def hints(self, text: str, scene: Scene, hint: Hint) -> bool:
        typed = f"talk.hints.as_typed.{hint.value}"
        if self._lexicon.keys_like(typed):  # Tidying the spelling would remove these.
            return bool(self._lexicon[f"<{typed}>"].search(text))

        def read(passage: Passage) -> object:
            anywhere = passage.find(f"<talk.hints.anywhere.{hint.value}>")
            return anywhere or passage.follows(f"<talk.hints.at_start.{hint.value}>", 0)

        return bool(self._read(text, scene, read))

    def staff_order(self, text: str) -> StaffOrder | None:
        return (
            requests.read_staff_order(text, self._lexicon) if len(text) <= limits.MESSAGE_CHARACTERS else None
        )

    def explain(self, game_key: str, phase: str, text: str, scene: Scene) -> Account:
        """How `move` comes to its reading."""

        def read(passage: Passage) -> Account:
            finding = self._weigh(passage, game_key, phase, scene)
            return replace(give_account(passage, finding.claims, scene), chances=finding.chances)

        return self._read(text, scene, read) or Account()

    def explain_recruitment(self, text: str) -> Account:
        def read(passage: Passage) -> Account:
            return give_account(passage, find_terms(passage).claims, _NOBODY)

        return self._read(text, _NOBODY, read) or Account()

    def _weigh(self, passage: Passage, game_key: str, phase: str, scene: Scene) -> Finding:
        game = import_module(f"{__package__}.{game_key}")
        if hasattr(game, "read_terse") and (move := game.read_terse(passage, phase, scene)):
            whole = Claim(move, 0, len(passage.text), Verdict.COMMITS)
            is_bare = not passage.lexicon["<terse.verbs>"].search(passage.spelt)
            return Finding(move if isinstance(move, Doubt) else Act(move, is_bare), [whole])
        finding: Finding = game.read(passage, phase, scene)
        if hasattr(game, "ballot") and (finding.claims or not table_words.is_one(passage)):
            return review(finding, game.ballot(passage, phase, finding.claims), self._odds)
        return finding

    def _with_asides(self, passage: Passage, text: str, scene: Scene) -> Passage:
        has_asides = any(voice is Voice.ASIDE for voice, _ in passage.segments)
        return Passage(text, self._lexicon, scene, with_asides=True) if has_asides else passage

    def _read(self, text: str, scene: Scene, read: Callable[[Passage], _Result]) -> _Result | None:
        try:
            return read(Passage(text, self._lexicon, scene))
        except TooTangled:
            return None


@lru_cache(maxsize=8)
def _lexicon_for(words: tuple[tuple[str, tuple[str, ...]], ...]) -> Lexicon:
    """Readers with the same words share what has been compiled."""
    return Lexicon(dict(words))
