"""Yes or no to the dealer's question. A yes moves chips, so by rule the whole message must be one."""

from rpbot.reading.mood import is_question, judge_verb
from rpbot.reading.passage import Clause, Passage
from rpbot.reading.segments import Voice

_LEAD = "^^(<answers.lead> )*"
_ASSENT = "(<answers.yes>|<answers.going_ahead>)(<grammar.tic>|)"


def read_answer(passage: Passage) -> bool | None:
    spoken = [clause for clause in passage.clauses if clause.voice is not Voice.STAGE]
    if _refuses(passage, spoken):
        # 아니 with a new amount is a new bet, and "아니, 맞아" is neither.
        changes_mind = bool(spoken) and _is_assent(passage, spoken[-1]) and _affirms(passage, spoken[-1])
        return None if changes_mind or passage.find("<answers.an_amount>") else False
    stage = [clause for clause in passage.clauses if clause.voice is Voice.STAGE]
    if any(passage.has("<answers.belying>", clause) for clause in stage):
        return None
    if not all(_is_assent(passage, clause) for clause in spoken):
        return None
    nods = _gestures(passage, "<answers.nodding>") and not passage.find("<answers.nodding_at>")
    return True if nods or any(_affirms(passage, clause) for clause in spoken) else None


def _refuses(passage: Passage, spoken: list[Clause]) -> bool:
    no = f"{_LEAD}(<answers.yes>_|)<answers.no>( <answers.no>)*(<grammar.tic>|)<answers.after_no>"
    return _gestures(passage, "<answers.shaking_head>") or any(
        clause.voice is not Voice.QUOTATION
        and "?" not in clause.stop
        and passage.has(f"{no}|<answers.backing_out>", clause)
        for clause in spoken
    )


def _is_assent(passage: Passage, clause: Clause) -> bool:
    if clause.voice is Voice.QUOTATION or is_question(passage, clause):
        return False
    at = clause.start
    while word := passage.follows(f" {_ASSENT}$", at) or passage.follows(
        f" (<answers.lead>$|{_ASSENT}|<answers.beside_yes>$)", at
    ):
        at = word.end()
    return at == clause.end


def _affirms(passage: Passage, clause: Clause) -> bool:
    if passage.is_only("<answers.lead>", clause.start, clause.end) and "!" not in clause.stop:  # 그럼…
        return False
    return bool(passage.has(f"^_{_ASSENT}( {_ASSENT})*$", clause))


def _gestures(passage: Passage, phrase: str) -> bool:
    return any(
        passage.clause_at(found.start()).voice is not Voice.QUOTATION
        and judge_verb(passage, *found.span()).acts
        for found in passage.find(phrase)
    )
