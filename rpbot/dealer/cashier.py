"""Chips that organisers move, outside any hand."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from rpbot.config.sections import Community
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.model.game import Reason
from rpbot.store import Store
from rpbot.store.ledger import GRANTS, Cause, character_of, purse_of
from rpbot.store.roster import Character

DEALER = "rpbot"  # Stands as the organiser of what the dealer does unasked.


def signed(by: str, reason: str) -> tuple[str, str]:
    """Whatever an organiser does is recorded with who and why."""
    by, reason = by.strip(), reason.strip()
    if not by or len(by) > limits.NAME_CHARACTERS:
        raise UserError(
            _("Say who is doing this, in at most {limit} characters.").format(limit=limits.NAME_CHARACTERS)
        )
    if not reason or len(reason) > limits.REASON_CHARACTERS:
        raise UserError(
            _("Give a reason of at most {limit} characters.").format(limit=limits.REASON_CHARACTERS)
        )
    return by, reason


class Cashier:
    """Each call is all or nothing. One repeated with the same `once` does nothing."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._ledger = store.ledger

    def grant(
        self,
        characters: Iterable[Character],
        chips: int,
        by: str,
        reason: str,
        at: float,
        once: str | None = None,
        message: int | None = None,
    ) -> None:
        self._move(characters, chips, Reason.GRANT, _cause(by, reason, at, once, message))

    def take(
        self,
        characters: Iterable[Character],
        chips: int,
        by: str,
        reason: str,
        at: float,
        once: str | None = None,
        message: int | None = None,
    ) -> None:
        self._move(characters, chips, Reason.TAKE, _cause(by, reason, at, once, message))

    def reverse(self, transfer: int, by: str, reason: str, at: float) -> None:
        cause = replace(_cause(by, reason, at), reverses=transfer)
        with self._store.transaction():
            wrong = self._ledger.get(transfer) if 0 < transfer < 2**63 else None
            if wrong is None:
                raise UserError(_("There is no transfer {transfer}.").format(transfer=transfer))
            if self._ledger.reversal_of(transfer):
                raise UserError(_("Transfer {transfer} has already been reversed.").format(transfer=transfer))
            if wrong.cause.hand is not None:
                problem = _(
                    "Transfer {transfer} is part of hand {hand}, whose transfers only add up together. "
                    "Void the hand if it is live; otherwise grant or take the difference."
                )
                raise UserError(problem.format(transfer=transfer, hand=wrong.cause.hand))
            for character in filter(None, map(character_of, (wrong.source, wrong.target))):
                self._refuse_removed(character)
            if wrong.target != GRANTS and self._ledger.balance(wrong.target) < wrong.chips:
                problem = _("Only {balance:,} of those {chips:,} chips are left. Take what is left instead.")
                raise UserError(problem.format(balance=self._ledger.balance(wrong.target), chips=wrong.chips))
            self._ledger.post(wrong.target, wrong.source, wrong.chips, Reason.REVERSAL, cause)

    def pay_allowance(self, community: Community, at: float) -> None:
        """Once a local day, to those then on the roster. A day that the bot was off is not made up."""
        day = datetime.fromtimestamp(at, community.timezone).date().isoformat()
        if not community.daily_allowance or self._store.notes.get("allowance", "day") == day:
            return
        with self._store.transaction():
            players = [
                who
                for who in self._store.roster.everyone()
                if who.plays and self._ledger.chips(who.id) + community.daily_allowance <= limits.CHIPS
            ]
            cause = _cause(DEALER, day, at, once=f"allowance:{day}")
            self._move(players, community.daily_allowance, Reason.ALLOWANCE, cause)
            if players:
                self._store.notes.put("allowance", "day", day)

    def _move(self, characters: Iterable[Character], chips: int, reason: Reason, cause: Cause) -> None:
        if not 0 < chips <= limits.CHIPS:
            raise UserError(
                _("An amount must be a whole number from 1 to {limit:,}.").format(limit=limits.CHIPS)
            )
        with self._store.transaction():
            for who in {who.id: who for who in characters}.values():
                once = cause.once and f"{cause.once}:{who.id}"
                if not (once and self._ledger.paid(once)):
                    self._post(who, chips, reason, replace(cause, once=once))

    def _refuse_removed(self, character: int) -> None:
        if (who := self._store.roster.get(character)).removed:
            raise UserError(_("{name} has been removed from the roster.").format(name=who.name))

    def _post(self, who: Character, chips: int, reason: Reason, cause: Cause) -> None:
        self._refuse_removed(who.id)
        purse, balance = purse_of(who.id), self._ledger.chips(who.id)
        if reason is Reason.TAKE:
            if balance < chips:
                problem = _("{name} has only {balance:,} chips, so nothing was taken.")
                raise UserError(problem.format(name=who.name, balance=balance))
            self._ledger.post(purse, GRANTS, chips, reason, cause)
        else:
            if balance + chips > limits.CHIPS:
                problem = _("{name} would have more than {limit:,} chips, so nothing was granted.")
                raise UserError(problem.format(name=who.name, limit=limits.CHIPS))
            self._ledger.post(GRANTS, purse, chips, reason, cause)


def _cause(by: str, reason: str, at: float, once: str | None = None, message: int | None = None) -> Cause:
    organiser, note = signed(by, reason)
    return Cause(at, message=message, organiser=organiser, note=note, once=once)
