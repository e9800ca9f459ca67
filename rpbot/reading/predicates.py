"""Finds the predicate that makes a mention a move.

Only known forms are found: the move alone, the move with a copula, or a verb with an ending that
promises, states or requests. A question, a wish or a denial has none of these endings.
"""

from dataclasses import dataclass
from enum import StrEnum

from rpbot.reading.passage import REACH, Passage

_MOST_AUXILIARIES = 3


class Ending(StrEnum):
    """Each is a list under `endings` in rules/words/grammar.yaml, tried in this order."""

    REQUEST = "request"
    PROMISE = "promise"
    STATEMENT = "statement"
    NARRATION = "narration"
    LINK = "link"
    PLAIN = "plain"  # 걸어: a statement or a command.
    PERFECT = "perfect"

    @property
    def phrase(self) -> str:
        return f"<grammar.endings.{self}>(<grammar.tic>|)$"


@dataclass(frozen=True, slots=True)
class Verb:
    ending: Ending
    end: int


@dataclass(frozen=True, slots=True)
class Verbless:
    """A move said alone, or with the copula that lies from `start` to `end`."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Frame:
    """How one kind of noun is acted on. The texts are phrases."""

    near_verbs: str  # Light verbs, which must follow at once: 콜 할게.
    far_verbs: str  # Verbs that tell by themselves, at any distance: 두 잔을 테이블 가운데로 민다.
    particles: str = "<grammar.object_particle>"
    fillers: str = "<grammar.filler>"
    stands_alone: bool = True
    any_verb: bool = True  # Verbs in no list count too, where the grammar leaves little doubt.
    is_object: bool = True  # A thing: unlike a name, it is an object even with no particle.
    telling_particles: str = "<grammar.means>"  # After these, any promise or request will do.
    orders_count: bool = False  # A command can only be meant for the dealer, and is no advice.


def find_predicate(passage: Passage, end: int, frame: Frame) -> Verb | Verbless | None:
    """The predicate of the noun that stops at `end`."""
    marked = passage.skip(f"( {frame.particles})*", end)
    lead = passage.skip(f"( ({frame.fillers}))* ", marked)
    reaches_far = marked > end or (frame.is_object and passage.follows("$", end))
    if passage.follows("가_(!봅|볼|보자|보죠|보지|보겠|주)", end):  # The particle, and not the verb 가다.
        return None
    return (
        _near_verb(passage, lead, frame)
        or _near_verb(passage, passage.skip(" ", marked), frame)
        or (_unlisted_verb(passage, marked, lead, frame) if frame.any_verb else None)
        or (_verbless(passage, end, marked, lead) if frame.stands_alone else None)
        or (_far_verb(passage, marked, frame) if reaches_far else None)
    )


def find_ending(passage: Passage, stem_end: int, *, orders_count: bool = False) -> Verb | None:
    """The committing ending after a verb stem and its auxiliaries."""
    stems = [stem_end]
    while len(stems) <= _MOST_AUXILIARIES and (auxiliary := passage.follows("<grammar.auxiliary>", stems[0])):
        stems.insert(0, auxiliary.end())
    present = [at for at in stems if not passage.precedes("<grammar.past_stem>", at)]
    for ending in Ending:
        for at in stems if ending in (Ending.NARRATION, Ending.PERFECT) else present:
            found = passage.follows(ending.phrase, at)
            if not found or passage.follows(" <grammar.unsays>", found.end()):
                continue
            must_be_last = ending is Ending.PLAIN or passage.precedes("<grammar.may_quote>", found.end())
            if not must_be_last or passage.follows("( <grammar.trailer>)* $$", found.end()):
                return Verb(ending, found.end())
    for at in present if orders_count else ():
        if found := passage.follows("<grammar.polite_command>(<grammar.tic>|)$$", at):
            return Verb(Ending.PLAIN, found.end())
    return None


def _near_verb(passage: Passage, at: int, frame: Frame) -> Verb | None:
    stem = passage.follows(f"{frame.near_verbs}|{frame.far_verbs}", at)
    return find_ending(passage, stem.end(), orders_count=frame.orders_count) if stem else None


def _far_verb(passage: Passage, at: int, frame: Frame) -> Verb | None:
    reach = min(passage.clause_at(at).end, at + REACH)
    for stem in passage.lexicon[frame.far_verbs].finditer(passage.text, at, reach):
        if passage.between("<grammar.blocks>", at, stem.start()) or passage.precedes(
            "<grammar.not> ", stem.start()
        ):
            break
        if verb := find_ending(passage, stem.end(), orders_count=frame.orders_count):
            return verb
    return None


def _unlisted_verb(passage: Passage, marked: int, at: int, frame: Frame) -> Verb | None:
    """Characters have their own verbs: "14잔으로 집행하겠습니다", "삥으로 문을 열리다"."""
    is_telling = passage.precedes(frame.telling_particles, marked)
    if not (is_telling or (frame.is_object and passage.precedes("을|를", marked))):
        return None
    if stem := passage.follows("<grammar.carrying_out>", at):
        verb = find_ending(passage, stem.end())
        if verb and verb.ending in (Ending.PROMISE, Ending.REQUEST, Ending.STATEMENT):
            return verb
    is_means = passage.precedes("<grammar.means>", marked)
    if is_telling and (verb := _any_verb(passage, at)):
        is_stated = is_means and passage.precedes("ㄴ다|ㅂ니다", verb.end)
        if is_stated or verb.ending is not Ending.STATEMENT:
            return verb
    if is_means and (thing := passage.follows("<grammar.an_object>", at)):
        verb = _any_verb(passage, thing.end())
        return (
            verb if verb and (verb.ending is Ending.PROMISE or passage.precedes("ㅂ니다", verb.end)) else None
        )
    return None


def _any_verb(passage: Passage, at: int) -> Verb | None:
    word = passage.follows("<grammar.by_means>", at)
    endings = (find_ending(passage, stem_end) for stem_end in range(word.end() if word else at, at, -1))
    firm = (Ending.PROMISE, Ending.REQUEST, Ending.STATEMENT)
    return next((verb for verb in endings if verb and verb.ending in firm), None)


def _verbless(passage: Passage, *places: int) -> Verbless | None:
    for at in dict.fromkeys(places):
        if (
            at != places[0]
            and passage.precedes("<grammar.open_particle> ", at)
            and not passage.follows(" <grammar.verbal_noun>", at)
        ):
            continue
        if copula := passage.follows("(!_다_) <grammar.copula>$(! <grammar.unsays>)", at):
            return Verbless(at, copula.end())
        if (told := passage.follows("(이었|였)다$$", at)) and passage.precedes("<grammar.told_choice>~", at):
            return Verbless(at, told.end())
        if trailer := passage.follows("( <grammar.trailer>)* $$", at):
            return Verbless(at, trailer.end())
    return None
