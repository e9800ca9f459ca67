"""The things that a message mentions, each with the verdict on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rpbot.reading.mood import (
    Verdict,
    follows_a_noun,
    has_other_object,
    has_other_topic,
    judge_noun,
    judge_verb,
)
from rpbot.reading.passage import Passage
from rpbot.reading.predicates import Frame
from rpbot.reading.segments import Voice


@dataclass(slots=True, eq=False)
class Claim:
    """Words that could mean `value`: an action, part of one, or a `Doubt` about one."""

    value: Any
    start: int
    end: int
    verdict: Verdict = Verdict.TALK
    is_rival: bool = False  # One of "A나 B".
    is_figurative: bool = False  # An everyday verb, which gives way to a move said by its name.

    @property
    def acts(self) -> bool:
        return self.verdict.acts


def nouns(passage: Passage, phrase: str, value: Any, frame: Frame) -> list[Claim]:
    spans = (found.span() for found in passage.find(phrase))
    return [
        _unless_everyday(passage, Claim(value, *span, judge_noun(passage, *span, frame))) for span in spans
    ]


def _unless_everyday(passage: Passage, claim: Claim) -> Claim:
    if claim.acts and passage.follows("<grammar.everyday>", claim.start):
        is_off_the_table = has_other_topic(passage, claim.start) and not passage.between(
            "<grammar.of_the_game>", passage.head(claim.start), claim.start
        )
        is_in_speech = passage.clause_at(claim.start).voice is not Voice.STAGE
        if is_in_speech and (is_off_the_table or follows_a_noun(passage, claim.start)):
            claim.verdict = Verdict.TALK
    return claim


def quantifiers(passage: Passage, phrase: str, value: Any, frame: Frame) -> list[Claim]:
    """Words such as 전부, which are a move only when it is chips that they speak of."""
    claims = nouns(passage, phrase, value, frame)
    return [claim for claim in claims if not has_other_object(passage, claim.start)]


def verbs(passage: Passage, phrase: str, value: Any, *, orders_count: bool = False) -> list[Claim]:
    spans = (found.span() for found in passage.find(phrase))
    return [Claim(value, *span, judge_verb(passage, *span, orders_count=orders_count)) for span in spans]


def figures(passage: Passage, phrase: str, value: Any) -> list[Claim]:
    """Everyday verbs that can stand for a move: 받겠소, 쉴게요."""
    claims = [_unless_everyday(passage, claim) for claim in verbs(passage, phrase, value)]
    for claim in claims:
        claim.is_figurative = True
        clause = passage.clause_at(claim.start)
        is_movement = clause.voice is Voice.STAGE and not passage.has("<grammar.of_the_game>", clause)
        if claim.acts and (
            is_movement or has_other_object(passage, claim.start) or _is_of_a_thing(passage, claim)
        ):
            claim.verdict = Verdict.TALK
    return claims


def _is_of_a_thing(passage: Passage, claim: Claim) -> bool:
    return bool(passage.precedes("<grammar.things>(이|가|은|는|도|)_(다_|곧_|또_|)", claim.start))


def gestures(passage: Passage, phrase: str, value: Any) -> list[Claim]:
    """Verbs that are moves only in 지문."""
    claims = verbs(passage, phrase, value)
    return [claim for claim in claims if passage.clause_at(claim.start).voice is Voice.STAGE]


def take_up(passage: Passage, claims: list[Claim]) -> None:
    """In "쿼터라 한다지. 그것으로 하겠다", the one move spoken of is then made."""
    spoken_of = [claim for claim in claims if claim.verdict not in (Verdict.NEGATED, Verdict.OFF_THE_TABLE)]
    if len({claim.value for claim in spoken_of}) == 1 and not any(claim.acts for claim in claims):
        taken = verbs(passage, "<talk.taking_up>", None)
        is_set_aside = passage.follows("(은|는|도)_(!~(좋|괜찮|적당))", spoken_of[-1].end)  # 하프는 무섭고
        if not is_set_aside and any(verb.acts and verb.start >= spoken_of[-1].end for verb in taken):
            spoken_of[-1].verdict = Verdict.COMMITS


def by_position(claims: Iterable[Claim]) -> list[Claim]:
    return sorted(claims, key=lambda claim: (claim.start, -claim.end))


def link_rivals(passage: Passage, claims: Iterable[Claim]) -> list[Claim]:
    """Sort the claims. In "A나 B로 할게" and "A, B 중에", A shares the verdict on B."""
    ordered = by_position(claims)
    for claim in ordered:  # Its rival may be a word that nobody knows.
        claim.is_rival |= bool(passage.follows(" (둘|셋) 중", claim.end))
    for earlier, later in reversed(list(pairwise(ordered))):
        if (
            earlier.end <= later.start
            and earlier.value != later.value
            and _are_rivals(passage, earlier, later)
        ):
            earlier.verdict = later.verdict
            earlier.is_rival = later.is_rival = True
    return ordered


def _are_rivals(passage: Passage, earlier: Claim, later: Claim) -> bool:
    clause = passage.clause_at(earlier.start)
    if clause.ends_sentence and passage.follows("(이|)나$$", earlier.end):  # The question 죽나.
        return False
    is_verbless = earlier.acts and not earlier.is_figurative and earlier.end + 1 == later.start
    if is_verbless and clause.stop.strip() in (",", "/"):
        return True
    if passage.follows("(을|를|에)$$", earlier.end) and type(earlier.value) is type(
        later.value
    ):  # A를, B를 짚는다
        return not clause.ends_sentence and passage.clause_at(later.start) is passage.beside(clause, +1)
    if earlier.end + 1 == later.start and passage.follows(" (둘 |셋 |)중(에|$|아무|암거|하나)", later.end):
        return True
    return passage.is_only("<grammar.or>|<grammar.and>", earlier.end, later.start)


def words_beside(passage: Passage, claims: Iterable[Claim]) -> str:
    """The message without the claims' words."""
    rest, at = "", 0
    for claim in by_position(claims):
        rest += passage.text[at : claim.start] + " "
        at = max(at, claim.end)
    return rest + passage.text[at:]
