"""What the desk does while nobody clicks."""

from rpbot.config.home import Home
from rpbot.desk.server import back_up
from rpbot.model.alerts import AlertKind
from rpbot.store import Store

NOON = 1_800_000_000.0


def test_a_failed_backup_is_an_alert_with_its_cause_in_the_log(tmp_path, caplog):
    home = Home(tmp_path)
    home.backups.touch()  # A file where the folder should be.
    with Store.open(home.database) as store:
        back_up(home, store, NOON)
        assert [alert.kind for alert in store.alerts.standing()] == [AlertKind.STORAGE]
        assert str(home.backups) in caplog.text
        home.backups.unlink()
        back_up(home, store, NOON)
        assert store.alerts.standing() == []
