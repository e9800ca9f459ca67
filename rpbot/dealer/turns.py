"""What a seated player's message is: an action, a correction, an answer to a question, or talk."""

from functools import cached_property

from rpbot.dealer.hand import LiveHand
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.moves import Moves
from rpbot.dealer.names import every_name, mpc_names
from rpbot.dealer.questions import Questions
from rpbot.model.game import Seat
from rpbot.model.readings import Act, Banter, Doubt, Reading, Scene, Unclear
from rpbot.model.verdicts import Verdict
from rpbot.store.outbox import Delivery

_VAGUE = (Unclear.AMOUNT, Unclear.SIZE, Unclear.SIDE, Unclear.CARDS)


def _names_no_action(reading: Reading) -> bool:
    """As in "네, 걸게요"."""
    return isinstance(reading, Banter) or (isinstance(reading, Doubt) and reading.reason in _VAGUE)


class PlayerMessage:
    def __init__(self, hearing: Hearing, hand: LiveHand, seat: Seat) -> None:
        self._hearing, self._hand, self._seat = hearing, hand, seat
        self._table, self._progress, self._reader = hand.table, hand.progress, hearing.house.reader
        self._view = hand.game.view(hand.replay.state, seat)
        self._on_turn = hand.turn is not None and seat in hand.turn.seats
        self._private_turn = hand.turn is not None and hand.turn.private
        self._questions = Questions(hearing, hand, seat)
        self._moves = Moves(hearing, hand, seat, self._questions)

    def hear(self) -> Verdict | None:
        # Even in the group, an answer may name cards that only the dealer was shown.
        self._hearing.confidential = self._private_turn
        reading = self._read(self._view.phase if self._view else None)
        if not self._hearing.in_group:
            self._resend_lost_cards()
        elif verdict := self._hear_correction(reading):
            return verdict
        if verdict := self._hear_answer(reading):
            return verdict
        if isinstance(reading, Banter):
            return Verdict.BANTER if self._on_turn else None  # Kept, since a dispute would turn on it.
        if not self._binding():
            return self._not_binding(reading)
        return self._take(reading, corrects=False)

    def _read(self, phase: str | None) -> Reading:
        if phase is None:
            return Banter()
        return self._reader.move(self._hand.game.key, phase, self._hearing.text, self._scene)

    @cached_property
    def _scene(self) -> Scene:
        hand = self._hand
        others = [player for player in hand.players if player.id != self._hearing.speaker.id]
        return Scene(
            dealer=self._hearing.house.dealer_names,
            mpc=mpc_names(hand.mpc, hand.players) if hand.mpc else (),
            others=tuple(name for player in others for name in every_name(player)),
            hand=self._view.hand if self._view else (),
        )

    def _take(self, reading: Act | Doubt, *, corrects: bool) -> Verdict:
        if isinstance(reading, Act):
            return self._moves.attempt(reading.action, from_prose=not reading.bare, corrects=corrects)
        if reading.reason is Unclear.MEANT:
            return self._moves.attempt(reading.options[0], from_prose=True, corrects=corrects, guessed=True)
        self._questions.about_doubt(reading, corrects=corrects)
        return Verdict.UNCLEAR

    def _hear_correction(self, reading: Reading) -> Verdict | None:
        """`reading` is what the message would be as a new action."""
        question, last_phase = self._questions.standing, self._progress.last_phases.get(self._seat)
        if last_phase is None:
            return None
        says_so = self._reader.corrects(self._hearing.text, self._scene)
        answering = question is not None and question.corrects
        if not (says_so or answering):
            return self._guess_at_correction(last_phase)
        replacement = self._read(last_phase)
        new_action = isinstance(reading, Act) and self._view is not None and self._view.may_act
        if self._moves.may_correct():
            unclear = not new_action and not _names_no_action(replacement)
            if isinstance(replacement, Act) or (isinstance(replacement, Doubt) and unclear):
                return self._take(replacement, corrects=True)
            confirms = question is not None and question.confirmation is not None and self._assent()
            if says_so and not (new_action or confirms):
                self._questions.ask(self._hearing.word("correction.to_what"), corrects=True)
                return Verdict.UNCLEAR
            return None
        if answering:
            self._questions.withdraw()  # Play has overtaken it.
        if says_so:
            too_late = self._speaks_of_last_move(reading, last_phase, asked=bool(question) and not answering)
        else:
            too_late = not new_action and (isinstance(replacement, Act) or bool(self._assent()))
        if too_late:
            self._hearing.reply("correction.too_late")
        return Verdict.NOT_BINDING if too_late else None

    def _guess_at_correction(self, last_phase: str) -> Verdict | None:
        """Just after a move, "콜 말고 다이" is probably 정정. It is read back, since it does not say so."""
        last = self._progress.last_move
        if self._on_turn or last is None or not self._moves.may_correct():
            return None
        if not self._reader.replaces(self._hearing.text):
            return None
        replacement = self._read(last_phase)
        if not isinstance(replacement, Act) or replacement.action == self._hand.game.load_action(last.action):
            return None
        return self._moves.attempt(replacement.action, from_prose=True, corrects=True, guessed=True)

    def _speaks_of_last_move(self, reading: Reading, last_phase: str, *, asked: bool) -> bool:
        """Whether 정정 means a move that stands, and so must not be taken as a new one."""
        if not (self._view and self._view.may_act):
            return True
        repeats_phase = self._on_turn and self._view.phase == last_phase and not self._private_turn
        return not asked and (repeats_phase or isinstance(reading, Banter))

    def _assent(self) -> bool | None:
        return self._reader.answer(self._hearing.text, self._scene)

    def _hear_answer(self, reading: Reading) -> Verdict | None:
        question = self._questions.standing
        if question is None or question.confirmation is None:
            return None
        action = self._hand.game.load_action(question.meant[0])
        is_where_asked = self._hearing.in_group or (self._private_turn and not question.corrects)
        if not is_where_asked or not (
            _names_no_action(reading) or reading == Doubt(Unclear.MEANT, (action,))
        ):
            return None
        answer = self._assent()
        is_seen = self._table.seen_by_now(question.line)
        if answer is None and is_seen and isinstance(reading, Banter) and not question.confirmation.reminded:
            # It may be a yes in words that the reader does not know, and silence would let the clock run out.
            question.confirmation.reminded = True
            self._hearing.reply("confirm.yes_or_no")
        if answer is None or (answer and not is_seen):
            return None
        if answer:
            from_prose = question.confirmation.from_prose
            return self._moves.attempt(
                action, from_prose=from_prose, corrects=question.corrects, assented=True
            )
        if question.corrects:
            self._questions.withdraw()
            self._hearing.reply("correction.stands")
        else:
            self._questions.ask(self._hearing.word("confirm.withdrawn"))
        return Verdict.WITHDRAWN

    def _binding(self) -> bool:
        table, progress, clock = self._table, self._progress, self._table.state.clock
        if not (self._view and self._view.may_act) or table.now < progress.since:
            return False
        # The prompt follows the notice, and stands in for one that the platform refused.
        notices = (progress.notice_line, clock.prompt_line if clock else None)
        if progress.notice_line and not any(map(table.seen_by_now, notices)):
            return False
        if self._private_turn:
            cards = progress.card_lines.get(self._seat)
            return cards is None or table.seen_by_now(cards)
        return self._hearing.in_group

    def _not_binding(self, reading: Act | Doubt) -> Verdict | None:
        if not self._on_turn:
            if isinstance(reading, Doubt) or not self._hearing.in_group:
                return None
            self._progress.spoke_early.add(self._seat)
        elif self._hearing.in_group or self._private_turn:
            self._questions.ask(self._hearing.word("say_again"))
        else:
            self._hearing.reply("bet_in_group")
        return Verdict.NOT_BINDING

    def _resend_lost_cards(self) -> None:
        """A player who could not be reached has written, so it may work now."""
        lines, hearing = self._progress.card_lines, self._hearing
        if self._view and self._view.hand and self._table.delivery(lines.get(self._seat)) is Delivery.FAILED:
            cards = self._table.narrator.hand(hearing.house.voice, self._view.hand)
            lines[self._seat] = self._table.whisper(hearing.speaker, hearing.word("cards", cards=cards))
