"""A message cut into clauses, which are laid out one to a line so that no phrase spans two."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rpbot.model import limits
from rpbot.model.readings import Scene
from rpbot.reading import spelling
from rpbot.reading.lexicon import BLANK, DEALER, MPC, Lexicon
from rpbot.reading.segments import Voice, segments

# Past these a message is no table talk. They keep the work on any text small.
MOST_SEGMENTS = 200
MOST_CLAUSES = 1500
MOST_MATCHES = 150
_MOST_REPAIRS = 30
REACH = 60  # How far from a mention its subject or its verb may stand.

_RUN = re.compile(f"[0-9a-zㄱ-ㅎ가-힣{DEALER}{MPC}]{{6,80}}")  # Too long for one word.
_SPELT_OUT = re.compile("(?<![가-힣])(?:[가-힣][!…. ]{1,2}){1,3}[가-힣](?![가-힣])")  # 올! 인!
_DRAWN_OUT = re.compile("(?<![가-힣])([가-힣]{1,8})~{1,9}(?=[가-힣]{2})")  # 콜~다음 분, but also 하~프
_STOP = re.compile(
    r"(?:[!?…¦\n;|\"]|(?<![0-9])[,/]|[,/](?![0-9])|\.(?![0-9])|(?<=[가-힣])\.|~(?! ?[0-9])|(?<![0-9잔장 ])~"
    r"|-(?= |$)(?! [0-9])|(?<![0-9] )(?<![0-9])- |[→>=]+)[ !?…¦\n,~]*"
)


class TooTangled(Exception):
    """The message holds more than any one turn could mean."""


@dataclass(slots=True)
class Clause:
    index: int
    start: int
    end: int
    voice: Voice
    segment: int
    stop: str  # The punctuation after it; empty when an ending joins it to the next.

    @property
    def ends_sentence(self) -> bool:
        return self.stop.strip(" ,/") != ""


class Passage:
    def __init__(self, text: str, lexicon: Lexicon, scene: Scene, *, with_asides: bool = False) -> None:
        self.lexicon = lexicon
        self.segments: list[tuple[Voice, str]] = []
        self.clauses: list[Clause] = []
        self._matches = 0
        if len(text) > limits.MESSAGE_CHARACTERS:
            raise TooTangled
        folded = _DRAWN_OUT.sub(self._set_apart, spelling.fold(text), _MOST_REPAIRS)
        tidy = spelling.mark_names(spelling.tidy(folded), scene)
        self.spelt = tidy  # Before it is cut up.
        tidy = lexicon["<talk.before_courtesy>"].sub(r"\g<0>.", tidy, 1)
        tidy = _RUN.sub(self._respace, _SPELT_OUT.sub(self._rejoin, tidy, _MOST_REPAIRS), _MOST_REPAIRS)
        lines: list[str] = []
        at = 0
        for voice, segment in segments(tidy, lexicon):
            self.segments.append((voice, segment))
            if len(self.segments) > MOST_SEGMENTS:
                raise TooTangled
            for line, stop in () if voice is Voice.ASIDE and not with_asides else self._split(segment):
                self.clauses.append(Clause(len(lines), at, at + len(line), voice, len(self.segments), stop))
                lines.append(line)
                at += len(line) + 1
                if len(lines) > MOST_CLAUSES:
                    raise TooTangled
        self.text = self.unmasked = "\n".join(lines)
        self._starts = [clause.start for clause in self.clauses]

    def _split(self, segment: str) -> Iterator[tuple[str, str]]:
        for stretch, stop in self._between_stops(segment):
            at = 0
            for joint in self.lexicon["<grammar.clause_end>(! <grammar.same_clause>)"].finditer(stretch):
                if stretch[joint.end() :].strip() and stretch[at : joint.end()].strip():
                    yield stretch[at : joint.end()].strip(), ""
                    at = joint.end()
            yield stretch[at:].strip(), stop

    def _set_apart(self, drawn: re.Match[str]) -> str:
        return drawn[0] + " " * bool(self.lexicon["<talk.whole_before_tilde>$$$"].search(drawn[1]))

    def _rejoin(self, spelt: re.Match[str]) -> str:
        word = re.sub("[^가-힣]", "", spelt[0])
        return word if self.lexicon["<talk.spelt_out>(<grammar.copula>|)"].fullmatch(word) else spelt[0]

    def _respace(self, run: re.Match[str]) -> str:
        spaced = self.lexicon["<grammar.word_ends>"].sub(r"\g<0> ", run[0])
        return " ".join(self.lexicon["<grammar.word_starts>"].sub(r" \g<0>", spaced).split())

    def _between_stops(self, segment: str) -> Iterator[tuple[str, str]]:
        stretch, at = "", 0
        for stop in _STOP.finditer(segment):
            stretch += segment[at : stop.start()]
            at = stop.end()
            if not stretch.strip():
                continue
            if self._is_hesitation(stretch, stop[0], segment[at : at + 12]):
                stretch = stretch.rstrip() + (
                    "" if self.lexicon["<grammar.any_particle>"].match(segment, at) else " "
                )
            else:
                yield stretch, stop[0] + ("." if at == len(segment) else "")
                stretch = ""
        if (stretch := stretch + segment[at:]).strip():
            yield stretch, "."

    def _is_hesitation(self, before: str, stop: str, after: str) -> bool:
        """A pause inside a clause: "두… 잔… 걸게요", "타이…는 아니고"."""
        if "…" in stop and self.lexicon["(은|는)_|(이|가) 아니"].match(after):  # 올인! …은 무섭고
            return True
        if not after or stop.strip(" …~,¦"):
            return False
        if self.lexicon["<grammar.carries_on>"].match(after):
            return True
        return "…" in stop and bool(self.lexicon["<grammar.unfinished> $$"].search(before[-8:]))

    def mask(self, phrase: str) -> None:
        """Hide idioms that only look like moves."""
        self.text = self._pattern(phrase).sub(lambda found: re.sub(".", BLANK, found[0]), self.text)

    def find(self, phrase: str | re.Pattern[str]) -> list[re.Match[str]]:
        pattern = self._pattern(phrase) if isinstance(phrase, str) else phrase
        found = list(islice(pattern.finditer(self.text), MOST_MATCHES + 1))
        self._matches += len(found)
        if self._matches > MOST_MATCHES:
            raise TooTangled
        return [match for match in found if match[0]]

    def _pattern(self, phrase: str) -> re.Pattern[str]:
        return self.lexicon.starting_in(phrase, self.text, 0, len(self.text))

    def clause_at(self, position: int) -> Clause:
        return self.clauses[bisect_right(self._starts, position) - 1]

    def beside(self, clause: Clause, step: int) -> Clause | None:
        """The clause before (-1) or after (+1) in the same segment."""
        index = clause.index + step
        if 0 <= index < len(self.clauses) and self.clauses[index].segment == clause.segment:
            return self.clauses[index]
        return None

    def rest_of_sentence(self, clause: Clause, step: int) -> list[Clause]:
        """Up to five clauses before or after, nearest first."""
        found: list[Clause] = []
        while len(found) < 5 and (other := self.beside(clause, step)):
            if (clause if step > 0 else other).ends_sentence:
                break
            found.append(clause := other)
        return found

    def head(self, position: int) -> int:
        """Where the words begin that lead up to `position` in its clause."""
        return max(self.clause_at(position).start, position - REACH)

    def skip(self, phrase: str, position: int) -> int:
        found = self.follows(phrase, position)
        return found.end() if found else position

    def follows(self, phrase: str, position: int) -> re.Match[str] | None:
        return self.lexicon.starting_in(phrase, self.text, position, position + 1).match(self.text, position)

    def precedes(self, phrase: str, position: int) -> re.Match[str] | None:
        return self.between(f"({phrase})$$$", max(0, position - 30), position)

    def between(self, phrase: str, start: int, end: int) -> re.Match[str] | None:
        return self.lexicon.starting_in(phrase, self.text, start, end).search(self.text, start, end)

    def has(self, phrase: str, clause: Clause) -> re.Match[str] | None:
        return self.between(phrase, max(clause.start, clause.end - 200), clause.end)

    def is_only(self, phrase: str, start: int, end: int) -> bool:
        return start <= end and bool(self.lexicon[phrase].fullmatch(self.text, start, end))
