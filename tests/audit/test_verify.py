import json
import re
from pathlib import Path
from random import Random

import pytest
import yaml

from rpbot.audit.schema import checksum
from rpbot.audit.verify import verify
from rpbot.model import limits
from rpbot.model.errors import UserError
from tests.audit.evening import ARIN, SECOND_DAY, exported

STORED = Path(__file__).with_name(
    "format-1.yaml"
)  # Never regenerate it: it stands for files that users hold.
TEXT = STORED.read_text(encoding="utf-8")
LISTS = {"characters": "character", "hands": "hand", "transfers": "transfer"}
VALUES = json.dumps(yaml.load(TEXT, yaml.CSafeLoader))


def stored():
    return json.loads(VALUES)


def refusal(path, content):
    if isinstance(content, dict):
        content = json.dumps(content, ensure_ascii=False)  # JSON is YAML, and far quicker to write.
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(UserError) as caught:
        verify(path)
    return str(caught.value)


def test_format_1_always_verifies_and_says_what_is_unproven():
    summary = verify(STORED)
    assert (summary.characters, summary.hands, summary.transfers) == (4, 4, 25)
    scripted, live = summary.notes
    assert "scripted deck" in scripted
    assert "hand 1, 2" in scripted
    assert "live: hand 4" in live


def changed(value):
    if isinstance(value, bool) or value is None:
        return not value
    if isinstance(value, int):
        return value + 1
    digits = [found.start() for found in re.finditer(r"\d", value)]
    if not digits:
        return value + "1"
    return f"{value[: digits[-1]]}{(int(value[digits[-1]]) + 1) % 10}{value[digits[-1] + 1 :]}"


def edits(node):
    """Make every single change, removal and addition in turn, undoing each before the next."""
    before = node.copy()

    def undo():
        node.clear()
        node.update(before) if isinstance(node, dict) else node.extend(before)

    for key in list(node) if isinstance(node, dict) else range(len(node)):
        if isinstance(node[key], dict | list):
            yield from (f"{key}.{edit}" for edit in edits(node[key]))
        else:
            node[key] = changed(node[key])
            yield f"{key} changed"
        del node[key]
        yield f"{key} removed"
        undo()
    node.update(extra=1) if isinstance(node, dict) else node.append(node[-1] if node else 1)
    yield "added"
    undo()


@pytest.mark.parametrize("section", ["about", *LISTS])
def test_any_one_figure_changed_removed_or_added_is_refused_at_its_place(store, path, section):
    export, kind, tried = exported(store, path), LISTS.get(section), 0
    for record in export[section] if kind else [export[section]]:
        for edit in edits(record):
            place = f"{kind} {record.get(kind, '?')}:" if kind else "about:"
            assert place in refusal(path, export).splitlines()[0], edit
            tried += 1
    assert tried > 30


@pytest.mark.parametrize("filters", [{}, {"character": ARIN}, {"since": SECOND_DAY}])
def test_a_whole_record_or_section_removed_or_repeated_is_refused(store, path, filters):
    export = exported(store, path, **filters)
    for section in LISTS:
        records = export[section]
        for index in range(len(records)):
            assert "line" in refusal(path, export | {section: records[:index] + records[index + 1 :]})
            assert "line" in refusal(path, export | {section: records[: index + 1] + records[index:]})
    for section in export:
        assert section in refusal(path, {key: value for key, value in export.items() if key != section})
    assert "sections" in refusal(path, export | {"extra": 1})


def test_an_edit_is_named_with_its_line_and_both_figures(path):
    start = TEXT.index("- transfer: 4\n")
    line = TEXT[:start].count("\n") + 1
    edited = TEXT[:start] + TEXT[start:].replace("chips: 2", "chips: 9", 1)
    assert refusal(path, edited) == f"{path}, line {line}, transfer 4: `chips`: expected 2, found 9."


def resealed(export):
    for record in (export["about"], *(record for section in LISTS for record in export[section])):
        del record["checksum"]
        record["checksum"] = checksum(record)
    return export


def test_resealing_alone_changes_nothing():
    assert resealed(stored()) == stored()


@pytest.mark.parametrize(
    ("field", "value", "named"),
    [
        ("hands.0.result.mpc.cards", "♠8 ♥K", 'hand 1: `result.mpc.cards`: expected "♠9 ♥K", found "♠8 ♥K"'),
        ("hands.0.scripted_deck.0", "8S", "hand 1: `result.mpc.cards`"),
        ("hands.0.secret", "0" * 64, "hand 1: `commitment`"),
        ("hands.0.minimum", 4, "hand 1: Step 1 breaks the hand's rules"),
        ("hands.0.game", "poker", "hand 1: This rpbot does not know"),
        ("hands.0.log.0.balance", 21, "hand 1: `log.1.balance`: expected 20, found 21"),
        ("hands.0.log.0.seat", 3, "hand 1: There is no seat 3"),
        ("hands.0.log.4.action.pick", "tie", "hand 1: Step 7 should cause 2 transfers, but lists 3"),
        ("hands.1.rules.ante_seeds", 2, "hand 2: `result.pots.1`: expected 12, found 8"),
        ("hands.1.rules.ante_seeds", 0, "hand 2: The game cannot be played"),
        ("hands.1.result.seats.1.net", 0, "hand 2: `result.seats.2.net`: expected -4, found 0"),
        (
            "hands.2.void.refunds.0.chips",
            5,
            'hand 3: A void returns every chip, but this one leaves "아린" with -1',
        ),
        ("characters.0.closing", 26, "character 1: `closing`: expected 25, found 26"),
        ("characters.0.opening", 1, "character 1: `opening`: expected 0, found 1"),
        ("about.purses.house.closing", 2, "about: `purses.house.closing`: expected 1, found 2"),
        ("transfers.17.reverses", 16, "transfer 18: It is not the reverse of transfer 16"),
        ("transfers.18.reason", "grant", "transfer 19: `from`"),
    ],
)
def test_meaning_alone_catches_a_resealed_edit(path, field, value, named):
    export = node = stored()
    *parents, last = (int(part) if part.isdigit() else part for part in field.split("."))
    for part in parents:
        node = node[part]
    node[last] = value
    assert named in refusal(path, resealed(export))


def test_meaning_alone_pins_every_amount_and_running_balance(path):
    for index in range(len(stored()["transfers"])):
        for side, field in ((None, "chips"), ("from", "balance"), ("to", "balance")):
            export = stored()
            transfer = export["transfers"][index]
            (transfer[side] if side else transfer)[field] += 1
            assert re.search(
                rf"transfer {index + 1}: (.* expected|It is not the reverse)", refusal(path, resealed(export))
            )


def test_a_wrong_payout_is_caught_though_every_balance_after_it_agrees(path):
    export = stored()
    win = next(transfer for transfer in export["transfers"] if transfer["reason"] == "win")
    win["chips"] += 1
    export["characters"][0]["closing"] += 1
    export["about"]["purses"]["house"]["closing"] -= 1
    for transfer in export["transfers"][win["transfer"] - 1 :]:
        for side in (transfer["from"], transfer["to"]):
            side["balance"] += (side.get("character") == ARIN) - (side.get("purse") == "house")
    assert f"transfer {win['transfer']}: `chips`: expected 2, found 3" in refusal(path, resealed(export))


def test_chips_from_nowhere_in_an_opening_balance_are_caught(store, path):
    export = exported(store, path, since=SECOND_DAY)
    export["characters"][-1].update(opening=5, closing=5)
    assert "not conserved: all balances together come to 5" in refusal(path, resealed(export))


def shared(value, seen):
    """Equal values as one object, which a dumper writes as an anchor and aliases."""
    if isinstance(value, dict):
        value = {key: shared(inner, seen) for key, inner in value.items()}
    elif isinstance(value, list):
        value = [shared(inner, seen) for inner in value]
    return seen.setdefault(repr(value), value)


RESAVED = {
    "sorted": lambda: yaml.safe_dump(stored()).encode(),
    "unsorted": lambda: yaml.safe_dump(stored(), sort_keys=False, allow_unicode=True).encode(),
    "flow": lambda: yaml.safe_dump(stored(), default_flow_style=True, width=30).encode(),
    "canonical": lambda: yaml.safe_dump(stored(), canonical=True).encode(),
    "quoted": lambda: yaml.safe_dump(stored(), default_style='"').encode(),
    "anchors": lambda: yaml.safe_dump(shared(stored(), {})).encode(),
    "sections backwards": lambda: yaml.safe_dump(dict(reversed(stored().items())), sort_keys=False).encode(),
    "capitals": lambda: TEXT.replace(": true", ": TRUE").replace(": null", ": Null").encode(),
    "crlf": lambda: TEXT.replace("\n", "\r\n").encode(),
    "bom": lambda: TEXT.encode("utf-8-sig"),
    "utf-16": lambda: TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda: f"\ufeff{TEXT}".encode("utf-16-be"),
}


@pytest.mark.parametrize("way", RESAVED)
def test_it_verifies_however_it_was_saved_again(path, way):
    path.write_bytes(RESAVED[way]())
    assert verify(path) == verify(STORED)


def bomb(levels):
    return "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(levels))


REFUSED = {
    "empty": ("", "not an rpbot export"),
    "prose": ("그냥 메모", "not an rpbot export"),
    "other yaml": ("dealer: 하퍼", "no `format` section"),
    "binary": (b"PK\x03\x04\x00\xff" * 99, "not YAML text"),
    "cp949": (TEXT.encode("cp949", "replace"), "not YAML text"),
    "newer": ("brand_new: {a: 1}\nformat: 2", "newer than this rpbot"),
    "format true": (TEXT.replace("format: 1", "format: true"), "`format`: expected 1, found true"),
    "deep": ("about: " + "[" * 100_000, "nest"),
    "deep by aliases": (
        "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000)),
        "nested",
    ),
    "alias bomb": ("a0: &a0 x\n" + bomb(30), "each alias in full"),
    "many small bombs": ("a0: &a0 x\n" + bomb(4) + "b:\n" + "- *a4\n" * 9999, "each alias in full"),
    "alias of itself": ("about: &a [*a]", "refers to nothing"),
    "key twice": (TEXT.replace("  chips: 2\n", "  chips: 9\n  chips: 2\n", 1), '"chips" is given twice'),
    "section twice": (TEXT + "transfers: []", '"transfers" is given twice'),
    "two documents": (f"{TEXT}---\n{TEXT}", "second document"),
    "huge number": (TEXT.replace("chips: 2\n", f"chips: {'9' * 9999}\n", 1), '"chips" cannot be'),
    "python tag": ("format: !!python/name:os.getcwd ''", "`format`: expected 1"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_no_export_is_refused_with_its_cause(path, case):
    content, cause = REFUSED[case]
    assert cause in refusal(path, content)


def test_an_endless_record_is_refused_at_the_limit(path, monkeypatch):
    monkeypatch.setattr(limits, "EXPORT_RECORD_BYTES", 50_000)
    assert "larger than 50,000 bytes" in refusal(path, "about: " + "x" * 200_000)


def test_a_missing_file_is_named(path):
    with pytest.raises(UserError, match=f"Cannot read .*{path.name}"):
        verify(path)


def test_a_file_cut_short_anywhere_is_refused(path):
    data = TEXT.encode().rstrip()
    for end in [*range(0, len(data), 149), len(data) - 1, data.rindex(b"- transfer:")]:
        assert "line" in refusal(path, data[:end])


def test_damaged_bytes_are_refused_unless_the_values_are_untouched(path):
    rng, data = Random(0), TEXT.encode()
    for _round in range(400):
        at = rng.randrange(len(data))
        noise = bytes(rng.choices(b"0129 \n\t-:,[]{}\"'&*!#|>?%\\\xff\0ae", k=rng.randrange(3)))
        path.write_bytes(data[:at] + noise + data[at + rng.randrange(3) :])
        try:
            verify(path)
        except UserError:
            continue
        assert yaml.load(path.read_bytes(), yaml.CSafeLoader) == stored()


def test_resealed_nonsense_never_crashes_the_checks(path):
    rng = Random(0)
    nonsense = [None, True, 0, -1, 1, 2, 9, 10**18, "", "pot", "live", "void", [], [0], [0, 0], {}, {"a": []}]
    refused = 0
    for _round in range(600):
        export = stored()
        node = rng.choice(export[rng.choice(["hands", "hands", "transfers"])])
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.8):
                break
            node = node[key]
        node[key] = rng.choice(nonsense)
        path.write_text(json.dumps(resealed(export), ensure_ascii=False), encoding="utf-8")
        try:
            verify(path)
        except UserError:
            refused += 1
    assert refused > 400
