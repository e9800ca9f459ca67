"""Picking up edited settings and a new login without a restart."""

import logging

from rpbot.config import load_settings
from rpbot.config.changes import login_stamp, rules_stamp
from rpbot.config.home import Home
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.runtime.link import Link

log = logging.getLogger(__name__)


class Watcher:
    """Make it before reading the settings and the login, so that no change falls in between."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._rules, self._secrets = self._look()

    def update(self, link: Link) -> None:
        rules, secrets = self._look()
        if rules != self._rules:
            self._rules = rules
            try:
                link.configure(load_settings(self._home.folder))
                log.info(_("The edited settings are now in force."))
            except UserError as error:
                log.warning(_("The earlier settings stay in force: {reason}").format(reason=error))
        if secrets != self._secrets:
            self._secrets = secrets
            try:
                link.reconnect()
            except UserError as error:  # A login may be only half done; its next file brings us back here.
                log.warning(_("The earlier login stays in use: {reason}").format(reason=error))

    def _look(self) -> tuple[object, object]:
        return rules_stamp(self._home), login_stamp(self._home)
