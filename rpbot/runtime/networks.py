"""The networks that a home can deal on: the packages in `platforms`, found by name."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from rpbot import platforms
from rpbot.config.home import Home
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.platform import Check, Meter, Notebook, Platform
from rpbot.platforms import Prompter


class Network(Protocol):
    def connect(self, secrets_folder: Path, notebook: Notebook, meter: Meter) -> Platform: ...

    def is_logged_in(self, secrets_folder: Path) -> bool: ...

    def log_in(self, secrets_folder: Path, prompter: Prompter) -> None: ...

    def live_checks(self, secrets_folder: Path, meter: Meter, prompter: Prompter) -> Iterable[Check]: ...


def network_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(platforms.__path__) if module.ispkg]


def network(name: str) -> Network:
    if name not in network_names():
        problem = _("There is no network called {name}. Allowed: {names}")
        raise UserError(problem.format(name=name, names=", ".join(network_names())))
    return cast(Network, import_module(f"{platforms.__name__}.{name}"))


def logins(home: Home) -> list[str]:
    """The names of the networks that this home is logged in to."""
    if not home.secrets.is_dir():
        return []
    return [name for name in network_names() if network(name).is_logged_in(home.secrets)]


def home_network(home: Home) -> str:
    """Raises `UserError` unless there is exactly one."""
    names = logins(home)
    if not names:
        commands = " / ".join(f"`rpbot login {name}`" for name in reversed(network_names()))
        problem = _("No dealer account is connected in {folder}. Connect one with {commands}.")
        raise UserError(problem.format(folder=home.folder, commands=commands))
    if len(names) > 1:
        problem = _("A home deals on one network, but {folder} holds logins for {names}. Delete all but one.")
        raise UserError(problem.format(folder=home.secrets, names=", ".join(names)))
    return names[0]


def refuse_second_network(home: Home, name: str) -> None:
    """Handles name different people on different networks, so one roster cannot serve two."""
    if others := [other for other in logins(home) if other != name]:
        problem = _(
            "This home already deals on {other}, and a home deals on one network. "
            "For {name}, make another home with `rpbot --home FOLDER login {name}`."
        )
        raise UserError(problem.format(other=others[0], name=name))
