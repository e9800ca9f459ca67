"""Whatever a file holds, the import either refuses it in words or can be repeated with no effect."""

from random import Random

import pytest

from rpbot.model.errors import UserError
from rpbot.roster import Outcome, apply_plan, plan_import, read_file
from rpbot.store import Store
from tests.roster.sheets import standing, with_xml, workbook

SAMPLE = '명단\n이름,아이디,칩,별명,역할\n아린,@arin,"1,200",린,\n도윤,x.com/doyun,20잔,,스태프\n하늘,,3,,\n'
SPLINTERS = [*',;\t\n\r"@/#{}0\0\u202e\ufeff²', "이름", "칩", "아린", "9" * 30, "😀", "e\u200b\u0301"]


def imports(store, data):
    try:
        listing = read_file(data, "명단")
        plan = plan_import(store, listing)
    except UserError:
        return False
    before = standing(store)
    apply_plan(store, plan, "총괄", 0)
    after = standing(store)
    for (_name, handle, chips), (_new_name, new_handle, new_chips) in zip(before, after, strict=False):
        assert (new_chips, new_handle) == (chips, handle or new_handle)
    assert plan_import(store, listing).count(Outcome.SAME) == len(listing.entries)
    return True


@pytest.mark.parametrize("seed", range(5))
def test_mangled_text(seed):
    rng, outcomes = Random(seed), set()
    with Store.open() as store:
        for _ in range(200):
            text = list(SAMPLE)
            for _ in range(rng.randint(1, 4)):
                at = rng.randrange(len(text))
                text[at : at + rng.randint(0, 3)] = rng.choice(SPLINTERS)
            outcomes.add(
                imports(store, "".join(text).encode(rng.choice(["utf-8", "utf-16", "cp949"]), "replace"))
            )
    assert outcomes == {True, False}


@pytest.mark.parametrize("seed", range(5))
def test_rival_sheets_never_move_or_double_chips(seed):
    rng, outcomes = Random(seed), set()
    for _ in range(15):
        with Store.open() as store:
            for _ in range(10):
                rows = [
                    f"{rng.choice('가나다라')},{rng.choice(['', '', *'aAbc'])},{rng.randint(1, 99)}"
                    for _ in range(rng.randint(1, 3))
                ]
                outcomes.add(imports(store, "\n".join(["이름,ID,칩", *rows]).encode()))
    assert outcomes == {True, False}


def test_mangled_workbooks():
    rng, outcomes = Random(1), set()
    sound = workbook(명단=[["이름", "칩"], ["아린", 20], ["도윤", 1.0]])
    markup = [b'r="A2"', b'r="2"', b't="n"', b"<v>20</v>", b"</row>", b"<sheetData>"]
    splinters = [b"", b'r="0"', b'r="ZZZZ9"', b't="s"', b't="d"', b's="99"', b"<v>1e999</v>", b"<v>nan</v>"]
    with Store.open() as store:
        for _ in range(60):
            flipped = bytearray(sound)
            flipped[rng.randrange(len(sound))] ^= 0xFF
            for data in (bytes(flipped), with_xml(sound, (rng.choice(markup), rng.choice(splinters)))):
                outcomes.add(imports(store, data))
    assert outcomes == {True, False}
