"""How long a 5,000-row roster takes from bytes to committed chips. Run: python benchmarks/roster.py"""

import io
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from openpyxl import Workbook

from rpbot.roster import apply_plan, plan_import, read_file
from rpbot.store import Store

CHARACTERS = 5_000
RUNS = 3
ROWS = [
    ["이름", "아이디", "칩", "별명"],
    *([f"캐릭터 {n}", f"@player{n}", 20 + n, f"별명{n}"] for n in range(CHARACTERS)),
]


def measure() -> list[dict]:
    text = "\r\n".join(",".join(map(str, row)) for row in ROWS)
    return [
        {
            "what": f"import {CHARACTERS:,} characters from {kind}",
            "ours": median(_seconds(data) for _ in range(RUNS)),
            "baseline": None,
            "unit": "s",
            "goal": "under 2 s",
        }
        for kind, data in ((".csv (CP949)", text.encode("cp949")), (".xlsx", _workbook()))
    ]


def _workbook() -> bytes:
    book, saved = Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def _seconds(data: bytes) -> float:
    with TemporaryDirectory() as folder, Store.open(Path(folder, "rpbot.db")) as store:
        started = time.perf_counter()
        apply_plan(store, plan_import(store, read_file(data, "roster")), "benchmark", 0)
        seconds = time.perf_counter() - started
        assert store.ledger.chips(CHARACTERS) == ROWS[-1][2]
    return seconds


if __name__ == "__main__":
    for row in measure():
        print(f"{row['what']}: {row['ours']:.2f} {row['unit']} (goal: {row['goal']})")
