"""Fits the reader's odds to `tests/corpus/`. Needs the `fit` extra.

python -m benchmarks.reading_odds    # writes rpbot/reading/odds.json
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.reading import CORPUS, DEALER, MPC, load
from rpbot.config import load_settings
from rpbot.model.readings import Doubt
from rpbot.reading.claims import Claim
from rpbot.reading.corpus import GAME_OF_PHASE, RECRUIT, dump_reading, parse_line
from rpbot.reading.cues import mention_cues, post_cues
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.mood import Verdict
from rpbot.reading.odds import WEIGHTS
from rpbot.reading.passage import Passage
from rpbot.reading.reader import find_move
from rpbot.reading.terms import find_terms


class Example(NamedTuple):
    cues: set[str]
    commits: bool
    weight: float = 1


_MISREAD = 4  # The odds matter only where the rules err, so those mentions count for more.
_LOOSENESS = 0.2  # The inverse of the L2 penalty.
_SMALLEST_WEIGHT = 0.025


def examples(lexicon: Lexicon, line: dict[str, Any]) -> Iterator[Example]:
    """A line's label is the message's, so each mention's is worked out from what the rules make of it."""
    phase, text, scene = parse_line(line, DEALER, MPC)
    passage, expected = Passage(text, lexicon, scene), line["expect"]
    if phase == RECRUIT:
        yield Example(post_cues(passage, find_terms(passage).claims), expected != "none")
        return
    game = GAME_OF_PHASE[phase]
    finding = find_move(passage, game, phase, scene)

    def is_right_with(*likely: Claim) -> bool:
        passage.start_over({claim.end for claim in likely})
        return bool(dump_reading(game, find_move(passage, game, phase, scene).reading) == expected)

    claims = finding.claims
    if expected == "none":
        labels = dict.fromkeys(claims, False)
    elif dump_reading(game, finding.reading) == expected:
        labels = {
            claim: claim.acts
            for claim in claims
            if not _is_moot(claim, claims, expected) or not is_right_with(claim)
        }
    else:
        unplaced = [claim for claim in claims if claim.verdict is Verdict.TALK]
        meant = [claim for claim in unplaced if is_right_with(claim)]
        labels = dict.fromkeys(meant or (unplaced if is_right_with(*unplaced) else ()), True)
    for claim, commits in labels.items():
        yield Example(
            mention_cues(passage, phase, claim, claims), commits, 1 if commits == claim.acts else _MISREAD
        )


def _is_moot(claim: Claim, claims: Iterable[Claim], expected: Any) -> bool:
    """Whether the line would keep its label even if this mention did commit."""
    is_said_elsewhere = any(other.acts and other.value == claim.value for other in claims)
    gives_way = claim.verdict is Verdict.WITHDRAWN or claim.is_figurative or isinstance(claim.value, Doubt)
    return not claim.acts and (is_said_elsewhere or gives_way or expected == "ask")


def with_talk(lines: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Short moves with somebody's banter after or before them, which must not make them doubtful."""
    random = Random(0)
    for phase in GAME_OF_PHASE:
        of_phase = [line for line in lines if line["phase"] == phase]
        talk = [line["text"] for line in of_phase if line["expect"] == "none"]
        moves = [line for line in of_phase if isinstance(line["expect"], dict) and len(line["text"]) < 20]
        for move in random.sample(moves, len(moves) // 2):
            parts = [move["text"], random.choice(talk)]
            yield move | {"text": "\n".join(parts if random.random() < 0.8 else reversed(parts))}


def fit(labelled: list[Example]) -> dict[str, float]:
    cue_sets, labels, importance = zip(*labelled, strict=True)
    shared = {cue for cue, count in Counter(chain(*cue_sets)).items() if count > 1}
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([dict.fromkeys(cues & shared, 1) for cues in cue_sets])
    model = LogisticRegression(C=_LOOSENESS, fit_intercept=False, max_iter=500)
    model.fit(rows, labels, importance)
    weights = zip(vectorizer.feature_names_, model.coef_[0], strict=True)
    return {cue: round(float(weight), 2) for cue, weight in weights if abs(weight) >= _SMALLEST_WEIGHT}


def main() -> None:
    lexicon = Lexicon(load_settings().words)
    lines = [line for path in sorted(CORPUS.glob("*.jsonl")) for line in load(path)]
    weights = fit([example for line in (*lines, *with_talk(lines)) for example in examples(lexicon, line)])
    text = json.dumps(weights, ensure_ascii=False, indent=0, separators=(",", ":"))
    Path(str(WEIGHTS)).write_text(text + "\n", encoding="utf-8")
    print(f"{len(weights):,} weights from {len(lines):,} lines")


if __name__ == "__main__":
    main()
