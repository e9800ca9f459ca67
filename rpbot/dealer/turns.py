"""A seated player's message: an action, a correction, an answer to a question, or talk."""

from typing import Any

from rpbot.dealer.hand import LiveHand
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.names import every_name, mpc_names
from rpbot.dealer.state import Confirmation, LastMove
from rpbot.model.game import Move, Refusal, Seat, Undo
from rpbot.model.readings import Act, Banter, Doubt, Reading, Scene, Unclear
from rpbot.model.verdicts import Verdict
from rpbot.store.outbox import Delivery

_LARGE_BET_MINIMUMS = 5
_NO_RIVAL_ACTION = (Banter(), Doubt(Unclear.AMOUNT), Doubt(Unclear.SIZE))  # As in "네, 걸게요".


class PlayerMessage:
    def __init__(self, hearing: Hearing, hand: LiveHand, seat: Seat) -> None:
        self._hearing, self._hand, self._seat = hearing, hand, seat
        self._table, self._game, self._progress = hand.table, hand.game, hand.progress
        self._reader, self._voice = hearing.house.reader, hearing.house.voice
        self._view = hand.game.view(hand.replay.state, seat)
        self._on_turn = hand.turn is not None and seat in hand.turn.seats
        self._private_turn = hand.turn is not None and hand.turn.private
        self._pending = hand.progress.confirmations.get(seat) if hearing.in_group else None

    def hear(self) -> Verdict | None:
        if not self._hearing.in_group:
            self._resend_lost_cards()
        reading = self._read(self._hand.replay.state)
        if self._pending and self._pending.corrects and not self._may_correct():
            self._pending = None  # Play has overtaken the question.
            del self._progress.confirmations[self._seat]
            if reading in _NO_RIVAL_ACTION and self._reader.answer(self._hearing.text):
                return self._too_late()
        corrects = self._hearing.in_group and self._reader.corrects(self._hearing.text)
        if (corrects or (self._pending and self._pending.corrects)) and self._may_correct():
            replacement = self._read(self._hand.replay.before_last_move)
            if isinstance(replacement, Act):
                return self._attempt(replacement.action, from_prose=not replacement.bare, corrects=True)
            if corrects and not isinstance(reading, Act):
                return self._question(replacement if isinstance(replacement, Doubt) else None, corrects=True)
        elif corrects and self._too_late_to_correct(reading):
            return self._too_late()
        if self._pending and reading in _NO_RIVAL_ACTION and (answered := self._hear_answer(self._pending)):
            return answered
        if isinstance(reading, Banter):
            return Verdict.BANTER if self._on_turn else None  # Kept, since a dispute would turn on it.
        if not self._binding():
            return self._not_binding(reading)
        if isinstance(reading, Doubt):
            return self._question(reading, corrects=False)
        return self._attempt(reading.action, from_prose=not reading.bare, corrects=False)

    def _read(self, state: Any) -> Reading:
        view, hand = self._game.view(state, self._seat), self._hand
        if view is None:
            return Banter()
        others = [player for player in hand.players if player.id != self._hearing.speaker.id]
        scene = Scene(
            dealer=self._hearing.house.dealer_names,
            mpc=mpc_names(hand.mpc, hand.players) if hand.mpc else (),
            others=tuple(name for player in others for name in every_name(player)),
            hand=view.hand,
        )
        return self._reader.move(self._game.key, view.phase, self._hearing.text, scene)

    def _resend_lost_cards(self) -> None:
        """A player who could not be reached has written, so it may work now."""
        lines = self._progress.card_lines
        if self._view and self._view.hand and self._table.delivery(lines.get(self._seat)) is Delivery.FAILED:
            cards = self._table.narrator.hand(self._voice, self._view.hand)
            lines[self._seat] = self._table.whisper(
                self._hearing.speaker, self._hearing.word("cards", cards=cards)
            )

    def _binding(self) -> bool:
        table, progress = self._table, self._progress
        if not (self._view and self._view.may_act) or table.now < progress.since:
            return False
        if self._private_turn:
            cards = progress.card_lines.get(self._seat)
            return cards is None or table.seen_by_now(cards)
        # The prompt follows the echo, and stands in for one that the platform refused.
        told = (progress.echo_line, table.state.clock.prompt_line if table.state.clock else None)
        return self._hearing.in_group and (progress.echo_line is None or any(map(table.seen_by_now, told)))

    def _not_binding(self, reading: Act | Doubt) -> Verdict | None:
        if not self._on_turn:
            if isinstance(reading, Doubt) or not self._hearing.in_group:
                return None
            self._progress.spoke_early.add(self._seat)
        elif self._hearing.in_group or self._private_turn:
            self._ask(self._hearing.word("say_again"))
        else:
            self._hearing.reply("bet_in_group")
        return Verdict.NOT_BINDING

    def _may_correct(self) -> bool:
        last, replay = self._progress.last_move, self._hand.replay
        return (
            last is not None
            and last.seat == self._seat
            and self._game.correctable(replay.before_last_move, replay.state, from_prose=last.from_prose)
            and self._hand.can_undo()
        )

    def _too_late(self) -> Verdict:
        self._hearing.reply("correction.too_late")
        return Verdict.NOT_BINDING

    def _too_late_to_correct(self, reading: Reading) -> bool:
        """Whether 정정 speaks of a move that stands, and so must not be taken as a new one."""
        last_phase = self._progress.last_phases.get(self._seat)
        if last_phase is None:
            return False
        if not (self._view and self._view.may_act):
            return True
        clock = self._table.state.clock
        answering = self._pending is not None or (clock is not None and self._seat in clock.question_lines)
        repeats_phase = self._view.phase == last_phase and not self._private_turn
        return self._on_turn and not answering and (repeats_phase or isinstance(reading, Banter))

    def _hear_answer(self, pending: Confirmation) -> Verdict | None:
        answer = self._reader.answer(self._hearing.text)
        if answer is None or (answer and not self._table.seen_by_now(pending.line)):
            return None
        if answer:
            action = self._game.load_action(pending.action)
            return self._attempt(action, from_prose=pending.from_prose, corrects=pending.corrects)
        del self._progress.confirmations[self._seat]
        if pending.corrects:
            self._hearing.reply("correction.stands")
        else:
            self._ask(self._hearing.word("confirm.withdrawn"))
        return Verdict.WITHDRAWN

    def _attempt(self, action: Any, *, from_prose: bool, corrects: bool) -> Verdict:
        replay, last = self._hand.replay, self._progress.last_move
        before = replay.before_last_move if corrects else replay.state
        balance = self._table.store.ledger.chips(self._hearing.speaker.id)
        move = Move(self._seat, action, balance + (last.spent if corrects and last else 0))
        trial = self._game.step(before, move)
        if isinstance(trial, Refusal):
            key = f"{self._game.key}.refused.{trial.reason}"
            self._ask(
                self._voice.line(key, player=self._hand.cast.players[self._seat], **trial.details), corrects
            )
            return Verdict.REFUSED
        cost = sum(flow.chips for flow in trial.flows if flow.source == self._seat)
        if self._needs_confirming(move, cost, from_prose):
            return self._ask_to_confirm(move, cost, from_prose, corrects)
        spent = cost - sum(flow.chips for flow in trial.flows if flow.target == self._seat)
        if view := self._game.view(before, self._seat):
            self._progress.last_phases[self._seat] = view.phase
        if corrects:
            self._replace_last_move(move)
            return Verdict.CORRECTION
        self._play(move)
        # A held answer is simply changed. Undoing one would restart the clock, and ask about it in the group.
        if self._on_turn and not self._private_turn:
            self._progress.last_move = LastMove(seat=self._seat, spent=spent, from_prose=from_prose)
        return Verdict.ACTION

    def _needs_confirming(self, move: Move, cost: int, from_prose: bool) -> bool:
        pending, clock = self._pending, self._table.state.clock
        if cost * 2 <= move.balance or (
            pending and pending.cost == cost and self._table.seen_by_now(pending.line)
        ):
            return False
        large = cost == move.balance or cost >= _LARGE_BET_MINIMUMS * self._hand.record.setup.minimum
        price_seen = clock is not None and self._table.seen_by_now(clock.prompt_line)
        # A yes to one price is no yes to another, should the balance have changed since the question.
        repriced = pending is not None and self._reader.answer(self._hearing.text) is True
        return (
            (from_prose and large)
            or repriced
            or (self._game.priced_by_others(move.action) and not price_seen)
        )

    def _ask_to_confirm(self, move: Move, cost: int, from_prose: bool, corrects: bool) -> Verdict:
        key = "confirm.all_in" if cost == move.balance else "confirm.large"
        text = self._hearing.word(key, action=self._label(move.action), chips=cost, balance=move.balance)
        line = self._table.say(text)  # Never rationed: a valid action always counts.
        self._buy_time(line, corrects)
        self._progress.confirmations[self._seat] = Confirmation(
            action=self._game.dump_action(move.action),
            cost=cost,
            corrects=corrects,
            from_prose=from_prose,
            line=line,
        )
        return Verdict.TO_CONFIRM

    def _play(self, move: Move) -> int | None:
        table, clock = self._table, self._table.state.clock
        asked = [self._pending and self._pending.line, clock and clock.question_lines.get(self._seat)]
        table.store.outbox.drop(line for line in asked if isinstance(line, int))
        self._progress.spoke_early.discard(self._seat)
        table.state.salt = self._hearing.message.message_id
        return self._hand.announce(self._hand.apply(move, self._hearing.message.id).events)

    def _replace_last_move(self, move: Move) -> None:
        self._hand.apply(Undo(), self._hearing.message.id)
        notice = self._table.say(self._hearing.word("correction.accepted"))
        echo = self._play(move) or notice
        self._progress.turn = None  # The prices may have changed, so the next player is prompted afresh.
        self._progress.echo_line = echo if self._game.echo_ends_correction else None

    def _question(self, doubt: Doubt | None, *, corrects: bool) -> Verdict:
        # A rival reading may have replaced the bet that was waiting for a yes.
        self._progress.confirmations.pop(self._seat, None)
        if doubt is None:
            self._hearing.reply("correction.stands")
        elif doubt.reason is Unclear.WHICH and doubt.options:
            options = " / ".join(map(self._label, doubt.options))
            self._ask(self._hearing.word("doubt.which", options=options), corrects)
        else:
            reason = "other" if doubt.reason is Unclear.WHICH else doubt.reason
            self._ask(self._hearing.word(f"doubt.{reason}"), corrects)
        return Verdict.UNCLEAR

    def _label(self, action: Any) -> str:
        return self._table.narrator.action(self._voice, self._hand.cast, action)

    def _ask(self, text: str, corrects: bool = False) -> None:
        """A turn's first question always goes out and buys time; later ones are rationed like any aside."""
        table, speaker = self._table, self._hearing.speaker
        self._progress.confirmations.pop(self._seat, None)
        if corrects:
            text += "\n" + self._hearing.word("correction.stands")
        private = self._private_turn and not corrects
        if self._may_buy_time(corrects):
            self._buy_time(table.whisper(speaker, text) if private else table.say(text), corrects)
        elif place := table.private_place(speaker.id) if private else table.group:
            table.house.aside(speaker, place, text, table.now, table.id)

    def _may_buy_time(self, corrects: bool) -> bool:
        clock = self._table.state.clock
        return self._on_turn and not corrects and clock is not None and self._seat not in clock.question_lines

    def _buy_time(self, line: int, corrects: bool) -> None:
        if self._table.state.clock and self._may_buy_time(corrects):
            self._table.state.clock.question_lines[self._seat] = line
