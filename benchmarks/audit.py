"""Export, verify and the audit queries: `python -m benchmarks.audit [LARGE_DATABASE]`.

With a database from `large_ledger.py`, it also measures how they scale, which takes some minutes.
"""

import multiprocessing
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import yaml

from benchmarks.large_ledger import START, build
from rpbot.audit import history, settlement
from rpbot.audit.export import export_yaml
from rpbot.audit.verify import verify
from rpbot.store import Store

ZONE = ZoneInfo("Asia/Seoul")
TRANSFERS = 100_000
BUSIEST = 2  # The first player that `build` adds.


def measure(large: Path | None = None) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        database, export = Path(folder, "rpbot.db"), Path(folder, "export.yaml")
        build(database, TRANSFERS).close()
        small = {job: _apart(job, database, export) for job in (_export, _verify)}
        (load, dump), _megabytes = _apart(_plain_yaml, database, export)
        rows = [
            _row(f"YAML export of {TRANSFERS:,} transfers", small[_export][0], dump, "s", "2× yaml.dump"),
            _row("verify of that file", small[_verify][0], load, "s", "no slower than yaml.load"),
        ]
        if large is None:
            return rows
        with Store.open(large) as store:
            count = store.totals.span(None, None).last
            rows += _queries(store, count)
        for name, job in (("Export", _export), ("verify", _verify)):
            seconds, megabytes = _apart(job, large, export)
            each = seconds / count * 1e6, small[job][0] / TRANSFERS * 1e6
            what = f"{name} at {count:,} transfers, beside {TRANSFERS:,}"
            rows.append(_row(what, *each, "µs a transfer", "linear"))
            rows.append(_row(f"{what}: peak memory", megabytes, small[job][1], "MB", "under 200 MB"))
    return rows


def _row(what: str, ours: float | None, baseline: float | None, unit: str, goal: str) -> dict:
    return {"what": what, "ours": ours, "baseline": baseline, "unit": unit, "goal": goal}


def _apart(job, database: Path, export: Path) -> tuple:
    """In a fresh process, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak_memory, job, database, export).result()


def _with_peak_memory(job, database: Path, export: Path) -> tuple:
    result = job(database, export)
    status = Path("/proc/self/status")  # Linux only. `ru_maxrss` would count the parent's peak too.
    if not status.exists():
        return result, None
    return result, int(status.read_text(encoding="utf-8").split("VmHWM:")[1].split()[0]) / 1024


def _cpu_seconds(job) -> tuple:
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


def _export(database: Path, export: Path) -> float:
    with Store.open(database) as store:
        return _cpu_seconds(lambda: export_yaml(store, export, ZONE))[0]


def _verify(database: Path, export: Path) -> float:
    return _cpu_seconds(lambda: verify(export))[0]


def _plain_yaml(database: Path, export: Path) -> tuple[float, float]:
    """The dumper is handed the values ready made: it reads no database and deals no hand."""
    with export.open("rb") as file:
        load, values = _cpu_seconds(lambda: yaml.load(file, yaml.CSafeLoader))
    with export.with_stem("plain").open("w", encoding="utf-8") as file:
        options = {"allow_unicode": True, "sort_keys": False}
        return load, _cpu_seconds(lambda: yaml.dump(values, file, yaml.CSafeDumper, **options))[0]


def _queries(store: Store, count: int) -> list[dict]:
    first_day = datetime.fromtimestamp(START, ZONE).date()
    month = {"since": first_day + timedelta(30), "until": first_day + timedelta(60)}
    queries = {
        "a character's history": lambda **days: history.character_history(store, ZONE, BUSIEST, **days),
        "its 500th page": lambda **days: history.character_history(store, ZONE, BUSIEST, page=500, **days),
        "a balance chart": lambda **days: history.balance_series(store, ZONE, BUSIEST, **days),
        "hand search": lambda **days: history.find_hands(store, ZONE, **days),
        "hand search by character": lambda **days: history.find_hands(store, ZONE, character=BUSIEST, **days),
        "one hand": lambda **days: history.hand_details(store, 1000),
        "a table's conversation": lambda **days: history.conversation(store, 100),
        "standings": lambda **days: settlement.standings(store, ZONE, **days),
        "정산": lambda **days: settlement.settlement(store, ZONE, **days),
    }
    filters = ({}, month, {"since": first_day}, {"until": first_day})
    return [
        _row(
            f"Query at {count:,} transfers, slowest date filter: {name}",
            max(_cpu_seconds(lambda query=query, days=days: query(**days))[0] for days in filters) * 1000,
            None,
            "ms",
            "under 200 ms",
        )
        for name, query in queries.items()
    ]


if __name__ == "__main__":
    for row in measure(*map(Path, sys.argv[1:2])):
        print(row)
