"""Asking a seated player back, and remembering what was asked."""

from collections.abc import Iterable
from typing import Any

from rpbot.dealer.hand import LiveHand
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.state import Confirmation, Question
from rpbot.model.game import Move, Refusal, Seat
from rpbot.model.readings import Doubt, Unclear


class Questions:
    """`corrects` marks a question about 정정, whose answer then needs no second 정정."""

    def __init__(self, hearing: Hearing, hand: LiveHand, seat: Seat) -> None:
        self._hearing, self._hand, self._seat = hearing, hand, seat
        self._table, self._voice = hand.table, hearing.house.voice
        self._standing = hand.progress.questions

    @property
    def standing(self) -> Question | None:
        return self._standing.get(self._seat)

    @property
    def awaiting_yes(self) -> Question | None:
        return self.standing if self.standing and self.standing.confirmation else None

    def withdraw(self) -> None:
        """Also unsays the question, if it has not gone out yet."""
        if question := self._standing.pop(self._seat, None):
            self._table.store.outbox.drop(filter(None, [question.line]))

    def about_doubt(self, doubt: Doubt, *, corrects: bool) -> None:
        if doubt.reason is not Unclear.WHICH:
            text = self._hearing.word(f"doubt.{doubt.reason}")
        elif doubt.options:
            text = self._hearing.word("doubt.which", options=" / ".join(map(self._label, doubt.options)))
        else:
            text = self._hearing.word("doubt.other")
        self.ask(text, doubt.options, corrects=corrects)

    def about_refusal(self, refusal: Refusal, meant: Iterable[Any], *, corrects: bool) -> None:
        key, player = f"{self._hand.game.key}.refused.{refusal.reason}", self._hand.cast.players[self._seat]
        self.ask(self._voice.line(key, player=player, **refusal.details), meant, corrects=corrects)

    def to_confirm(self, move: Move, cost: int, *, from_prose: bool, corrects: bool, guessed: bool) -> None:
        key = "confirm.all_in" if cost == move.balance else "confirm.large"
        text = self._hearing.word(key, action=self._label(move.action), chips=cost, balance=move.balance)
        # Never rationed: a valid action always counts.
        question = self._pose(self._table.say(text), [move.action], corrects)
        question.guessed = guessed
        question.confirmation = Confirmation(cost=cost, from_prose=from_prose)

    def about_guess(self, move: Move, cost: int, *, corrects: bool) -> None:
        text = self._hearing.word("confirm.guess", action=self._label(move.action))
        question = self.ask(text, [move.action], corrects=corrects)
        question.guessed = True
        question.confirmation = Confirmation(cost=cost, from_prose=True) if question.line else None

    def ask(self, text: str, meant: Iterable[Any] = (), *, corrects: bool = False) -> Question:
        """Each question is billed, so a turn has only so many; they are counted apart from asides."""
        table, turn = self._table, self._hand.turn
        asked = self.standing.count if self.standing else 0
        line = None
        if corrects:
            text += " " + self._hearing.word("correction.stands")
        if asked < max(1, table.house.settings.table.side_replies):
            private = turn is not None and turn.private and not corrects
            line = table.whisper(self._hearing.speaker, text) if private else table.say(text)
        return self._pose(line, meant, corrects)

    def _pose(self, line: int | None, meant: Iterable[Any], corrects: bool) -> Question:
        earlier, clock, turn = self.standing, self._table.state.clock, self._hand.turn
        question = self._standing[self._seat] = Question(
            line=line,
            corrects=corrects,
            meant=[*map(self._hand.game.dump_action, meant)],
            count=earlier.count + 1 if earlier else 1,
        )
        if line and clock and turn and self._seat in turn.seats and not corrects:
            clock.question_lines.setdefault(self._seat, line)  # The turn's first question buys time.
        return question

    def _label(self, action: Any) -> str:
        return self._table.narrator.action(self._voice, self._hand.cast, action)
