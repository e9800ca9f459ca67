"""Add an export's ledger up again, and hold each transfer against what its hand or its reason calls for."""

import pickle
from collections.abc import Iterator
from typing import IO, NamedTuple

from rpbot.audit.faults import Fault, expect, mismatch, require
from rpbot.audit.redeal import Due, Holder, redeal
from rpbot.audit.schema import About, Balances, Character, Hand, Side, Transfer
from rpbot.i18n import _
from rpbot.model.game import Reason

Where = tuple[int, str]  # A line, and the name of the record that starts on it.

_GRANTS_SIDE = {Reason.GRANT: "from", Reason.ALLOWANCE: "from", Reason.TAKE: "to"}


class _Plan(NamedTuple):
    hand: int
    where: Where
    players: frozenset[int]
    dues: list[Due]


class Books:
    """Give it the characters, then the hands, then the transfers, and close it."""

    def __init__(self, about: About, where: Where, spool: IO[bytes]) -> None:
        self._about, self._where = about, where
        self._names: dict[int, str] = {}
        self._balances: dict[Holder, int] = {}  # `pot` is all pots together.
        self._closings: list[tuple[Holder, str, int, Where]] = []
        # What the hands call for waits on disk, so that memory holds only the hands in play at one time.
        self._spool, self._plans_left = spool, 0
        self._last_hand = self._last_plan = self._last_character = 0
        self._last_transfer = about.first_transfer - 1
        self._awaited: dict[int, tuple[_Plan, Due]] = {}
        self._sealed_pots: dict[int, int] = {}
        self._to_be_reversed: dict[int, tuple[int, Holder, Holder, int]] = {}
        require("purses", about.purses, wanted=about.character is None)
        if about.since is None:
            expect("first_transfer", 1, about.first_transfer)
        if about.purses:
            self._open("grants", "purses.grants.", about.purses.grants, where)
            self._open("house", "purses.house.", about.purses.house, where)
            self._open("pot", "purses.pots.", about.purses.pots, where)

    def character(self, character: Character, where: Where) -> None:
        self._last_character = _ascending(self._last_character, character.character)
        if self._about.character is not None:
            expect("character", self._about.character, character.character)
        if character.opening < 0:
            raise Fault(_("`{field}` is below zero.").format(field="opening"))
        self._names[character.character] = character.name
        self._open(character.character, "", character, where)

    def hand(self, hand: Hand, where: Where) -> None:
        self._last_hand = _ascending(self._last_hand, hand.hand)
        for seat in hand.seats:
            self._check_name(f"seats.{seat.seat}", seat.character, seat.name)
        about, dues = self._about, redeal(hand)
        if dues and dues[0].transfer >= about.first_transfer and hand.status == "live":
            self._sealed_pots[hand.hand] = 0
        if dues and about.until is None and dues[-1].transfer > about.last_transfer:
            raise Fault(_("Its transfer {number} is missing.").format(number=dues[-1].transfer))
        listed = [
            due
            for due in dues
            if about.first_transfer <= due.transfer <= about.last_transfer
            and (due.reason is None or about.character in (None, due.source, due.target))
        ]
        players = frozenset(seat.character for seat in hand.seats)
        pickle.dump(_Plan(hand.hand, where, players, listed), self._spool)
        self._plans_left += 1

    def transfer(self, transfer: Transfer, where: Where) -> None:
        if self._about.character is None:
            expect("transfer", self._last_transfer + 1, transfer.transfer)
        self._last_transfer = _ascending(self._last_transfer, transfer.transfer)
        source, target = self._holder("from", transfer.source), self._holder("to", transfer.target)
        if source == target or self._about.character not in (None, source, target):
            raise Fault(_("`from` and `to` do not fit this export."))
        if transfer.hand is None:
            self._check_organisers(transfer, source, target)
            pot = None
        else:
            pot = self._check_hands(transfer, transfer.hand, source, target)
        if transfer.reversed_by is not None:
            self._to_be_reversed[transfer.transfer] = (transfer.reversed_by, target, source, transfer.chips)
        self._add("from.balance", source, -transfer.chips, transfer.source.balance, pot)
        self._add("to.balance", target, transfer.chips, transfer.target.balance, pot)

    def close(self) -> None:
        about = self._about
        self._load_plans(self._last_hand)
        for plan, due in self._awaited.values():
            if due.reason or about.character is None:
                raise Fault(_("Its transfer {number} is missing.").format(number=due.transfer), plan.where)
        for holder, field, closing, where in self._closings:
            if self._balances[holder] != closing:
                raise Fault(mismatch(field, self._balances[holder], closing), where)
        if about.character is None and (total := sum(self._balances.values())):
            problem = _("Chips are not conserved: all balances together come to {total}, not 0.")
            raise Fault(problem.format(total=total), self._where)
        if about.character is None or self._last_transfer > about.last_transfer:
            expect("last_transfer", self._last_transfer, about.last_transfer)

    def _open(self, holder: Holder, prefix: str, balances: Balances, where: Where) -> None:
        if self._about.first_transfer == 1:
            expect(f"{prefix}opening", 0, balances.opening)
        self._balances[holder] = balances.opening
        self._closings.append((holder, f"{prefix}closing", balances.closing, where))

    def _holder(self, field: str, side: Side) -> Holder:
        require(f"{field}.purse", side.purse, wanted=side.character is None)
        if side.character is None:
            return str(side.purse)
        self._check_name(field, side.character, side.name)
        return side.character

    def _check_name(self, field: str, character: int, name: str | None) -> None:
        if self._about.character in (None, character):
            if character not in self._names:
                raise Fault(_("There is no character number {number}.").format(number=character))
            expect(f"{field}.name", self._names[character], name)

    def _check_organisers(self, transfer: Transfer, source: Holder, target: Holder) -> None:
        require("organiser", transfer.organiser, wanted=True)
        require("reverses", transfer.reverses, wanted=transfer.reason is Reason.REVERSAL)
        if transfer.reverses is None:
            require("hand", None, wanted=transfer.reason not in _GRANTS_SIDE)
            field = _GRANTS_SIDE[transfer.reason]
            expect(field, "grants", source if field == "from" else target)
        elif transfer.reverses >= self._about.first_transfer:
            mirrored = self._to_be_reversed.pop(transfer.reverses, None)
            if mirrored != (transfer.transfer, source, target, transfer.chips):
                raise Fault(_("It is not the reverse of transfer {number}.").format(number=transfer.reverses))
        if "pot" in (source, target):
            require("hand", None, wanted=True)

    def _check_hands(self, transfer: Transfer, hand: int, source: Holder, target: Holder) -> int | None:
        """Return what the hand's pot must hold afterwards, if the file shows it."""
        self._load_plans(hand)
        if transfer.transfer not in self._awaited:
            raise Fault(_("No step of hand {number} causes it.").format(number=hand))
        plan, due = self._awaited.pop(transfer.transfer)
        expect("hand", plan.hand, hand)
        expect("step", due.step, transfer.step)
        if due.reason is None:
            if not {source, target} <= plan.players | {"pot", "house"}:
                raise Fault(_("`from` and `to` do not fit this export."))
            if hand not in self._sealed_pots:
                return None
            self._sealed_pots[hand] += transfer.chips * ((target == "pot") - (source == "pot"))
            return self._sealed_pots[hand]
        expect("reason", due.reason, transfer.reason)
        expect("from", due.source, source)
        expect("to", due.target, target)
        expect("chips", due.chips, transfer.chips)
        if (
            due.source_before is not None
            and self._balances.get(source, due.source_before) != due.source_before
        ):
            problem = mismatch(f"log.{due.step}.balance", self._balances[source], due.source_before)
            raise Fault(problem, plan.where)
        if hand in self._sealed_pots:
            self._sealed_pots[hand] = due.pot_after
        return due.pot_after

    def _add(self, field: str, holder: Holder, chips: int, stated: int | None, pot: int | None) -> None:
        require(field, stated, wanted=holder in self._balances)
        if stated is None:
            return
        self._balances[holder] += chips
        expected = pot if holder == "pot" else self._balances[holder]
        if expected is not None:
            expect(field, expected, stated)
        if stated < 0 and holder not in ("house", "grants"):
            raise Fault(_("`{field}` is below zero.").format(field=field))

    def _load_plans(self, through: int) -> None:
        for plan in self._plans(through):
            for due in plan.dues:
                if due.transfer in self._awaited:
                    raise Fault(
                        _("Its transfer {number} is missing.").format(number=due.transfer), plan.where
                    )
                self._awaited[due.transfer] = plan, due

    def _plans(self, through: int) -> Iterator[_Plan]:
        if not self._last_plan:
            self._spool.seek(0)
        while self._plans_left and self._last_plan < through:
            plan = pickle.load(self._spool)  # Our own unnamed temporary file, never the export.
            self._plans_left, self._last_plan = self._plans_left - 1, plan.hand
            yield plan


def _ascending(previous: int, number: int) -> int:
    if number <= previous:
        raise Fault(_("It is out of order after number {number}.").format(number=previous))
    return number
