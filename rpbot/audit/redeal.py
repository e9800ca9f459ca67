"""Deal an exported hand again, and work out every transfer that it must have caused."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from rpbot.audit.faults import Fault, expect, require, shown
from rpbot.audit.records import named_result, present
from rpbot.audit.schema import Hand, Step, Void
from rpbot.games import GAMES
from rpbot.games.replay import Replay, load_entry
from rpbot.games.shuffle import commitment
from rpbot.i18n import _
from rpbot.model.game import AnyGame, Bank, Deal, Entry, Flow, Move, Reason, Refusal, Seat, Setup, Waiting

Holder: TypeAlias = int | str  # A character's number, or `pot`, `house` or `grants`.


class Due(NamedTuple):
    """A transfer as its hand says it must be. Past a live hand's deal, only the first two are known."""

    transfer: int
    step: int | None
    reason: Reason | None = None
    source: Holder | None = None
    target: Holder | None = None
    chips: int = 0
    pot_after: int = 0
    source_before: int | None = None  # The balance that the game was told.


def redeal(hand: Hand) -> list[Due]:
    game = GAMES.get(hand.game)
    if game is None or not game.options.issuperset(hand.options):
        problem = _("This rpbot does not know the game {game}. A newer one may.")
        raise Fault(problem.format(game=shown([hand.game, *hand.options] if hand.options else hand.game)))
    _check_heading(hand)
    dues = list(_Redeal(game, hand).dues())
    numbers = [due.transfer for due in dues]
    expect("transfers", sorted(set(numbers)), numbers)
    return dues


def _check_heading(hand: Hand) -> None:
    ended = hand.status != "live"
    for field in ("ended_at", "secret", "result"):
        require(field, getattr(hand, field), wanted=ended)
    require("void", hand.void, wanted=hand.status == "void")
    require("salt", hand.salt, wanted=any(step.deal for step in hand.log))
    if hand.secret:
        expect("commitment", commitment(bytes.fromhex(hand.secret)), hand.commitment)
    expect("seats", list(range(1, len(hand.seats) + 1)), [seat.seat for seat in hand.seats])
    if len({seat.character for seat in hand.seats}) < len(hand.seats):
        raise Fault(_("One character has two seats."))


class _Redeal:
    def __init__(self, game: AnyGame, hand: Hand) -> None:
        self._game, self._hand = game, hand
        self._gains: Counter[Holder] = Counter()
        try:
            setup = Setup(len(hand.seats), hand.minimum, frozenset(hand.options))
            self._replay = Replay(game, setup, game.rules_type.model_validate(hand.rules))
        except ValueError as error:
            raise Fault(_("The game cannot be played with these `rules` and `seats`.")) from error

    def dues(self) -> Iterator[Due]:
        hand, sealed = self._hand, False
        for number, step in enumerate(hand.log, 1):
            sealed = sealed or (hand.status == "live" and (step.deal is not None or step.step != number))
            if sealed:
                yield from (Due(transfer, step.step) for transfer in step.transfers)
            else:
                expect(f"log.{number}.step", number, step.step)
                yield from self._play(step)
        if hand.void:
            yield from self._refunds(hand.void)
        else:
            over = self._game.awaits(self._replay.state) is Waiting.FOR_NOTHING
            expect("status", "finished" if over else "live", hand.status)
        if hand.result is not None:
            names = [seat.name for seat in hand.seats]
            expect("result", named_result(self._game.record(self._replay.state), names), hand.result)

    def _play(self, step: Step) -> Iterator[Due]:
        try:
            entry = self._entry(step)
            outcome = self._replay.apply(entry)
        except (ValueError, LookupError) as error:
            raise Fault(
                _("Step {step} cannot be played: {cause}.").format(step=step.step, cause=error)
            ) from error
        if isinstance(outcome, Refusal):
            problem = _("Step {step} breaks the hand's rules: {cause}.")
            raise Fault(problem.format(step=step.step, cause=outcome.reason))
        if len(outcome.flows) != len(step.transfers):
            problem = _("Step {step} should cause {expected} transfers, but lists {found}.")
            raise Fault(
                problem.format(step=step.step, expected=len(outcome.flows), found=len(step.transfers))
            )
        told = _balances_told(entry)
        for transfer, flow in zip(step.transfers, outcome.flows, strict=True):
            yield self._due(transfer, step.step, flow, told.pop(flow.source, None))
            told.pop(flow.target, None)

    def _entry(self, step: Step) -> Entry:
        hand = self._hand
        data = {"action": step.action, "balance": step.balance, "expire": step.expire, "undo": step.undo}
        stored: dict[str, Any] = present(data)
        if step.seat is not None:
            stored["seat"] = self._seat(step.seat)
            expect(f"log.{step.step}.name", hand.seats[stored["seat"]].name, step.name)
        if step.deal:
            shuffle = present({"secret": hand.secret, "salt": hand.salt, "stacked": hand.scripted_deck})
            stored["deal"] = shuffle | {"balances": step.deal.balances}
        return load_entry(self._game, stored)

    def _refunds(self, void: Void) -> Iterator[Due]:
        for refund in void.refunds:
            source, target = (
                self._seat(party) if isinstance(party, int) else Bank(party)
                for party in (refund.source, refund.target)
            )
            yield self._due(refund.transfer, None, Flow(source, target, refund.chips, Reason.VOID), None)
        for holder, gain in self._gains.items():
            if gain:
                name = next((seat.name for seat in self._hand.seats if seat.character == holder), holder)
                problem = _("A void returns every chip, but this one leaves {name} with {chips:+}.")
                raise Fault(problem.format(name=shown(name), chips=gain))

    def _seat(self, number: int) -> Seat:
        if not 1 <= number <= len(self._hand.seats):
            raise Fault(_("There is no seat {seat}.").format(seat=number))
        return number - 1

    def _due(self, transfer: int, step: int | None, flow: Flow, source_before: int | None) -> Due:
        source, target = self._holder(flow.source), self._holder(flow.target)
        self._gains[source] -= flow.chips
        self._gains[target] += flow.chips
        pot = self._gains[Bank.POT.value]
        return Due(transfer, step, flow.reason, source, target, flow.chips, pot, source_before)

    def _holder(self, party: Seat | Bank) -> Holder:
        return party.value if isinstance(party, Bank) else self._hand.seats[party].character


def _balances_told(entry: Entry) -> dict[Seat | Bank, int]:
    if isinstance(entry, Move):
        return {entry.seat: entry.balance}
    return dict(enumerate(entry.balances)) if isinstance(entry, Deal) else {}
