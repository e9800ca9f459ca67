"""A home saved in each released format must open, whole, and play on.

`format1.zip` holds every setting and line as a community's own, a finished hand with a correction, a void
hand, a 바카디 bet that waits for a yes, and a 바둑이 exchange with one answer held. It is never remade.
"""

import shutil
from itertools import count
from pathlib import Path

import pytest

from rpbot.audit.export import export_yaml
from rpbot.audit.verify import verify
from rpbot.config import load_settings
from rpbot.config.home import Home
from rpbot.model.messages import Channel, Message, Place
from rpbot.model.platform import Venue
from rpbot.platforms.local import LocalPlatform
from rpbot.runtime.link import Link
from rpbot.store import Store

A_DAY_LATER = 1_798_891_275.0


@pytest.fixture
def home(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format1.zip"), tmp_path)
    return Home(tmp_path)


def balances(store):
    return {who.name: store.ledger.chips(who.id) for who in store.roster.everyone() if who.plays}


def test_format_1_migrates_to_the_schema_of_a_new_database(home):
    query = "SELECT name, sql FROM sqlite_schema ORDER BY name"
    with Store.open(home.database) as old, Store.open() as new:
        assert old.db.execute(query).fetchall() == new.db.execute(query).fetchall()


def test_format_1_finishes_its_live_hands_and_verifies(home):
    settings, ids = load_settings(home.folder), count(1000)
    platform = LocalPlatform(Venue("local", adds_members=True), lambda: A_DAY_LATER)
    with Store.open(home.database) as store:
        assert balances(store) == {"아린": 22, "도윤": 16, "가온": 36, "노아": 36}
        link = Link(store, settings, "local", lambda *_: platform, clock=lambda: A_DAY_LATER)
        for sender, to, text in [
            ("아린", "A", "네"),
            ("도윤", "A", "이번 판은 빠질게요."),
            ("가온", "가온", "4번 교환"),
            ("가온", "B", "삥"),
            ("노아", "B", "다이"),
        ]:
            place = Place(Channel.PRIVATE if to == sender else Channel.GROUP, to)
            platform.hear(Message(str(next(ids)), place, sender, text, A_DAY_LATER))
            link.step(read_now=True)
        assert balances(store) == {"아린": 22 - 15, "도윤": 16, "가온": 44, "노아": 36}
        assert any("골프" in said.text for _at, said in platform.said)
        export_yaml(store, home.folder / "export.yaml", settings.community.timezone)
    assert verify(home.folder / "export.yaml").hands == 4
