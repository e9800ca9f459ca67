"""What the odds are reckoned from: a mention's place, its neighbours, and the endings near it."""

import re
from collections.abc import Iterator, Sequence

from rpbot.reading import hangul
from rpbot.reading.claims import Claim
from rpbot.reading.mood import ends_with, is_question
from rpbot.reading.passage import REACH, Clause, Passage
from rpbot.reading.predicates import Ending

_MENTION = "#"
_WORD_LISTS = (
    "grammar.self", "grammar.now", "grammar.choice", "grammar.time.past", "grammar.time.later",
    "grammar.someone_else", "grammar.advising", "grammar.habit", "grammar.supposing", "grammar.describes",
    "grammar.moods.negated", "grammar.moods.past", "grammar.moods.condition", "grammar.moods.wish",
    "grammar.moods.reported", "grammar.of_the_game", "amounts.drinks", "amounts.chips", "amounts.staking",
    "grammar.blocks", "grammar.not_carrying_out",
)  # fmt: skip
_POST_LISTS = (
    "table.recruiting", "table.closed", "table.off_topic", "table.surely_a_game", "table.minimum",
    "table.moods.past", "table.moods.wish", "table.moods.reported", "table.moods.negated",
    "grammar.time.past", "grammar.time.later", "grammar.supposing", "grammar.now",
)  # fmt: skip
_POST = 300
_ENDINGS = (Ending.PROMISE, Ending.REQUEST, Ending.STATEMENT, Ending.LINK)


def mention_cues(passage: Passage, phase: str, claim: Claim, claims: Sequence[Claim]) -> set[str]:
    """The rules' own verdict is no cue: they are tuned on the same lines, and would seem never to err."""
    clause = passage.clause_at(max(claim.start, claim.end - 1))
    last = (passage.rest_of_sentence(clause, +1) or [clause])[-1]
    text = _masked(passage, claims)
    head, tail = passage.head(claim.start), min(clause.end, claim.end + REACH)
    before, after = _short(text[head : claim.start]), _short(text[claim.end : tail])
    kind = f"{phase}/{type(claim.value).__name__}"
    place = [
        f"voice {clause.voice}",
        f"words after {min(len(after.split()), 5)}",
        f"words before {min(len(before.split()), 4)}",
        f"clauses after {min(len(passage.clauses) - clause.index - 1, 3)}",
        f"clauses before {min(clause.index, 2)}",
        f"stop {_stop(clause)}",
        *(f"next {(after + '$')[:size]}" for size in (1, 2, 3)),
        *(f"previous {('^' + before.rstrip())[-size:]}" for size in (1, 2)),
        *_company(claim, claims),
    ]
    endings = [*_ending(passage, text, clause)]
    particle = after.partition(" ")[0][:2]
    roles = (kind, f"particle {particle}", f"gap {min(after.count(' '), 4)}", f"{kind} particle {particle}")
    found = {
        "mention",
        *roles,
        f"says {re.sub('[0-9]+', '0', passage.text[claim.start : claim.end])[:8]}",
        f"next {(after + '$')[:4]}",
        *place,
        *(f"{kind} {cue}" for cue in place),
        *(f"clause {cue}" for cue in endings),
        *(f"{clause.voice} {cue}" for cue in endings),
        *(f"{role} {cue}" for cue in endings if cue.startswith("is") for role in roles),
        *(f"sentence {cue}" for cue in _ending(passage, text, last)),
        *(f"message {cue}" for cue in _ending(passage, text, passage.clauses[-1])),
    }
    stretches = {
        "before": (head, claim.start),
        "after": (claim.end, tail),
        "earlier": (max(0, head - REACH), head),
        "later": (tail, min(len(text), tail + REACH)),
    }
    for name, (start, end) in stretches.items():
        grams = _grams(_short(text[start:end]), is_near=name in ("before", "after"))
        found.update(f"{name} {gram}" for gram in grams)
        found.update(f"{name} <{key}>" for key in _WORD_LISTS if passage.between(f"<{key}>", start, end))
    return found


def post_cues(passage: Passage, claims: Sequence[Claim]) -> set[str]:
    """Whether a post recruits is asked of its opening as a whole."""
    text = _masked(passage, claims)[:_POST]
    found = {"any", *_grams(_short(text), is_near=True)}
    found.update(f"<{key}>" for key in _POST_LISTS if passage.between(f"<{key}>", 0, _POST))
    for claim in (claim for claim in claims if claim.end <= _POST):
        kind, clause = type(claim.value).__name__, passage.clause_at(claim.start)
        after = _short(text[claim.end : clause.end]) + "$"
        found.update(
            f"{kind} {cue}" for cue in (claim.verdict, clause.voice, after[:1], after[:2], after[:3])
        )
        found.update(f"term {cue}" for cue in _ending(passage, text, clause))
    for clause in (clause for clause in passage.clauses if clause.end <= _POST):
        found.update(_ending(passage, text, clause))
    return {f"post {cue}" for cue in found}


def _masked(passage: Passage, claims: Sequence[Claim]) -> str:
    text = passage.text
    for claim in claims:
        text = text[: claim.start] + _MENTION * (claim.end - claim.start) + text[claim.end :]
    return text


def _short(text: str) -> str:
    return re.sub(f"{_MENTION}+", _MENTION, text).replace("\n", " ")


def _stop(clause: Clause) -> str:
    return "?" if "?" in clause.stop else clause.stop.strip()[:1]


def _company(claim: Claim, claims: Sequence[Claim]) -> Iterator[str]:
    for other in claims:
        if other is not claim:
            likeness = "kin" if type(other.value) is type(claim.value) else "other"
            side = "later" if other.start > claim.start else "earlier"
            likeness = "twin" if other.value == claim.value else likeness
            yield f"{side} {likeness}"


def _ending(passage: Passage, text: str, clause: Clause) -> Iterator[str]:
    words = _short(text[max(clause.start, clause.end - 12) : clause.end])
    yield from (f"ends {words[-size:]}" for size in (1, 2, 3))
    yield f"stops {_stop(clause)}"
    for size in (1, 2):  # The ㄹ of 걸게 and the ㅆ of 걸었다, whatever the verb.
        if hangul.is_syllable(syllable := words[-size - 1 : -size]):
            yield f"ends {hangul.split(syllable)[2]}-{words[-size:]}"
    yield from (f"is {ending}" for ending in _ENDINGS if ends_with(passage, clause, ending))
    if is_question(passage, clause):
        yield "is question"


def _grams(text: str, *, is_near: bool) -> Iterator[str]:
    for word in text.split():
        spaced = f"_{word}_"
        yield from (spaced[at : at + 2] for at in range(len(spaced) - 1))
        if is_near:
            yield from word
            yield from (f"-{hangul.split(letter)[2]}" for letter in word if hangul.is_syllable(letter))
