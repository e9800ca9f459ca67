"""The daily backup, for whichever of the bot and the desk is running."""

import logging
from contextlib import suppress

from rpbot.config.home import Home
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.runtime.alarms import set_storage_alert
from rpbot.store import StorageFailure, Store
from rpbot.store.backups import daily_backup

log = logging.getLogger(__name__)

BACKUP_CHECK_SECONDS = 1800


def back_up_if_due(home: Home, store: Store, now: float) -> None:
    """A failure is logged with its cause, and stands as an alert until a backup succeeds."""
    failed = False
    try:
        if made := daily_backup(store, home.backups, now):
            log.info(_("Made today's backup, {path}.").format(path=made))
    except UserError as error:
        failed = True
        log.warning(str(error))
    with suppress(StorageFailure):
        set_storage_alert(store, "backup", now, standing=failed)
