"""The history as one YAML file that an organiser can read and `verify` can check; and the 정산 alone."""

from datetime import date
from importlib.resources import files
from pathlib import Path
from zoneinfo import ZoneInfo

from rpbot.audit.records import Plain, Records, present
from rpbot.audit.schema import FORMAT, checksum
from rpbot.audit.settlement import settlement
from rpbot.audit.writing import Progress, Tally, block, item, replacing
from rpbot.store import Store


def export_yaml(
    store: Store,
    path: Path,
    zone: ZoneInfo,
    *,
    character: int | None = None,
    since: date | None = None,
    until: date | None = None,
    progress: Progress | None = None,
) -> dict[str, int]:
    """Return how many `characters`, `hands` and `transfers` were written."""
    with store.snapshot(), replacing(path, store) as file:
        records = Records(store, zone, character, since, until)
        tally = Tally(progress, sum(records.counts.values()))
        file.write(
            f"{_legend('export')}{block({'format': FORMAT, 'about': _sealed(records.about())})}\n".encode()
        )
        sections = {"characters": records.characters, "hands": records.hands, "transfers": records.transfers}
        for name, section in sections.items():
            file.write(f"\n{name}:{'' if records.counts[name] else ' []'}\n".encode())
            file.writelines(f"{item(_sealed(record))}\n".encode() for record in tally.counting(section()))
    return records.counts


def export_settlement_yaml(
    store: Store, path: Path, zone: ZoneInfo, *, since: date | None = None, until: date | None = None
) -> None:
    report = settlement(store, zone, since=since, until=until)
    content = {
        "zone": str(zone),
        "since": since and since.isoformat(),
        "until": until and until.isoformat(),
        "characters": [
            present({"character": who.id, "name": who.name, "handle": who.handle}) | figures._asdict()
            for who, figures in report.accounts
        ],
        "players": report.players._asdict(),
        "house": report.house._asdict(),
        "total": report.total._asdict(),
        "reconciles": report.reconciles,
    }
    with replacing(path, store) as file:
        file.write(f"{_legend('settlement')}{block(present(content))}\n".encode())


def _legend(name: str) -> str:
    return (files("rpbot.audit") / "legends" / f"{name}.txt").read_text(encoding="utf-8")


def _sealed(record: Plain) -> Plain:
    return record | {"checksum": checksum(record)}
