"""The yes or no to a guess or a large bet that the dealer has read back."""

from rpbot.dealer.state import Confirmation, Question
from rpbot.dealer.utterance import Utterance, names_no_action
from rpbot.model.readings import Banter, Doubt, Hint, Unclear
from rpbot.model.verdicts import Verdict


def hear_either_way(said: Utterance) -> Verdict | None:
    """그대로 may be "as you said", but also "as it was" to a correction and 패스 to an exchange."""
    question = _asked_here(said)
    if question and (question.corrects or said.in_private_turn) and said.hints(Hint.AS_IT_IS):
        return _ask_for_yes_or_no(said)
    return None


def hear_answer(said: Utterance, *, reminds: bool) -> Verdict | None:
    question = _asked_here(said)
    if question is None or (confirmation := question.confirmation) is None:
        return None
    action = said.hand.game.load_action(question.meant[0])
    is_no_other_move = names_no_action(said.reading) or said.reading == Doubt(Unclear.MEANT, (action,))
    if not (is_no_other_move or said.hints(Hint.YES_BY_NAME)):
        return None
    answer = said.assent()
    if answer is False:
        return _withdraw(said, question)
    if not said.hand.table.seen_by_now(question.line):
        return None
    if answer:
        from_prose = confirmation.from_prose
        return said.moves.attempt(action, from_prose=from_prose, corrects=question.corrects, assented=True)
    return _remind(said, confirmation) if reminds else None


def _asked_here(said: Utterance) -> Question | None:
    question = said.questions.awaiting_yes
    is_private = question is not None and said.in_private_turn and not question.corrects
    return question if said.hearing.in_group or is_private else None


def _withdraw(said: Utterance, question: Question) -> Verdict:
    if question.corrects:
        return said.keep_last_move()
    said.questions.ask(said.hearing.word("confirm.withdrawn"))
    return Verdict.WITHDRAWN


def _remind(said: Utterance, confirmation: Confirmation) -> Verdict | None:
    """It may be a yes in words that the reader does not know, and silence would let the clock run out."""
    is_first_talk = isinstance(said.reading, Banter) and not confirmation.reminded
    if not (is_first_talk or said.hints(Hint.OPENS_WITH_YES)):
        return None
    confirmation.reminded = True
    return _ask_for_yes_or_no(said)


def _ask_for_yes_or_no(said: Utterance) -> Verdict:
    said.hearing.reply("confirm.yes_or_no")
    return Verdict.UNCLEAR
