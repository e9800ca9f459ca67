"""Run the benchmarks, each beside its baseline, and print the Markdown table of docs/performance.md."""

import argparse
import inspect
import os
import platform
import re
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

# Each has `measure() -> list[dict]`, and is handed the large database if it takes `large`.
NAMES = ("evening", "engine", "reading", "footprint", "roster", "desk", "message", "audit")
TRANSFERS = 1_000_000
LINEAR = 1.25  # The most that one item may slow down by, at ten times the size.


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; all by default")
    parser.add_argument("--large", type=Path, help="a database from large_ledger.py, to save building one")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in NAMES]:
        parser.error(f"there is no benchmark called {unknown[0]}")
    if options.large and not options.large.is_file():
        parser.error(f"there is no file {options.large}")
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    started = time.monotonic()
    print("| What | rpbot | Beside | Ratio | Goal | Result |\n|---|--:|--:|--:|---|---|")
    for row in _rows(options.names or NAMES, options.large):
        print(_line(row))
    print(f"\n{_machine()}. The run took {(time.monotonic() - started) / 60:.1f} minutes.")


def _rows(names: list[str], large: Path | None) -> Iterator[dict]:
    """The large database is built, and then audited, on a second core: that is half of all the work."""
    measures = {name: import_module(f"benchmarks.{name}").measure for name in names}
    need_large = {name for name in names if "large" in inspect.signature(measures[name]).parameters}
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as meanwhile:
        database = meanwhile.submit(lambda: large or _build(Path(folder, "large.db"))) if need_large else None
        audit = measures.pop("audit", None)
        audited = audit and meanwhile.submit(lambda: _apart(audit, database.result()))
        for name, measure in measures.items():
            yield from measure(database.result()) if name in need_large else measure()
        yield from audited.result() if audited else ()


def _build(path: Path) -> Path:
    subprocess.run([sys.executable, "-m", "benchmarks.large_ledger", path, str(TRANSFERS)], check=True)
    return path


def _apart(measure: Callable[[Path], list[dict]], large: Path) -> list[dict]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, large).result()


def _line(row: dict) -> str:
    ours, baseline, unit, goal = row["ours"], row["baseline"], row["unit"], row["goal"] or ""
    if not isinstance(goal, str):
        goal = f"under {goal} {unit}"
    ratio = f"{_number(ours / baseline)}×" if ours is not None and baseline else ""
    missed = [part for part in goal.split("; ") if part and ours is not None and not is_met(part, row)]
    result = "" if not goal else "not measured" if ours is None else "met"
    if missed:
        result = "**missed**" if "; " not in goal else f"**missed**: {'; '.join(missed)}"
    return (
        f"| {row['what']} | {_figure(ours, unit)} | {_figure(baseline, unit)} | {ratio} | {goal} | {result} |"
    )


def is_met(goal: str, row: dict) -> bool:
    """A goal is judged by its own words, so that the table cannot say one thing and test another."""
    ours, baseline = row["ours"], row["baseline"]
    number = float(found[0].replace(",", "")) if (found := re.search(r"\d[\d,]*(\.\d+)?", goal)) else None
    match goal.split():
        case ["none"]:
            return ours == 0
        case ["under", *_]:
            return ours < number
        case ["at", "least", *_]:
            return ours >= number
        case ["at", "most", "half"]:
            return ours <= baseline / 2
        case ["no", "slower", *_]:
            return ours <= baseline
        case ["linear"]:
            return ours <= baseline * LINEAR
        case ["within", _times]:
            return ours <= baseline * number
        case [times, *_] if times.endswith("×"):
            return (ours / baseline if row["unit"].endswith("/s") else baseline / ours) >= number
    raise ValueError(f"no way to judge the goal {goal!r}")


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or isinstance(value, int) else f"{value:#.3g}"


def _figure(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    return f"${_number(value)}" if unit == "$" else f"{_number(value)} {unit}".strip()


def _machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = cpuinfo.exists() and re.search(r"model name\s*: (.+)", cpuinfo.read_text(encoding="utf-8"))
    load = f", load average {os.getloadavg()[2]:.1f}" if hasattr(os, "getloadavg") else ""
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores{load}; {platform.system()},"
        f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}; {time.strftime('%Y-%m-%d')}"
    )


if __name__ == "__main__":
    main()
