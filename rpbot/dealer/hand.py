"""A live hand: its log, its chips and what is said of it."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import Any

from rpbot.dealer.cashier import DEALER
from rpbot.dealer.names import spoken_name
from rpbot.dealer.state import Clock
from rpbot.dealer.table import Table
from rpbot.games import GAMES
from rpbot.games.replay import Replay, dump_entry, load_entry
from rpbot.model.alerts import AlertKind
from rpbot.model.cards import Shuffle
from rpbot.model.game import (
    Bank,
    Deal,
    Entry,
    Event,
    Expire,
    Move,
    PrivateCards,
    PrivateEvent,
    Reason,
    Refusal,
    Seat,
    Step,
    Turn,
    Undo,
    Waiting,
)
from rpbot.speech.figures import duration
from rpbot.speech.voice import Cast, Name
from rpbot.store import Store
from rpbot.store.hands import Hand, Status
from rpbot.store.ledger import HOUSE, Cause, pot_of, purse_of
from rpbot.store.outbox import Delivery


def replayed(store: Store, hand: Hand) -> tuple[Replay, int]:
    """The hand as its log leaves it, and the log's length."""
    game = GAMES[hand.game]
    replay = Replay(game, hand.setup, game.rules_type.model_validate_json(hand.rules))
    log = store.hands.log(hand.id)
    for logged in log:
        replay.apply(load_entry(game, logged.entry))
    return replay, len(log)


def void_hand(table: Table, by: str, reason: str) -> None:
    """Give every chip back. It needs no replay, so it works on a hand that the game cannot go on with."""
    ledger, hand = table.store.ledger, table.progress.hand
    put_in = {purse_of(player): 0 for player in table.state.players} | {HOUSE: 0, pot_of(hand): 0}
    for transfer in ledger.of_hand(hand):
        put_in[transfer.source] += transfer.chips
        put_in[transfer.target] -= transfer.chips
    del put_in[pot_of(hand)]
    cause = Cause(table.now, hand, organiser=by, note=reason)
    for purse, chips in sorted(put_in.items(), key=lambda item: item[1] > 0):
        if chips:
            source, target = (pot_of(hand), purse) if chips > 0 else (purse, pot_of(hand))
            ledger.post(source, target, abs(chips), Reason.VOID, cause)
    table.store.hands.end(hand, Status.VOID, table.now, by, reason)
    # A void hand's cards are of no use to anyone, and each message is billed.
    table.store.outbox.drop([*table.progress.card_lines.values(), *table.progress.receipt_lines.values()])
    table.say(table.word("voided", reason=reason, host=spoken_name(table.host)))
    _leave_table(table)


def _leave_table(table: Table) -> None:
    table.state.away |= {table.state.players[seat] for seat in table.progress.leaving}
    table.rest()


class LiveHand:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.progress = table.progress
        self.record = table.store.hands.get(self.progress.hand)
        self.game = table.game
        self.replay, self._entries = replayed(table.store, self.record)
        self.players = table.characters(table.state.players)
        self.mpc = table.store.roster.get(self.record.mpc) if self.record.mpc else None
        self.cast = Cast(
            players=tuple(map(spoken_name, self.players)),
            dealer=Name(table.house.settings.community.dealer),
            mpc=spoken_name(self.mpc) if self.mpc else None,
        )

    @property
    def turn(self) -> Turn | None:
        awaited = self.game.awaits(self.replay.state)
        return awaited if isinstance(awaited, Turn) else None

    def balances(self) -> tuple[int, ...]:
        return tuple(self.table.store.ledger.chips(player.id) for player in self.players)

    def prompt(self) -> str:
        return self.table.narrator.prompt(
            self.table.house.voice, self.cast, self.replay.state, self.balances()
        )

    def apply(self, entry: Entry, message: int | None = None) -> Step[Any]:
        """Log an entry that the game is known to accept, and move its chips."""
        turn_before = self.turn
        step = self.replay.apply(entry)
        if isinstance(step, Refusal):
            raise ValueError(f"hand {self.record.id} refused a move that it had allowed")
        store, now = self.table.store, self.table.now
        self._entries += 1
        store.hands.append(self.record.id, self._entries, now, dump_entry(self.game, entry), message)
        cause = Cause(now, self.record.id, self._entries, message)
        for flow in step.flows:
            store.ledger.post(
                self.record.purse(flow.source), self.record.purse(flow.target), flow.chips, flow.reason, cause
            )
        self.progress.last_move = self.progress.notice_line = None
        # A question outlasts another's held answer. One about a correction is kept to say "too late".
        is_same_turn = self.turn and turn_before and self.turn.number == turn_before.number
        self.progress.questions = {
            seat: asked
            for seat, asked in self.progress.questions.items()
            if isinstance(entry, Move) and seat != entry.seat and (asked.corrects or is_same_turn)
        }
        return step

    def can_undo(self) -> bool:
        """False if the last move returned chips that have since been taken, or staked at another table."""
        step = copy(self.replay).apply(Undo())
        chips: Counter[Seat | Bank] = Counter(dict(enumerate(self.balances())))
        for flow in step.flows if isinstance(step, Step) else ():
            chips[flow.source] -= flow.chips
            chips[flow.target] += flow.chips
            if not isinstance(flow.source, Bank) and chips[flow.source] < 0:
                return False
        return True

    def announce(self, events: Iterable[Event]) -> int | None:
        """Whisper the private events and say the rest; return the group's line."""
        public = self._whisper_private(events)
        return self.table.say(public) if public else None

    def expire(self) -> None:
        if self.game.private_cards and self.turn:
            self.table.state.away |= {self.players[seat].id for seat in self.turn.seats}
        self.announce(self.apply(Expire()).events)

    def go_on(self) -> None:
        """Do everything that needs no player: deal, prompt or settle."""
        table, progress = self.table, self.progress
        if self.game.awaits(self.replay.state) is Waiting.FOR_DECK:
            table.stop_clock()
            if table.unsent(progress.commitment_line):
                return
            if table.delivery(progress.commitment_line) is Delivery.FAILED:
                void_hand(table, DEALER, table.word("void_reason.commitment"))
                return
            self._deal()
        if progress.withheld is not None and not self._first_cards_arrived():
            return
        if turn := self.turn:
            self._open(turn)
        else:
            self._finish()

    def _deal(self) -> None:
        table, progress = self.table, self.progress
        table.now = progress.since = max(table.now, table.delivered_at(progress.commitment_line) or 0.0)
        shuffle = Shuffle(self.record.secret, table.state.salt, next(table.house.chance.decks, ()))
        progress.withheld = self._whisper_private(self.apply(Deal(shuffle, self.balances())).events)

    def _first_cards_arrived(self) -> bool:
        table, progress = self.table, self.progress
        if any(map(table.unsent, progress.card_lines.values())):
            return False
        for seat, line in progress.card_lines.items():
            if table.delivery(line) is Delivery.FAILED:
                unreachable = self.players[seat]
                table.state.away.add(unreachable.id)
                table.store.alerts.add(AlertKind.UNDELIVERABLE, table.now, unreachable.name, table.id)
                void_hand(table, DEALER, table.word("void_reason.cards", player=spoken_name(unreachable)))
                return False
        if progress.withheld:
            table.say(progress.withheld)
        progress.withheld = None
        return True

    def _open(self, turn: Turn) -> None:
        table, progress = self.table, self.progress
        first_turn = progress.turn is None and not progress.last_phases
        if progress.turn != turn.number:
            table.stop_clock()
            progress.turn, progress.since = turn.number, max(progress.since, table.now)
        if turn.private:
            progress.spoke_early.clear()  # The betting round that it was meant for is over.
        if table.state.clock is None:
            early = sorted(progress.spoke_early.intersection(turn.seats))
            progress.spoke_early.difference_update(early)
            notes = [table.word("spoke_early", player=self.cast.players[seat]) for seat in early]
            if first_turn and table.state.hands_begun == 1:
                notes.append(table.word("time_limit", time=duration(turn.seconds)))
            cards = [progress.card_lines[seat] for seat in turn.seats if seat in progress.card_lines]
            prompt = table.say("\n".join([*notes, self.prompt()]))
            table.state.clock = Clock(prompt_line=prompt, seconds=turn.seconds, card_lines=cards)

    def _finish(self) -> None:
        table, state = self.table, self.table.state
        if table.store.ledger.balance(pot_of(self.record.id)):
            raise ValueError(f"hand {self.record.id} ended with chips in its pot")
        table.store.hands.end(self.record.id, Status.FINISHED, table.now)
        table.say(table.word("hand_over", host=spoken_name(table.host)))
        if seats := self.game.rotation(table.house.settings.games[self.game.key]):
            first = state.order.index(state.players[seats % len(state.players)])
            state.order = state.order[first:] + state.order[:first]
        _leave_table(table)

    def _whisper_private(self, events: Iterable[Event]) -> str:
        """Returns the words of the public events."""
        table, progress, balances = self.table, self.progress, self.balances()
        public = []
        for event in events:
            text = table.narrator.event(table.house.voice, self.cast, event, balances)
            if not isinstance(event, PrivateEvent):
                public.append(text)
            elif text:
                table.store.outbox.drop(filter(None, [progress.receipt_lines.pop(event.seat, None)]))
                lines = progress.card_lines if isinstance(event, PrivateCards) else progress.receipt_lines
                lines[event.seat] = table.whisper(self.players[event.seat], text)
        return "\n".join(filter(None, public))
