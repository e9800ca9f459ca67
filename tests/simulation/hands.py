"""Follows one hand's log, and judges each entry by the platform's record of what was sent and shown."""

from dataclasses import dataclass, field
from hashlib import sha256
from itertools import takewhile

from rpbot.games import GAMES
from rpbot.games.replay import Replay, load_entry
from rpbot.model.cards import face
from rpbot.model.game import Deal, Expire, Move, Step, Turn, Undo, Waiting
from rpbot.store.ledger import purse_of
from tests.simulation.network import LONGEST_LAG, group_place, private_place
from tests.simulation.timeline import require
from tests.simulation.wording import SIDES


@dataclass
class Asking:
    """The prompt for one turn."""

    line: int
    turn: int
    movements: list  # Of each seat's purse, when it was queued.
    paused: bool = False
    confirming: dict = field(default_factory=dict)  # By account: the question's line, place and time.


class FollowedHand:
    def __init__(self, witness, record, group):
        self._witness, self._network, self._books = witness, witness.network, witness.books
        self.record, self.group = record, group_place(group)
        self.game = GAMES[record.game]
        self.accounts = [witness.accounts[player] for player in record.players]
        self.commitment = sha256(record.secret).hexdigest()
        self.entries = 0
        self.dealt = False
        self.played = False  # Someone has acted on their cards.
        self.held = {account: set() for account in self.accounts}  # Every card that each has held.
        self.asking = None
        self.card_lines = {}  # The line that carries each account's present cards.
        self._replay = Replay(self.game, record.setup, self.game.rules_type.model_validate_json(record.rules))
        self._last_mover = None
        self._purses = [purse_of(player) for player in record.players]

    def face_up(self):
        """A hand's cards are shown only if it was played out against another."""
        state = self._replay.state
        if self.game.awaits(state) is not Waiting.FOR_NOTHING:
            return set()
        if not self.game.private_cards:
            return {face(card) for cards in self.game.table_cards(state).values() for card in cards}
        shown_down = state.live if len(state.live) > 1 else ()
        return {face(card) for seat in shown_down for card in state.cards.hands[seat]}

    def prompted(self, line):
        if isinstance(turn := self.game.awaits(self._replay.state), Turn):
            self.asking = Asking(line, turn.number, [self._books.movements[purse] for purse in self._purses])

    def follow(self, at, logged, message):
        entry, met = load_entry(self.game, logged), self._network.time.met
        turn = self.game.awaits(self._replay.state)
        if self.asking and (isinstance(entry, Undo) or self.asking.turn != getattr(turn, "number", None)):
            self.asking = None
        if isinstance(entry, Move):
            self._check_move(entry, logged["action"], message, turn)
            self.played = self.dealt
            if entry.seat in turn.seats and not turn.private:
                self._last_mover = entry.seat
        elif isinstance(entry, Expire):
            self._check_expiry(at, turn)
        elif isinstance(entry, Deal):
            self._check_deal(entry)
        met[type(entry).__name__.lower()] += 1
        self.entries += 1
        step = self._replay.apply(entry)
        require(isinstance(step, Step), "acted twice", f"hand {self.record.id} logged an illegal move")
        if self.dealt and self.game.private_cards:
            for account, cards in zip(self.accounts, self._replay.state.cards.hands, strict=True):
                self.held[account].update(map(face, cards))
            for event in step.events:
                if hasattr(event, "hand"):
                    self.card_lines[self.accounts[event.seat]] = None

    def _check_deal(self, deal):
        self.dealt = True
        shown = self.commitment in self._witness.digests[self.group]
        require(shown, "commitment", f"hand {self.record.id} was dealt before its commitment was shown")
        require(deal.shuffle.secret == self.record.secret, "commitment", "another secret was dealt from")

    def _check_move(self, move, action, message_id, turn):
        message, meaning = self._network.sent[message_id]
        require(message_id not in self._witness.acted, "acted twice", f"message {message_id} made two moves")
        self._witness.acted.add(message_id)
        phase = self.game.view(self._replay.state, move.seat).phase
        meant = (None, action, self._without_kept_pick(action, message))
        misread = meaning.talk or (meaning.phase == phase and meaning.action not in meant)
        own = message.sender == self.accounts[move.seat]
        require(own and not misread, "misread", f"{message_id} {message.text!r} was taken for {action}")
        if self.asking and not self.asking.paused and move.seat in turn.seats:
            self._check_none_ignored(move.seat, turn, before=message.sent_at)

    def _without_kept_pick(self, action, message):
        """A bet may keep a side that its player named before a question or a correction."""
        earlier = self._sent(message.sender, self.record.started_at - LONGEST_LAG, message.sent_at)
        named = {side for said, _ in earlier for word, side in SIDES.items() if word in said.text}
        return {"bet": action["bet"]} if "bet" in action and action.get("pick") in named else action

    def _check_expiry(self, at, turn):
        name = f"a turn of hand {self.record.id}"
        started = self.asking and self._witness.shown_at.get(self.asking.line)
        require(started and at - started > turn.seconds - 1e-3, "lost turn", f"{name} was cut short")
        read = [None, self.group, *(map(private_place, self.accounts) if self.game.private_cards else ())]
        for begun, ended in (gap for place in read for gap in self._network.gaps[place]):
            down = begun < at - LONGEST_LAG and ended > at - turn.seconds + LONGEST_LAG
            require(not down, "lost turn", f"{name} expired across downtime")
        for seat in turn.seats:
            self._check_none_ignored(seat, turn, before=at)

    def _check_none_ignored(self, seat, turn, before):
        """No bare, legal answer to the prompt was passed over."""
        account, state, shown_at = self.accounts[seat], self._replay.state, self._witness.shown_at
        lines = [self.asking.line, *([self.card_lines.get(account)] if turn.private else [])]
        if not all(line in shown_at and not self._witness.gave_up(line) for line in lines):
            return
        since, purse = max(shown_at[line] for line in lines), self._purses[seat]
        # With a balance that has changed meanwhile, only what is legal without chips is sure to count.
        steady = self._books.movements[purse] == self.asking.movements[seat]
        balance, phase = self._books.balances[purse] if steady else 0, self.game.view(state, seat).phase
        places = (self.group, private_place(account)) if turn.private else (self.group,)
        # The last mover's question may be about a correction, which play can overtake.
        if steady and account in self.asking.confirming and seat != self._last_mover:
            self._check_yes_was_heard(account, before)
        for message, meaning in self._sent(account, since, before):
            answers = meaning.bare and meaning.action and meaning.phase == phase and message.place in places
            if answers and message.id not in self._witness.acted:
                trial = self.game.step(state, Move(seat, self.game.load_action(meaning.action), balance))
                # A 콜 is confirmed while the dealer cannot yet know that its price was delivered.
                heard = meaning.action == {"action": "call"} and self._witness.asked_to_confirm(message)
                require(heard or not isinstance(trial, Step), "lost turn", f"{message.id} was ignored")

    def _check_yes_was_heard(self, account, before):
        line, place, asked_at = self.asking.confirming[account]
        # A closed 1:1 does not stop the table, or closing it would stop any losing hand.
        is_lost = place == self.group and self._witness.gave_up(line)
        require(not is_lost, "lost turn", f"play went on without question {line}")
        shown_at = self._witness.shown_at.get(line, before)
        for message, meaning in self._sent(account, asked_at, before)[:1]:
            answers = meaning.yes and message.place == place and message.sent_at > shown_at
            heard = message.id in self._witness.acted  # An exchange can be made without ending the turn.
            require(heard or not answers, "lost turn", f"{message.id} {message.text!r} was ignored")

    def _sent(self, account, after, before):
        """Messages with their meanings, oldest first."""
        recent = takewhile(lambda each: each.sent_at > after, reversed(self._network.sent_by[account]))
        return [self._network.sent[each.id] for each in recent if each.sent_at < before][::-1]
