"""Scores the reader on labelled messages, and times it.

python -m benchmarks.reading [--misses] [--rules-only] FILE.jsonl …    # score
python -m benchmarks.reading                                           # time
"""

import argparse
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from rpbot.config import load_settings
from rpbot.model import limits
from rpbot.model.cards import Card
from rpbot.model.readings import Company, Scene
from rpbot.reading import Reader
from rpbot.reading.corpus import read_line
from rpbot.reading.odds.chances import NoOdds

Line = dict[str, Any]
CORPUS = Path(__file__).parents[1] / "tests" / "corpus"
DEALER, MPC = "하퍼", "루시안 베일"
SCENE = Scene((DEALER,), (MPC, *MPC.split()), ("도윤",), tuple(map(Card, ("AS", "7H", "KH", "3D"))))
# Each is repeated to the longest message allowed.
HOSTILE = (
    *"1일십두한네잔콜걸가아…(\"'*[@ ㅋ\n.",
    *(
        "1,",
        "1 ",
        "두 잔 ",
        "콜. ",
        "아니 ",
        "딜러 ",
        "루시안, ",
        "((",
        "(콜)",
        '"콜" ',
        "하트 7 ",
        "1번 ",
        "저, ",
    ),
    *("칩을 판에 ", "패를 ", "이대로 ", "바카디 ", "걸고 ", "내 ", "잔액 ", "오너.\n", "사람은 ", "바꿀 "),
)


@dataclass(frozen=True)
class Score:
    lines: int
    misses: list[tuple[dict[str, Any], Any]]

    @property
    def exact(self) -> float:
        return 1 - len(self.misses) / self.lines

    @property
    def wrong_action(self) -> float:
        """The share of all lines on which the dealer would have made a move that was not meant."""
        return sum(isinstance(reading, dict) for _, reading in self.misses) / self.lines


def load(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]


def score(reader: Reader, path: Path) -> Score:
    readings = [(line, read_line(reader, line, dealer=DEALER, mpc=MPC)) for line in load(path)]
    return Score(len(readings), [(line, reading) for line, reading in readings if reading != line["expect"]])


def _milliseconds(call: Callable[[], object]) -> float:
    """The best of three in processor time, so that compiling and other programs do not count."""
    times = []
    for _ in range(3):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return min(times) * 1000


def _every_reading(reader: Reader, text: str) -> list[Callable[[], object]]:
    company = Company(1, {1: ("아린",), 2: ("도윤",)}, (DEALER,))
    return [
        *(partial(reader.move, "barcardi", phase, text, SCENE) for phase in ("bet", "pick")),
        *(partial(reader.move, "badugi", phase, text, SCENE) for phase in ("action", "draw")),
        partial(reader.opening, text, company, asked=True),
        partial(reader.request, text, SCENE),
        *(
            partial(read, text)
            for read in (reader.recruitment, reader.answer, reader.corrects, reader.staff_order)
        ),
    ]


def _long_texts(lines: list[dict[str, Any]]) -> list[str]:
    size, random = limits.MESSAGE_CHARACTERS, Random(0)
    talk = " ".join(line["text"] for line in lines)
    noise = "".join(chr(random.randrange(ord("가"), ord("힣"))) for _ in range(size))
    prose = "창밖으로 비가 내리고, 그는 오래도록 말이 없었다. "
    padded = [(prose * size)[: size - 10 * count] + "두 잔 콜 킹 딜러." * count for count in (1, 20)]
    return [
        talk[:size],
        talk.replace(" ", "")[:size],
        noise,
        *padded,
        *((unit * size)[:size] for unit in HOSTILE),
        *(f"({(unit * size)[: size - 2]})" for unit in HOSTILE if unit.endswith(" ")),
    ]


def measure() -> list[dict[str, Any]]:
    reader = Reader(load_settings().words)
    lines = load(CORPUS / "dev.jsonl")
    ordinary = median(
        _milliseconds(partial(read_line, reader, line, dealer=DEALER, mpc=MPC)) for line in lines
    )
    longest = max(_milliseconds(call) for text in _long_texts(lines) for call in _every_reading(reader, text))
    names = {number: (f"손님{number} 베일", f"@guest{number}") for number in range(5000)}
    opening = partial(
        reader.opening, "바카디 두 잔. 순서는 저, 손님7, @guest9", Company(1, names), asked=False
    )
    return [
        {"what": what, "ours": round(ours, 2), "baseline": None, "unit": "ms", "goal": goal}
        for what, ours, goal in (
            ("read an ordinary message (median)", ordinary, 1),
            ("read 10,000 characters (worst hostile text)", longest, 50),
            ("read an order of play among 5,000 characters", _milliseconds(opening), 50),
        )
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the reader on labelled messages, or time it.")
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each line that was misread")
    parser.add_argument("--rules-only", action="store_true", help="score without the fitted odds")
    arguments = parser.parse_args()
    reader = Reader(load_settings().words, NoOdds() if arguments.rules_only else None)
    for path in arguments.files:
        result = score(reader, path)
        for line, reading in result.misses if arguments.misses else ():
            print(json.dumps(line | {"read": reading}, ensure_ascii=False))
        shares = f"{result.exact:.1%} exact, {result.wrong_action:.1%} wrong actions"
        print(f"{path.name}: {result.lines} lines, {shares}")
    for row in () if arguments.files else measure():
        print(f"{row['what']}: {row['ours']} {row['unit']} (goal {row['goal']})")


if __name__ == "__main__":
    main()
