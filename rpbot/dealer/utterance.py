"""A seated player's message, with the ways of reading it and of acting on it."""

from functools import cached_property

from rpbot.dealer.hand import LiveHand
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.moves import Moves
from rpbot.dealer.names import every_name, mpc_names
from rpbot.dealer.questions import Questions
from rpbot.model.game import Seat
from rpbot.model.readings import Act, Banter, Doubt, Hint, Reading, Scene, Unclear
from rpbot.model.verdicts import Verdict

_VAGUE = (Unclear.AMOUNT, Unclear.SIZE, Unclear.SIDE, Unclear.CARDS)


def names_no_action(reading: Reading) -> bool:
    """As in "네, 걸게요"."""
    return isinstance(reading, Banter) or (isinstance(reading, Doubt) and reading.reason in _VAGUE)


class Utterance:
    def __init__(self, hearing: Hearing, hand: LiveHand, seat: Seat) -> None:
        self.hearing, self.hand, self.seat = hearing, hand, seat
        self.view = hand.game.view(hand.replay.state, seat)
        self.may_act = self.view is not None and self.view.may_act
        self.on_turn = hand.turn is not None and seat in hand.turn.seats
        self.in_private_turn = hand.turn is not None and hand.turn.private
        self.questions = Questions(hearing, hand, seat)
        self.moves = Moves(hearing, hand, seat, self.questions)
        self._reader = hearing.house.reader

    @cached_property
    def reading(self) -> Reading:
        """What it would be as a new action."""
        return self.read_as(self.view.phase) if self.view else Banter()

    @property
    def is_new_action(self) -> bool:
        return self.may_act and isinstance(self.reading, Act)

    def is_turn_in(self, phase: str) -> bool:
        return self.on_turn and self.view is not None and self.view.phase == phase

    def read_as(self, phase: str) -> Reading:
        return self._reader.move(self.hand.game.key, phase, self.hearing.text, self._scene)

    def assent(self) -> bool | None:
        return self._reader.answer(self.hearing.text, self._scene)

    def says_correction(self) -> bool:
        return self._reader.corrects(self.hearing.text, self._scene)

    def hints(self, hint: Hint) -> bool:
        return self._reader.hints(self.hearing.text, self._scene, hint)

    def take(self, reading: Act | Doubt, *, corrects: bool) -> Verdict:
        if isinstance(reading, Act):
            return self.moves.attempt(reading.action, from_prose=not reading.bare, corrects=corrects)
        if reading.reason is Unclear.MEANT:
            return self.moves.attempt(reading.options[0], from_prose=True, corrects=corrects, guessed=True)
        self.questions.about_doubt(reading, corrects=corrects)
        return Verdict.UNCLEAR

    def keep_last_move(self) -> Verdict:
        """Drop the correction that was asked about."""
        self.questions.withdraw()
        self.hearing.reply("correction.stands")
        return Verdict.WITHDRAWN

    @cached_property
    def _scene(self) -> Scene:
        hand = self.hand
        others = [player for player in hand.players if player.id != self.hearing.speaker.id]
        return Scene(
            dealer=self.hearing.house.dealer_names,
            mpc=mpc_names(hand.mpc, hand.players) if hand.mpc else (),
            others=tuple(name for player in others for name in every_name(player)),
            hand=self.view.hand if self.view else (),
        )
