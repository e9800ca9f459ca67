"""The ledger's words in the operator's language."""

from collections.abc import Mapping

from rpbot.audit.settlement import Figures
from rpbot.i18n import N_, _
from rpbot.model.game import Reason
from rpbot.store.hands import Status
from rpbot.store.ledger import character_of, kind_of

_REASONS = {
    Reason.ANTE: N_("ante"),
    Reason.STAKE: N_("bet placed"),
    Reason.RETURN: N_("bet returned"),
    Reason.WIN: N_("chips won"),
    Reason.LOSS: N_("chips lost"),
    Reason.CORRECTION: N_("bet corrected"),
    Reason.VOID: N_("void refund"),
    Reason.GRANT: N_("chips granted"),
    Reason.TAKE: N_("chips taken"),
    Reason.ALLOWANCE: N_("daily allowance"),
    Reason.REVERSAL: N_("transfer reversed"),
}
_STATUSES = {Status.LIVE: N_("in play"), Status.FINISHED: N_("finished"), Status.VOID: N_("voided")}
_PURSES = {"pot": N_("the pot"), "house": N_("the house"), "grants": N_("the organisers")}
_FIGURES = {
    "opening": N_("Opening chips"),
    "opening_in_pots": N_("In pots at opening"),
    "granted": N_("Granted"),
    "taken": N_("Taken"),
    "winnings": N_("Winnings"),
    "closing": N_("Closing chips"),
    "closing_in_pots": N_("In pots at closing"),
}


def reason_label(reason: Reason) -> str:
    return _(_REASONS[reason])


def status_label(status: Status) -> str:
    return _(_STATUSES[status])


def purse_label(purse: str, names: Mapping[int, str]) -> str:
    """`names` is `store.history.names()`."""
    character = character_of(purse)
    return _(_PURSES[kind_of(purse)]) if character is None else names[character]


def figure_labels() -> list[str]:
    """In the order of a row of `Figures`."""
    return [_(_FIGURES[field]) for field in Figures._fields]
