"""The table's words that are no move: requests, yes and no, 정정 and staff orders."""

import re

from rpbot.model import limits
from rpbot.model.readings import Request, Scene, StaffOrder
from rpbot.reading import numerals, spelling
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.mood import Verdict, is_question, judge_noun, judge_verb
from rpbot.reading.passage import Passage
from rpbot.reading.predicates import Frame
from rpbot.reading.segments import Voice

_WANTED = Frame(
    near_verbs="<requests.light_verbs>",
    far_verbs="<requests.telling>",
    fillers="<grammar.filler>|<requests.fillers>",
)
_STAFF_ORDER = re.compile(r"\[([^\[\]/]{1,20})/([^\[\]/]{0,80})/([^\[\]]{1,200})\]")
# These come from the player rather than the character, so they are heard out of character too.
_OF_THE_PLAYER = (Request.OPT_OUT, Request.OPT_IN, Request.CALL_ORGANISER)
# When a message asks for two things, the weightier is heard.
_BY_WEIGHT = (
    *_OF_THE_PLAYER,
    Request.CLOSE,
    Request.LEAVE,
    Request.AGAIN,
    Request.BALANCE,
    Request.WHOSE_TURN,
    Request.RULES,
)


def read_request(passage: Passage) -> Request | None:
    passage.mask("<requests.not_requests>")
    aside = " ".join(text for voice, text in passage.segments if voice is Voice.ASIDE)
    plain = passage.lexicon["<talk.out_of_character>(입니다|예요|인데요|)"].sub(
        ".", re.sub(r"[()\[\]/※*]", " ", aside)
    )
    out_of_character = Passage(plain, passage.lexicon, Scene())
    for request in _BY_WEIGHT:
        heard_in = (passage, out_of_character) if request in _OF_THE_PLAYER else (passage,)
        if any(_is_made(part, f"requests.{request.value}") for part in heard_in):
            return request
    return None


def _is_made(passage: Passage, words: str) -> bool:
    for found in passage.find(f"<{words}.nouns>"):
        if judge_noun(passage, *found.span(), _WANTED).acts and _holds(passage, found):
            return True
    for found in passage.find(f"<{words}.verbs>"):
        if judge_verb(passage, *found.span()).acts and _holds(passage, found):
            return True
    for found in passage.find(f"<{words}.orders>"):
        if judge_verb(passage, *found.span(), orders_count=True).acts and _holds(passage, found):
            return True
    marked = [f for f in passage.find(f"<{words}.if_asked>") if "?" in passage.clause_at(f.start()).stop]
    return any(_is_asked(passage, found) for found in (*passage.find(f"<{words}.questions>"), *marked))


def _holds(passage: Passage, found: re.Match[str]) -> bool:
    is_gesture = passage.clause_at(found.start()).voice is Voice.STAGE and found.start() > 0
    return not is_gesture and not passage.between("<talk.retraction>", found.end(), found.end() + 80)


def _is_asked(passage: Passage, found: re.Match[str]) -> bool:
    clause = passage.clause_at(found.start())
    sentence = [clause, *passage.rest_of_sentence(clause, -1)]
    if clause.voice is Voice.QUOTATION or any(passage.has("<requests.of_others>", part) for part in sentence):
        return False
    return not passage.between("<requests.not_asking>", found.end(), clause.end)


def read_answer(passage: Passage) -> bool | None:
    """A yes or a no opens a clause. Both, or either beside a new amount or a question, is no answer."""
    answers = set()
    for value, words in ((True, "<talk.affirming>"), (False, "<talk.refusing>")):
        for found in passage.find(f"^^(<talk.before_answer> )*({words})( {words})*(<grammar.tic>|)$"):
            clause = passage.clause_at(found.start())
            is_whole = passage.follows("<talk.after_answer>", found.end())
            if is_whole and clause.voice is not Voice.QUOTATION and not is_question(passage, clause):
                answers.add(value)
    for value, words in ((True, "<talk.nodding>"), (False, "<talk.shaking_head>")):
        if any(judge_verb(passage, *found.span()).acts for found in passage.find(words)):
            answers.add(value)
    if answers == {True} and not _is_wholehearted(passage):
        return None
    if answers == {True, False} and passage.precedes("<talk.refusing>(<grammar.tic>|)", len(passage.text)):
        return False
    return answers.pop() if len(answers) == 1 else None


def _is_wholehearted(passage: Passage) -> bool:
    """A yes moves chips, so all else that is said must go along with it."""
    if passage.find("<talk.qualifies_yes>|<talk.undecided>|<talk.retraction>"):
        return False
    spoken = [clause for clause in passage.clauses if clause.voice is not Voice.STAGE]
    along = "^^(<talk.before_answer> )*(<talk.affirming>|<talk.called>$$|$$)|<talk.going_ahead>"
    return all(passage.has(along, clause) and not is_question(passage, clause) for clause in spoken)


def says_correction(passage: Passage) -> bool:
    for found in passage.find("<talk.amending.nouns>"):
        is_heading = passage.follows("_(!<talk.amending.not_meant>)", found.end())
        verdict = judge_noun(passage, *found.span(), _WANTED)
        if verdict.acts or (is_heading and verdict is Verdict.TALK):
            return True
    if any(
        judge_verb(passage, *f.span(), orders_count=True).acts for f in passage.find("<talk.amending.verbs>")
    ):
        return True
    clauses = [passage.clause_at(found.start()) for found in passage.find("<talk.amending.confessions>")]
    return any(clause.voice is not Voice.QUOTATION and not is_question(passage, clause) for clause in clauses)


def read_staff_order(text: str, lexicon: Lexicon) -> StaffOrder | None:
    for found in _STAFF_ORDER.finditer(spelling.unify(text)):
        command, amount, name = (part.strip() for part in found.groups())
        for sign, words in ((1, "<requests.staff.grant>"), (-1, "<requests.staff.take>")):
            if name and lexicon[words].fullmatch(command):
                number = numerals.parse(lexicon[" <amounts.units>$$"].sub("", amount.lower()))
                return StaffOrder(sign * number if number and number <= limits.CHIPS else None, name)
    return None
