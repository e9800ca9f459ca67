"""Look a home over, and say how to mend whatever is wrong. It is safe while the bot runs."""

import time
from collections.abc import Iterator
from functools import partial

from rpbot.config import Settings, load_settings
from rpbot.config.home import Home
from rpbot.games import GAMES
from rpbot.i18n import _
from rpbot.model.alerts import AlertKind
from rpbot.model.errors import UserError
from rpbot.model.platform import Check, Unavailable
from rpbot.platforms import Prompter
from rpbot.runtime import handles
from rpbot.runtime.account import Account
from rpbot.runtime.alarms import KIND_OF_TROUBLE, some_of
from rpbot.runtime.networks import home_network, network
from rpbot.store import Store
from rpbot.store.faults import DAMAGED, fault
from rpbot.store.roster import Role
from rpbot.store.soundness import is_sound


def examine(home: Home) -> list[Check]:
    return list(checks(home))


def checks(home: Home, prompter: Prompter | None = None) -> Iterator[Check]:
    """As they are made. With a prompter, the network's guided round trip follows."""
    settings = load_settings()
    try:
        settings = load_settings(home.folder)
        yield Check(_("Settings"), True, _("Every settings file is valid."))
    except UserError as error:
        yield Check(_("Settings"), False, str(error), _("Mend that line, or put a # in front of it."))
    name = None
    try:
        name = home_network(home)
    except UserError as error:
        yield Check(_("Login"), False, str(error))
    if not home.database.exists():
        finding = _("There is no database in {folder}.").format(folder=home.folder)
        yield Check(
            _("Database"), False, finding, _("Run `rpbot init`, or `rpbot restore` if there was one.")
        )
        return
    try:
        with Store.open(home.database) as store:
            if not is_sound(store.db):
                raise fault(DAMAGED, home.database)
            yield Check(_("Database"), True, _("It is whole, and every balance is the sum of its transfers."))
            yield from _roster(store)
            if name:
                yield from _connection(home, store, settings, name, prompter)
    except UserError as error:
        yield Check(_("Database"), False, str(error))


def _roster(store: Store) -> Iterator[Check]:
    players = [who for who in store.roster.everyone() if who.plays]
    finding = _("Players: {count:,}.").format(count=len(players))
    remedy = "" if players else _("Add them with `rpbot roster import FILE`.")
    yield Check(_("Roster"), bool(players), finding, remedy)
    if any(game.needs_mpc for game in GAMES.values()):
        mpcs = [who.name for who in store.roster.with_role(Role.MPC) if not who.opted_out]
        yield Check("MPC", bool(mpcs), ", ".join(mpcs) or _("none"), "" if mpcs else AlertKind.NO_MPC.advice)


def _connection(
    home: Home, store: Store, settings: Settings, name: str, prompter: Prompter | None
) -> Iterator[Check]:
    try:
        account = Account(
            store, settings.running, name, partial(network(name).connect, home.secrets), time.time
        )
    except UserError as error:
        yield Check(_("Login"), False, str(error))
        return
    try:
        yield _handles(account)
        mpcs = {who.name: store.roster.account(name, who.id) for who in store.roster.with_role(Role.MPC)}
        with account.calling():
            yield from account.platform.checks({mpc: bound for mpc, bound in mpcs.items() if bound})
        if prompter:
            yield from network(name).live_checks(home.secrets, account.meter, prompter)
    except Unavailable as error:
        yield _unavailable(_("Connection"), error)
    except UserError as error:
        yield Check(_("Connection"), False, str(error))
    account.notebook.discard()  # The cursors are the running bot's to move.
    account.save()
    spending = account.meter.spending
    if dollars := spending.dollars():
        finding = _("About ${spent:.2f} of today's ${budget:.2f} is spent.")
        near = spending.is_near_budget()
        finding = finding.format(spent=dollars, budget=settings.running.daily_budget)
        yield Check(_("Budget"), not near, finding, AlertKind.BUDGET.advice if near else "")


def _handles(account: Account) -> Check:
    """Unlike the bot, this does not wait an hour to ask again about a handle."""
    store, subject = account.store, _("Roster handles")
    if asked := handles.unbound(store, account.network):
        try:
            with account.calling():
                found = account.platform.look_up(list(asked))
        except Unavailable as error:
            return _unavailable(subject, error)
        account.notebook.discard()
        with account.transaction():
            handles.bind(store, account.network, asked, found, account.clock())
    missing = [f"@{handle}" for handle in handles.unbound(store, account.network)]
    if not missing:
        return Check(subject, True, _("Every handle belongs to an account."))
    finding = _("No account of their own was found for {handles}.").format(handles=some_of(missing))
    return Check(subject, False, finding, _("Check the spelling, and correct it with `rpbot roster move`."))


def _unavailable(subject: str, error: Unavailable) -> Check:
    finding = _("It could not be checked ({reason}).").format(reason=error)
    return Check(subject, False, finding, KIND_OF_TROUBLE[error.trouble].advice)
