"""Every desk page and CLI query on a large community: `python -m benchmarks.desk [LARGE_DATABASE]`.

A copy of the database from `large_ledger.py` is used; without one, a million transfers are built first,
which takes some minutes. The roster is filled up to 5,000 characters, and ten tables are dealt.
"""

import io
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.large_ledger import START, build
from rpbot.cli import main
from rpbot.config import load_settings
from rpbot.config.home import Home
from rpbot.dealer.cashier import Cashier
from rpbot.desk.access import desk_key
from rpbot.desk.app import create_app
from rpbot.runtime.homemaking import make_home
from rpbot.runtime.paste import Opening, Paste
from rpbot.store import Store

TRANSFERS = 1_000_000
CHARACTERS = 5_000
TABLES = 10
RUNS = 5
BUSIEST, BUSIEST_HANDLE = 2, "@player0"  # The first player that `build` adds.


def measure(large: Path | None = None) -> list[dict]:
    """The slowest page and the slowest command; run this module by itself to see every one."""
    rows = measure_each(large)
    kinds = ([row for row in rows if row["what"].startswith(kind)] for kind in ("Desk page", "rpbot"))
    slowest = ((len(kind), max(kind, key=lambda row: row["ours"])) for kind in kinds)
    return [row | {"what": f"Slowest of {count}: {row['what']}"} for count, row in slowest]


def measure_each(large: Path | None = None) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        if large:
            shutil.copyfile(large, home.database)
        else:
            build(home.database, TRANSFERS).close()
        make_home(home)
        with Store.open(home.database) as store:
            table = _fill(store)
            size = f"{store.totals.span(None, None).last:,} transfers, {CHARACTERS:,} characters"
        jobs = _pages(home, table) | _commands(home)
        return [
            {
                "what": f"{name} ({size})",
                "ours": _milliseconds(job),
                "baseline": None,
                "unit": "ms",
                "goal": "under 200 ms",
            }
            for name, job in jobs.items()
        ]


def _fill(store: Store) -> int:
    """Returns the last table's number."""
    now, paste = time.time(), Paste(store, load_settings())
    with store.transaction():
        numbers = range(len(store.roster.everyone()), CHARACTERS)
        guests = [
            store.roster.add(f"손님{number}", f"guest{number}", aliases=[f"별명{number}"])
            for number in numbers
        ]
        Cashier(store).grant(guests, 100, "총괄", "시작 칩", now)
    for number in range(TABLES):
        table = paste.open(Opening("badugi", 2, guests[5 * number : 5 * number + 5]), str(number), now)
        while replies := paste.replies(table):
            paste.mark_sent(table, replies[0].lines, now)
    return table


def _pages(home: Home, table: int) -> dict[str, Callable[[], object]]:
    client = create_app(home).test_client()
    client.get(f"/enter?key={desk_key(home)}")
    with client.session_transaction() as session:
        session["organiser"] = "총괄"

    def get(address: str) -> None:
        if (status := client.get(address, headers={"Accept-Language": "ko"}).status_code) != 200:
            raise RuntimeError(f"{address} answered {status}")

    month = f"{datetime.fromtimestamp(START, UTC):%Y-%m}"
    dated = ["/audit", f"/audit/characters/{BUSIEST}", f"/audit/characters/{BUSIEST}/chart.svg"]
    dated += ["/audit/standings", "/audit/settlement"]
    addresses = [
        *("/", f"/tables/{table}", "/paste", f"/paste/{table}", "/practice"),
        *(
            "/roster",
            "/roster?q=손님49",
            "/roster/suggestions?q=별명",
            f"/roster/{BUSIEST}",
            "/roster/import",
        ),
        *("/chips", f"/chips?character={BUSIEST}", f"/audit?who={BUSIEST_HANDLE}", "/audit/hands/1000"),
        *dated,
        *(f"{address}?since={month}-02&until={month}-28" for address in dated),
        *("/setup", "/setup/rules/running", "/setup/lines", "/setup/words", "/setup/sheet"),
    ]
    return {f"Desk page {address}": partial(get, address) for address in addresses}


def _commands(home: Home) -> dict[str, Callable[[], object]]:
    def run(command: str) -> None:
        try:
            with redirect_stdout(io.StringIO()):
                main(["--home", str(home.folder), *command.split()])
        except SystemExit as ended:
            if ended.code:
                raise

    commands = ("roster list", "tables list", f"chips history {BUSIEST_HANDLE}")
    return {f"rpbot {command}, after imports": partial(run, command) for command in commands}


def _milliseconds(job: Callable[[], object]) -> float:
    """Processor time, so that a busy machine does not count; the first run warms the caches."""
    job()
    times = []
    for _run in range(RUNS):
        began = time.process_time()
        job()
        times.append(time.process_time() - began)
    return round(1000 * median(times), 1)


if __name__ == "__main__":
    for row in measure_each(*map(Path, sys.argv[1:2])):
        print(f"{row['ours']:7.1f} {row['unit']}  {row['what']}")
