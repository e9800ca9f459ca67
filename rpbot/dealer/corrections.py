"""정정: a message that would replace its writer's last move."""

from rpbot.dealer.utterance import Utterance, names_no_action
from rpbot.model.readings import Act, Banter, Doubt, Hint, Reading, Unclear
from rpbot.model.verdicts import Verdict


def hear_correction(said: Utterance) -> Verdict | None:
    last_phase = said.hand.progress.last_phases.get(said.seat)
    if last_phase is None:
        return None
    says_so, question = said.says_correction(), said.questions.standing
    if not (says_so or (question and question.corrects)):
        return _guess(said, last_phase)
    if not says_so and said.questions.awaiting_yes and said.in_private_turn and said.is_new_action:
        return None  # An exchange such as 패스, which would also read as a bet.
    if said.moves.may_correct():
        return _correct(said, said.read_as(last_phase), says_so=says_so)
    is_too_late = _speaks_of_last_move(said, last_phase) if says_so else _answers_question(said, last_phase)
    if question and question.corrects:
        said.questions.withdraw()  # Play has overtaken it.
    if is_too_late:
        said.hearing.reply("correction.too_late")
    return Verdict.NOT_BINDING if is_too_late else None


def _guess(said: Utterance, last_phase: str) -> Verdict | None:
    """Just after a move, "콜 말고 다이" is probably 정정. It is read back, since it does not say so."""
    if said.is_turn_in(last_phase) or said.is_new_action or not said.moves.may_correct():
        return None
    replacement = said.read_as(last_phase) if said.hints(Hint.REPLACING) else None
    if not isinstance(replacement, Act) or said.moves.repeats_last(replacement.action):
        return None
    return said.take(Doubt(Unclear.MEANT, (replacement.action,)), corrects=True)


def _correct(said: Utterance, replacement: Reading, *, says_so: bool) -> Verdict | None:
    if isinstance(replacement, Act) and not says_so and said.moves.repeats_last(replacement.action):
        return said.keep_last_move()
    is_unclear = not said.is_new_action and not names_no_action(replacement)
    if isinstance(replacement, Act) or (isinstance(replacement, Doubt) and is_unclear):
        return said.take(replacement, corrects=True)
    if says_so and not (said.is_new_action or (said.questions.awaiting_yes and said.assent())):
        said.questions.ask(said.hearing.word("correction.to_what"), corrects=True)
        return Verdict.UNCLEAR
    return None


def _speaks_of_last_move(said: Utterance, last_phase: str) -> bool:
    """Whether 정정 means a move that stands, and so must not be taken as a new one."""
    if not said.may_act:
        return True
    question = said.questions.standing
    was_asked = question is not None and not question.corrects
    repeats_phase = said.is_turn_in(last_phase) and not said.in_private_turn
    return not was_asked and (repeats_phase or isinstance(said.reading, Banter))


def _answers_question(said: Utterance, last_phase: str) -> bool:
    if said.is_new_action:  # "네, 하프요" agrees to the correction, and not to 하프 at a new price.
        return said.questions.awaiting_yes is not None and said.hints(Hint.OPENS_WITH_YES)
    return isinstance(said.read_as(last_phase), Act) or bool(said.assent())


def hear_second_thoughts(said: Utterance) -> Verdict | None:
    """An exchange that is held can only be replaced whole, so "3번도" and "취소" are asked about."""
    if not (said.in_private_turn and said.may_act) or said.on_turn or said.questions.awaiting_yes:
        return None
    if said.hints(Hint.AS_IT_IS) and said.hints(Hint.OPENS_WITH_YES):
        return Verdict.BANTER  # It agrees to what is held, and is no 패스.
    if said.hints(Hint.RETRACTING if isinstance(said.reading, Banter) else Hint.ADDING):
        said.questions.ask(said.hearing.word("correction.held"))
        return Verdict.UNCLEAR
    return None
