from rpbot.dealer import Dealer
from rpbot.model.messages import Coverage
from rpbot.model.platform import Venue
from rpbot.store import Store
from rpbot.store.backups import back_up
from rpbot.store.hands import Status
from tests.dealer.room import barcardi
from tests.store.helpers import chips_in, grant, make_database


def test_backup_then_restore(rpbot, tmp_path):
    assert "rpbot init" in rpbot("backup", status=1)
    home = tmp_path / "home"
    home.mkdir()
    database = make_database(home / "rpbot.db")
    saved = rpbot("backup")
    (backup,) = (home / "backups").iterdir()
    assert str(backup) in saved
    with Store.open(database) as running:
        grant(running, 1, 5)
        rpbot("backup", tmp_path / "later.db")
        assert "Stop the bot" in rpbot("restore", backup, status=1)
    assert "replaced-" in rpbot("restore", backup)
    assert (chips_in(database), chips_in(tmp_path / "later.db")) == (20, 25)


def test_a_hand_that_was_live_in_the_backup_is_voided_in_silence(rpbot, tmp_path):
    room = barcardi()
    room.say("아린", "루시안에게 네 잔.")
    room.send("도윤", "루시안에게 두 잔.")  # Would finish the hand.
    assert room.chips("아린", "도윤") == (16, 20)
    backup = back_up(room.store, tmp_path, room.now)

    assert "voided and their stakes returned: 1." in rpbot("restore", backup, "--by", "총괄")
    with Store.open(tmp_path / "home" / "rpbot.db") as store:
        Dealer(store, room.settings, Venue("test", adds_members=True)).advance(Coverage(room.now + 3600))
        assert (store.ledger.chips(1), store.ledger.chips(2)) == (20, 20)
        assert (store.hands.get(1).status, store.hands.get(1).voided_by) == (Status.VOID, "총괄")
        assert (store.tables.open(), store.outbox.unsent("test")) == ([], [])


def test_a_backup_is_found_in_the_home_from_any_folder(rpbot, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    make_database(tmp_path / "home" / "rpbot.db")
    rpbot("backup")
    (backup,) = (tmp_path / "home" / "backups").iterdir()
    monkeypatch.chdir(tmp_path)
    for named in (f"backups/{backup.name}", backup.name):
        assert f"Restored {backup}" in rpbot("restore", named)
    assert "no file lost.db" in rpbot("restore", "lost.db", status=1)
