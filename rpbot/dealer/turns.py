"""What a seated player's message is: an action, a correction, an answer to a question, or talk."""

from rpbot.dealer.confirmations import hear_answer, hear_either_way
from rpbot.dealer.corrections import hear_correction, hear_second_thoughts
from rpbot.dealer.utterance import Utterance
from rpbot.model.readings import Act, Banter, Doubt, Hint, Unclear
from rpbot.model.verdicts import Verdict
from rpbot.store.outbox import Delivery


def hear_seated(said: Utterance, *, is_request: bool) -> Verdict | None:
    """`is_request` when the message is also one of the table's words, such as 잔액."""
    # Even in the group, an answer may name cards that only the dealer was shown.
    said.hearing.confidential = said.in_private_turn
    if not said.hearing.in_group:
        _resend_lost_cards(said)
    if verdict := (
        hear_either_way(said)
        or (hear_correction(said) if said.hearing.in_group else None)
        or hear_answer(said, reminds=not is_request)
        or hear_second_thoughts(said)
    ):
        return verdict
    if isinstance(said.reading, Banter):
        return Verdict.BANTER if said.on_turn else None  # Kept, since a dispute would turn on it.
    return (
        said.take(_unless_a_reaction(said, said.reading), corrects=False)
        if _is_binding(said)
        else _not_binding(said)
    )


def _unless_a_reaction(said: Utterance, reading: Act | Doubt) -> Act | Doubt:
    """After another player's bet, "올인 ㄷㄷ" is read back, and "올인 ㅋㅋ" is confirmed like prose."""
    if not (isinstance(reading, Act) and reading.bare and said.hand.progress.last_move):
        return reading
    if said.hints(Hint.STARTLED):
        return Doubt(Unclear.MEANT, (reading.action,))
    return Act(reading.action, bare=not said.hints(Hint.LAUGHING))


def _is_binding(said: Utterance) -> bool:
    table, progress = said.hand.table, said.hand.progress
    if not said.may_act or table.now < progress.since:
        return False
    # The prompt follows the notice, and stands in for one that the platform refused.
    notices = (progress.notice_line, table.state.clock.prompt_line if table.state.clock else None)
    if progress.notice_line and not any(map(table.seen_by_now, notices)):
        return False
    if said.in_private_turn:
        cards = progress.card_lines.get(said.seat)
        return cards is None or table.seen_by_now(cards)
    return said.hearing.in_group


def _not_binding(said: Utterance) -> Verdict | None:
    hearing = said.hearing
    if not said.on_turn:
        if isinstance(said.reading, Doubt) or not hearing.in_group:
            return None
        said.hand.progress.spoke_early.add(said.seat)
    elif hearing.in_group or said.in_private_turn:
        said.questions.ask(hearing.word("say_again"))
    else:
        hearing.reply("bet_in_group")
    return Verdict.NOT_BINDING


def _resend_lost_cards(said: Utterance) -> None:
    """A player who could not be reached has written, so it may work now."""
    table, lines, hearing = said.hand.table, said.hand.progress.card_lines, said.hearing
    if said.view and said.view.hand and table.delivery(lines.get(said.seat)) is Delivery.FAILED:
        cards = table.narrator.hand(hearing.house.voice, said.view.hand)
        lines[said.seat] = table.whisper(hearing.speaker, hearing.word("cards", cards=cards))
