"""The table's words that are no move: requests, 정정 and staff orders."""

import re
from collections.abc import Iterator

from rpbot.model import limits
from rpbot.model.readings import Request, Scene, StaffOrder
from rpbot.reading import numerals, spelling
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.mood import Verdict, follows_a_noun, is_question, judge_noun, judge_verb
from rpbot.reading.passage import Passage
from rpbot.reading.predicates import Frame
from rpbot.reading.segments import Voice

_WANTED = Frame(
    near_verbs="<requests.light_verbs>",
    far_verbs="<requests.telling>",
    fillers="<grammar.filler>|<requests.fillers>",
)
_STAFF_ORDER = re.compile(r"\[([^\[\]/]{1,20})/([^\[\]/]{0,80})/([^\[\]]{1,200})\]")
# When a message asks for two things, the weightier is heard.
_BY_WEIGHT = (
    Request.OPT_OUT,
    Request.OPT_IN,
    Request.CALL_ORGANISER,
    Request.CLOSE,
    Request.LEAVE,
    Request.AGAIN,
    Request.BALANCE,
    Request.WHOSE_TURN,
    Request.RULES,
)
_CHANGES_THE_TABLE = (Request.CLOSE, Request.LEAVE, Request.AGAIN)


def read_request(passage: Passage, *, hosting: bool) -> Request | None:
    """그만할게요 closes the table of one who is `hosting`; anyone else only leaves it."""
    parts = (passage, Passage(out_of_character(passage), passage.lexicon, Scene()))
    for part in parts:
        part.mask("<requests.not_requests>")
    stopping = Request.CLOSE if hosting else Request.LEAVE
    for request in _BY_WEIGHT:
        lists = (request.value, "stopping") if request is stopping else (request.value,)
        if any(_is_made(part, request, words) for part in parts for words in lists):
            return request
    return None


def out_of_character(passage: Passage) -> str:
    """The player's own notes, without what marks them as such."""
    notes = "\n".join(text for voice, text in passage.segments if voice is Voice.ASIDE)
    bare = re.sub(r"[()\[\]※*]|//|/(?=\*)|(?<=\*)/", " ", notes)
    return passage.lexicon["<talk.out_of_character>(입니다|예요|인데요|)"].sub(".", bare).strip()


def asks_again(passage: Passage) -> bool:
    return _is_made(passage, Request.AGAIN, Request.AGAIN.value)


def is_put_off(passage: Passage, position: int) -> bool:
    """Whether the sentence waits for something: "밥 먹고 한 판 더", "도윤 오면 바카디 하자"."""
    clause = passage.clause_at(position)
    before = passage.rest_of_sentence(clause, -1)
    if passage.between("<requests.later>", (before or [clause])[-1].start, position):
        return True
    return any(
        passage.precedes("<requests.only_after> ", end) and not passage.precedes("<requests.no_delay> ", end)
        for end in (position, *(part.end for part in before))
    )


def is_wondering(passage: Passage, position: int) -> bool:
    """Whether the clause or its sentence is a question, other than a polite request."""
    clause = passage.clause_at(position)
    ending = [clause, *passage.rest_of_sentence(clause, +1)][-1]
    return any(
        is_question(passage, part) and not passage.has("<requests.politely>", part)
        for part in (clause, ending)
    )


def is_held_back(passage: Passage) -> bool:
    """Whether the writer anywhere asks the dealer not to deal yet."""
    return any(
        passage.clause_at(found.start()).voice is not Voice.STAGE
        for found in passage.find("<requests.not_yet>")
    )


def _is_made(passage: Passage, request: Request, words: str) -> bool:
    said = [found for found in _mentions(passage, f"requests.{words}") if _holds(passage, found)]
    if request in _CHANGES_THE_TABLE:
        said = [found for found in said if is_meant_now(passage, found)]
    if request is Request.AGAIN:
        return any(_is_of_the_game(passage, found) for found in said) and not is_held_back(passage)
    marked = [
        f for f in passage.find(f"<requests.{words}.if_asked>") if "?" in passage.clause_at(f.start()).stop
    ]
    questions = (*passage.find(f"<requests.{words}.questions>"), *marked)
    return bool(said) or any(_is_asked(passage, found) for found in questions)


def _mentions(passage: Passage, words: str) -> Iterator[re.Match[str]]:
    """Those in a form that commits."""
    for found in passage.find(f"<{words}.nouns>"):
        if judge_noun(passage, *found.span(), _WANTED).acts:
            yield found
    for kind in ("verbs", "orders"):
        for found in passage.find(f"<{words}.{kind}>"):
            if judge_verb(passage, *found.span(), orders_count=kind == "orders").acts:
                yield found


def _holds(passage: Passage, found: re.Match[str]) -> bool:
    is_gesture = passage.clause_at(found.start()).voice is Voice.STAGE and found.start() > 0
    return not is_gesture and not passage.between("<talk.retraction>", found.end(), found.end() + 80)


def is_meant_now(passage: Passage, found: re.Match[str]) -> bool:
    """Whether words that would start or end play are said to the dealer, outright and for now."""
    clause = passage.clause_at(found.start())
    is_asked = "?" in clause.stop and not passage.has("<requests.politely>", clause)
    before = passage.rest_of_sentence(clause, -1)[:1]
    is_for_a_player = passage.precedes("<requests.commanding>", clause.end) and any(
        passage.is_only("<requests.called>", part.start, part.end) for part in before
    )
    is_unsaid = passage.between("<requests.unsaid>", found.end() - 1, clause.end)
    return not (is_asked or is_for_a_player or is_unsaid or is_put_off(passage, found.start()))


def _is_of_the_game(passage: Passage, found: re.Match[str]) -> bool:
    """피자 and 장기 are counted in 판 too, and "규칙, 한 번만 더" asks to hear something again."""
    is_told = passage.clause_at(found.start()).voice is Voice.STAGE and not passage.follows(
        "$$$", found.end()
    )
    is_to_repeat = "판" not in found[0] and passage.find("<requests.to_repeat>")
    return not (is_told or is_to_repeat or is_wondering(passage, found.start())) and (
        not follows_a_noun(passage, found.start())
        or bool(passage.precedes("<requests.before_again> ", found.start()))
    )


def _is_asked(passage: Passage, found: re.Match[str]) -> bool:
    clause = passage.clause_at(found.start())
    sentence = [clause, *passage.rest_of_sentence(clause, -1)]
    if clause.voice is Voice.QUOTATION or any(passage.has("<requests.of_others>", part) for part in sentence):
        return False
    return not passage.between("<requests.not_asking>", found.end(), clause.end)


def says_correction(passage: Passage, scene: Scene) -> bool:
    if any(
        _is_said_to_a_player(passage, found, scene) for found in passage.find("<requests.telling_to_amend>")
    ):
        return False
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


def _is_said_to_a_player(passage: Passage, found: re.Match[str], scene: Scene) -> bool:
    clause = passage.clause_at(found.start())
    sentence = [clause, *passage.rest_of_sentence(clause, -1), *passage.rest_of_sentence(clause, +1)]
    words = passage.text[min(part.start for part in sentence) : max(part.end for part in sentence)].split()
    is_named = any(spelling.fold(name) in words for name in scene.others)
    return is_named or any(passage.has("<requests.to_a_player>", part) for part in sentence)


def read_staff_order(text: str, lexicon: Lexicon) -> StaffOrder | None:
    for found in _STAFF_ORDER.finditer(spelling.unify(text)):
        command, amount, name = (part.strip() for part in found.groups())
        for sign, words in ((1, "<requests.staff.grant>"), (-1, "<requests.staff.take>")):
            if name and lexicon[words].fullmatch(command):
                number = numerals.parse(lexicon[" <amounts.units>$$"].sub("", amount.lower()))
                return StaffOrder(sign * number if number and number <= limits.CHIPS else None, name)
    return None
