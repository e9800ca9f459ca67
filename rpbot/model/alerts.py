"""The things that the operator is told, each with what to do about it."""

from enum import StrEnum

from rpbot.i18n import N_, _


class AlertKind(StrEnum):
    CALLED = "called"
    SET_ASIDE = "set_aside"
    UNREADABLE = "unreadable"
    UNDELIVERABLE = "undeliverable"
    NO_MPC = "no_mpc"
    NO_ACCOUNT = "no_account"
    CONNECTION = "connection"
    STALLED = "stalled"
    LOGIN = "login"
    KEYS = "keys"
    NO_CREDIT = "no_credit"
    BUDGET = "budget"
    UNREAD = "unread"
    STORAGE = "storage"

    @property
    def advice(self) -> str:
        return _(_ADVICE[self])


_ADVICE = {
    AlertKind.CALLED: N_("A player called the organisers. Read the table, then resume, hold or void it."),
    AlertKind.SET_ASIDE: N_(
        "The dealer could not handle a message, set it aside and stopped its table. No chips moved. "
        "Resume the table so that the player can say it again, or void the hand."
    ),
    AlertKind.UNREADABLE: N_(
        "A message could not be read or verified, so its table's clocks are stopped. Run `rpbot doctor`, "
        "then resume the table and ask the player to say it again."
    ),
    AlertKind.UNDELIVERABLE: N_(
        "A dealer message was refused. Check that the dealer is still in the group and is not blocked; "
        "if the table has stopped, resume or void it."
    ),
    AlertKind.NO_MPC: N_("A table needs an MPC, but the roster has none. Add a character with the role MPC."),
    AlertKind.NO_ACCOUNT: N_(
        "No account of their own was found for these handles, so the dealer cannot hear them. "
        "It looks again every hour. If one is misspelt, correct it in the roster."
    ),
    AlertKind.CONNECTION: N_(
        "The platform cannot be reached. The dealer keeps trying, and nobody loses a turn meanwhile."
    ),
    AlertKind.STALLED: N_(
        "One of a table's conversations cannot be read, so the table is waiting. "
        "If the dealer was removed from its group, void the hand and close the table."
    ),
    AlertKind.LOGIN: N_("The dealer account's login has ended. Run `rpbot login` again."),
    AlertKind.KEYS: N_(
        "The account's Chat keys have changed, as after a PIN reset. Run `rpbot login` again."
    ),
    AlertKind.NO_CREDIT: N_("The API credit has run out. Add credit; play goes on by itself afterwards."),
    AlertKind.BUDGET: N_(
        "Today's budget is nearly spent. Hands in progress finish, and no new one starts until tomorrow "
        "or until you raise `daily_budget`."
    ),
    AlertKind.UNREAD: N_(
        "To hold the bill down, these messages are not read until 00:00 UTC. Players in a noisy group can "
        "open a table in a new one. An open table waits until its strangers leave or join the roster."
    ),
    AlertKind.STORAGE: N_("The database or a backup could not be written. Free some disk space."),
}
