"""An action that a player means now: refused, confirmed first, played, or put in place of their last."""

from typing import Any

from rpbot.dealer.hand import LiveHand
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.questions import Questions
from rpbot.dealer.state import LastMove
from rpbot.model.game import Move, Refusal, Seat, Undo
from rpbot.model.verdicts import Verdict

_LARGE_BET_MINIMUMS = 5


class Moves:
    def __init__(self, hearing: Hearing, hand: LiveHand, seat: Seat, questions: Questions) -> None:
        self._hearing, self._hand, self._seat, self._questions = hearing, hand, seat, questions
        self._table, self._game, self._progress = hand.table, hand.game, hand.progress

    def may_correct(self) -> bool:
        last, replay = self._progress.last_move, self._hand.replay
        return (
            last is not None
            and last.seat == self._seat
            and self._game.correctable(replay.before_last_move, replay.state, from_prose=last.from_prose)
            and self._hand.can_undo()
        )

    def repeats_last(self, action: Any) -> bool:
        last = self._progress.last_move
        return last is not None and self._game.dump_action(self._completed(action, last)) == last.action

    def attempt(
        self, action: Any, *, from_prose: bool, corrects: bool, assented: bool = False, guessed: bool = False
    ) -> Verdict:
        """`assented` is a plain yes, which holds only at the price asked about. A guess always needs one."""
        replaced = self._progress.last_move if corrects else None
        before = self._hand.replay.before_last_move if replaced else self._hand.replay.state
        balance = self._table.store.ledger.chips(self._hearing.speaker.id)
        move = Move(
            self._seat, self._completed(action, replaced), balance + (replaced.spent if replaced else 0)
        )
        trial = self._game.step(before, move)
        if isinstance(trial, Refusal):
            self._questions.about_refusal(trial, [] if guessed else [move.action], corrects=corrects)
            return Verdict.REFUSED
        cost = sum(flow.chips for flow in trial.flows if flow.source == self._seat)
        is_unconfirmed = guessed or not self._confirmed(cost)
        if is_unconfirmed and (assented or self._needs_confirming(move, cost, from_prose)):
            self._questions.to_confirm(move, cost, from_prose=from_prose, corrects=corrects, guessed=guessed)
            return Verdict.TO_CONFIRM
        if guessed:
            self._questions.about_guess(move, cost, corrects=corrects)
            return Verdict.TO_CONFIRM
        if view := self._game.view(before, self._seat):
            self._progress.last_phases[self._seat] = view.phase
        if replaced:
            self._replace(replaced, move)
            return Verdict.CORRECTION
        turn = self._hand.turn
        self._play(move)
        # A held answer is simply changed. Undoing one would restart the clock, and ask about it in the group.
        if turn and self._seat in turn.seats and not turn.private:
            spent = cost - sum(flow.chips for flow in trial.flows if flow.target == self._seat)
            self._progress.last_move = LastMove(
                seat=self._seat,
                action=self._game.dump_action(move.action),
                spent=spent,
                from_prose=from_prose,
            )
        return Verdict.ACTION

    def _completed(self, action: Any, replaced: LastMove | None) -> Any:
        """What was clear before need not be said again: "타이에 두세 잔", and then "세 잔"."""
        if (question := self._questions.standing) and not question.guessed:
            action = self._game.completed(action, question.meant)
        return self._game.completed(action, [replaced.action]) if replaced else action

    def _confirmed(self, cost: int) -> bool:
        question = self._questions.standing
        if question is None or question.confirmation is None:
            return False
        return question.confirmation.cost == cost and self._table.seen_by_now(question.line)

    def _needs_confirming(self, move: Move, cost: int, from_prose: bool) -> bool:
        if cost * 2 <= move.balance:
            return False
        clock = self._table.state.clock
        large = cost == move.balance or cost >= _LARGE_BET_MINIMUMS * self._hand.record.setup.minimum
        price_seen = clock is not None and self._table.seen_by_now(clock.prompt_line)
        return (from_prose and large) or (self._game.priced_by_others(move.action) and not price_seen)

    def _play(self, move: Move) -> int | None:
        self._questions.withdraw()
        self._progress.spoke_early.discard(self._seat)
        self._table.state.salt = self._hearing.message.message_id
        return self._hand.announce(self._hand.apply(move, self._hearing.message.id).events)

    def _replace(self, replaced: LastMove, move: Move) -> None:
        self._questions.withdraw()
        self._hand.apply(Undo(), self._hearing.message.id)
        old = self._game.load_action(replaced.action)
        label = self._table.narrator.action(self._hearing.house.voice, self._hand.cast, old)
        notice = self._table.say(self._table.word("correction.accepted", action=label))
        echo = self._play(move) or notice
        self._progress.turn = None  # The prices may have changed, so the next player is prompted afresh.
        self._progress.notice_line = echo if self._game.echo_ends_correction else None
