"""What the network is shown of a message: each letter, with what the rules know of its place."""

from collections.abc import Iterator
from functools import lru_cache

from rpbot.reading import hangul
from rpbot.reading.lexicon import BLANK
from rpbot.reading.odds.ballot import Ballot, kind_of
from rpbot.reading.passage import REACH, Clause

WHOLE = 240  # Of a longer message, only the clauses near a mention are shown.
_LONGEST = 400
_MOST_MENTIONS = 24
_WORDS = (
    "grammar.self", "grammar.now", "grammar.someone_else", "grammar.time.past", "grammar.time.later",
    "grammar.moods.negated", "grammar.moods.past", "grammar.moods.condition", "grammar.moods.wish",
    "grammar.moods.reported", "grammar.given", "talk.correction", "talk.retraction",
)  # fmt: skip
_ENDINGS = ("grammar.endings.promise", "grammar.endings.request", "grammar.moods.question")
_ENDING = 8


def cues(ballot: Ballot) -> dict[int, list[str]]:
    """By place in the passage's text. It is empty if there is too much to show."""
    if not (clauses := _in_view(ballot)):
        return {}
    found = dict(letter for clause in clauses for letter in _letters(ballot, clause))
    marks = [*_mention_marks(ballot), *_word_marks(ballot, clauses[0].start, clauses[-1].end)]
    for at, cue in marks:
        at -= ballot.passage.text.startswith(" ", at)
        if at in found and cue not in found[at]:
            found[at].append(cue)
    return found


def _in_view(ballot: Ballot) -> list[Clause]:
    clauses = ballot.passage.clauses if len(ballot.mentions) <= _MOST_MENTIONS else []
    if len(ballot.passage.text) > WHOLE:
        near = {claim.start // REACH + step for claim in ballot.mentions for step in (-1, 0, 1)}
        clauses = [c for c in clauses if not near.isdisjoint(range(c.start // REACH, c.end // REACH + 1))]
    return clauses if clauses and clauses[-1].end - clauses[0].start <= _LONGEST else []


def _letters(ballot: Ballot, clause: Clause) -> Iterator[tuple[int, list[str]]]:
    """A space is only a cue on the letter after it, since so many are left out."""
    passage = ballot.passage
    setting, previous, is_spaced = f"{ballot.topic} {clause.voice}", "^", False
    for at in range(clause.start, clause.end):
        letter = passage.unmasked[at]
        if letter != " ":
            letter = "0" if letter.isdigit() else letter
            marks = ["spaced"] * is_spaced + ["idiom"] * (passage.text[at] == BLANK)
            yield at, [letter, f"pair {previous}{letter}", *_jamo(letter), setting, *marks]
            previous = letter
        is_spaced = letter == " "
    stop = "?" if "?" in clause.stop else clause.stop.strip()[:1]
    tail = max(clause.start, clause.end - _ENDING)
    endings = [key for key in _ENDINGS if passage.between(f"<{key}>$$", tail, clause.end)]
    is_quoted = f'"{passage.segments[clause.segment - 1][1]}"' in passage.spelt
    marks = ["quoted"] * is_quoted + ["last of segment"] * (passage.beside(clause, +1) is None)
    yield clause.end, [f"stop {stop}", f"pair {previous} {stop}", setting, *endings, *marks]


@lru_cache(maxsize=4096)
def _jamo(letter: str) -> tuple[str, ...]:
    parts = hangul.split(letter) if hangul.is_syllable(letter) else ()
    return tuple(f"jamo {place}{part}" for place, part in enumerate(parts))


def _mention_marks(ballot: Ballot) -> Iterator[tuple[int, str]]:
    for claim, parts in ballot.mentions.items():
        kind = " ".join((type(claim.value).__name__, *map(kind_of, parts[:2])))
        yield from ((at, f"names {kind}") for at in range(claim.start, claim.end))
        yield claim.end - 1, "named"
        for other, others in ballot.mentions.items():
            if other is not claim and not set(parts).isdisjoint(others):
                yield claim.end - 1, "again later" if other.start > claim.start else "again earlier"


def _word_marks(ballot: Ballot, start: int, end: int) -> Iterator[tuple[int, str]]:
    """This is how a word that a community adds comes to count like those that the network learnt."""
    lexicon, text = ballot.passage.lexicon, ballot.passage.text
    for key in (*_WORDS, *ballot.words):
        for word in lexicon.starting_in(f"<{key}>", text, start, end).finditer(text, start, end):
            yield max(word.start(), word.end() - 1), key
