"""Whether the writer, by these words, does the thing here and now."""

from enum import StrEnum

from rpbot.reading.passage import REACH, Clause, Passage
from rpbot.reading.predicates import Ending, Frame, Verb, Verbless, find_ending, find_predicate
from rpbot.reading.segments import Voice


class Verdict(StrEnum):
    COMMITS = "commits"
    NAMED = "named"  # Said with no verb: "두 잔." It commits, unless something firmer follows.
    LIKELY = "likely"  # The rules set it aside, but it commits by the odds.
    ADDRESS = "address"
    ADVICE = "advice"
    CONDITION = "condition"
    OFF_THE_TABLE = "off_the_table"  # Glasses of wine, sheets of paper.
    LATER = "later"
    NEGATED = "negated"
    PAST = "past"
    QUESTION = "question"
    REPORTED = "reported"
    SOMEONE_ELSE = "someone_else"
    TALK = "talk"
    UNLIKELY = "unlikely"  # The rules took it, but it is talk by the odds.
    WISH = "wish"
    WITHDRAWN = "withdrawn"

    @property
    def acts(self) -> bool:
        return self in (Verdict.COMMITS, Verdict.NAMED, Verdict.LIKELY)


def judge_noun(passage: Passage, start: int, end: int, frame: Frame) -> Verdict:
    clause = passage.clause_at(start)
    match find_predicate(passage, end, frame):
        case Verb() as verb if passage.between("<grammar.will_not>", end, verb.end):
            return Verdict.NEGATED
        case Verb() as verb:
            return _with_verb(passage, clause, start, verb)
        case Verbless() as copula:
            return _without_verb(passage, clause, start, copula)
    runs_on = frame.stands_alone and passage.follows("(으로|로|만|)_<grammar.fresh_start>", end)
    if runs_on and not passage.follows("<grammar.denial>", end) and not is_question(passage, clause):
        return _without_verb(passage, clause, start, Verbless(end, end))
    return _kind_of_talk(passage, clause, end)


def judge_verb(passage: Passage, start: int, end: int, *, orders_count: bool = False) -> Verdict:
    """For a move that is itself a verb. `orders_count` where a command can only be meant for the dealer."""
    clause = passage.clause_at(start)
    if passage.precedes("<grammar.not> ", start):
        return Verdict.NEGATED
    verb = find_ending(passage, end, orders_count=orders_count)
    if not verb:
        return _kind_of_talk(passage, clause, end - 1)
    is_own = clause.voice is not Voice.SPEECH or passage.has("<grammar.self>|<grammar.now>", clause)
    is_polite_reply = len(passage.clauses) == 1 and start == 0 and passage.precedes("요", verb.end)  # 받아요.
    if verb.ending is Ending.PLAIN and not (orders_count or is_own or is_polite_reply):
        return Verdict.ADVICE
    return _with_verb(passage, clause, start, verb)


def is_question(passage: Passage, clause: Clause) -> bool:
    return "?" in clause.stop or bool(passage.precedes("<grammar.moods.question>", clause.end))


def ends_with(passage: Passage, clause: Clause, ending: Ending) -> bool:
    tail = max(clause.start, clause.end - 12)
    found = passage.lexicon[ending.phrase].finditer(passage.text, tail, clause.end)
    return any(match.end() == clause.end for match in found)


def has_other_object(passage: Passage, start: int) -> bool:
    """Whether the verb at `start` is about something off the table, as in "편지를 받는다"."""
    marked = passage.between("<grammar.argument>$$$", passage.head(start), start)
    if not marked or passage.between("<grammar.self>|<grammar.now>", marked.start(), start + 3):
        return False
    return not passage.precedes("<grammar.at_the_table>(들|)", marked.start() + 1)


def follows_a_noun(passage: Passage, start: int) -> bool:
    """Whether a noun with no particle stands before, as in "네온 토닉 두 잔" and "혈압 체크"."""
    if not passage.precedes("<syllable>_", start) or passage.precedes("<grammar.not_a_noun>_", start):
        return False
    return passage.text[max(0, start - 3) : start - 2] != passage.text[start - 2]  # 코코 and 피피 are names.


def is_dated(passage: Passage, time: str, start: int) -> bool:
    word = passage.between(f"<grammar.time.{time}>", passage.head(start), start)
    return bool(word and not passage.between("<grammar.now>", word.end(), start))


def _kind_of_talk(passage: Passage, clause: Clause, start: int) -> Verdict:
    if clause.voice is Voice.QUOTATION:
        return Verdict.REPORTED
    for verdict in (Verdict.NEGATED, Verdict.PAST, Verdict.CONDITION, Verdict.WISH, Verdict.REPORTED):
        if passage.between(f"<grammar.moods.{verdict}>", start, min(clause.end, start + REACH)):
            return verdict
    return Verdict.QUESTION if is_question(passage, clause) else Verdict.TALK


def _with_verb(passage: Passage, clause: Clause, start: int, verb: Verb) -> Verdict:
    if _asks(passage, clause, start, verb):
        return Verdict.QUESTION
    if objection := _setting(passage, clause, start) or _doer(passage, clause, start, verb):
        return objection
    if _is_history(passage, clause, start, verb):
        return Verdict.PAST
    if not clause.stop and passage.precedes("(다|라)고", verb.end):  # 걸겠다고 큰소리치던 사람
        return Verdict.TALK
    if verb.ending is Ending.NARRATION and not clause.stop:  # 던졌다 받는다
        return Verdict.TALK
    return _as_the_sentence_goes(passage, clause) if verb.ending is Ending.LINK else Verdict.COMMITS


def _without_verb(passage: Passage, clause: Clause, start: int, copula: Verbless) -> Verdict:
    if "?" in clause.stop and copula.end == clause.end:
        return Verdict.QUESTION
    if setting := _setting(passage, clause, start):
        return setting
    if _is_anothers(passage, start, start):
        return Verdict.SOMEONE_ELSE
    if is_dated(passage, "past", start):
        return Verdict.PAST
    if _is_a_description(passage, start, copula):
        return Verdict.TALK
    is_own = passage.between("<grammar.self>|<grammar.now>", passage.head(start), start)
    return Verdict.COMMITS if is_own or copula.end > copula.start else Verdict.NAMED


def _asks(passage: Passage, clause: Clause, start: int, verb: Verb) -> bool:
    if clause.voice is Voice.SPEECH and passage.between(
        "<grammar.rhetorical>", passage.head(start), verb.end
    ):
        return True
    # 걸게요? is still a promise, and 걸어 주시겠어요? a request.
    is_polite = verb.ending is Ending.REQUEST or passage.precedes("ㄹ(게|께)(요|용|여|)", verb.end)
    return "?" in clause.stop and verb.end == clause.end and not is_polite


def _setting(passage: Passage, clause: Clause, start: int) -> Verdict | None:
    """What the clauses around make of this one: a quotation, a supposition or a plan."""
    if clause.voice is Voice.QUOTATION:
        return Verdict.REPORTED
    after = passage.beside(clause, +1)
    if after and passage.follows("<talk.quotative>", after.start):
        return None if passage.follows("<talk.own_saying>", after.start) else Verdict.REPORTED
    if is_dated(passage, "later", start):
        return Verdict.LATER
    before = passage.rest_of_sentence(clause, -1)
    if passage.between("<grammar.supposing>", max((before or [clause])[-1].start, start - REACH), start):
        return Verdict.CONDITION
    if before and clause.voice is Voice.SPEECH and _is_open_condition(passage, before[0], clause):
        return Verdict.CONDITION
    return None


def _is_open_condition(passage: Passage, premise: Clause, clause: Clause) -> bool:
    if not passage.precedes("<grammar.if>", premise.end) or passage.has("<grammar.given>", premise):
        return False
    is_contrast = passage.precedes("이면|라면", premise.end) and passage.follows(
        "<grammar.self>", clause.start
    )
    return not is_contrast  # 그쪽이 두 잔이면 나는 네 잔


def _doer(passage: Passage, clause: Clause, start: int, verb: Verb) -> Verdict | None:
    may_be_a_guess = clause.voice is Voice.SPEECH and passage.precedes("<grammar.guess>", verb.end)
    if verb.ending is Ending.PROMISE and not may_be_a_guess:  # Nobody promises for another.
        return None
    if _is_anothers(passage, start, verb.end) or (may_be_a_guess and _foretells(passage, start, verb)):
        return Verdict.SOMEONE_ELSE
    if verb.ending is not Ending.REQUEST and passage.between(
        "<grammar.habit>", passage.head(start), verb.end
    ):
        return Verdict.TALK
    if verb.ending in (Ending.PLAIN, Ending.REQUEST, Ending.LINK) and not passage.has(
        "<grammar.self>", clause
    ):
        sentence = [clause, *passage.rest_of_sentence(clause, -1), *passage.rest_of_sentence(clause, +1)]
        if any(passage.has("<grammar.advising>", part) for part in sentence):
            return Verdict.ADVICE
    return None


def _is_anothers(passage: Passage, start: int, end: int) -> bool:
    other = passage.between("<grammar.someone_else>", passage.head(start), end + 3)
    return bool(other and other.end() <= end and not passage.between("<grammar.self>", other.end(), end))


def _foretells(passage: Passage, start: int, verb: Verb) -> bool:
    """As in "서리는 콜할 거야" and "이안이 올인하겠네". A character may say "미루는 콜하겠다" of herself."""
    is_future = passage.precedes("(거|꺼|것|겁)(<syllable>)*", verb.end)
    return bool(
        passage.precedes("<grammar.subject>", start) or (is_future and has_other_topic(passage, start))
    )


def has_other_topic(passage: Passage, start: int) -> bool:
    topic = passage.between("<grammar.last_topic>", passage.head(start), start)
    return bool(
        topic and not passage.between("<grammar.self>|<grammar.now>|<grammar.choice>", topic.start(), start)
    )


def _is_history(passage: Passage, clause: Clause, start: int, verb: Verb) -> bool:
    """A past tense is the move just made only if nothing dates it, goes on from it or gives it to another."""
    if verb.ending in (Ending.NARRATION, Ending.LINK, Ending.PLAIN) and is_dated(passage, "past", start):
        return True
    is_told = verb.ending is Ending.PERFECT or (
        verb.ending is Ending.NARRATION and clause.voice is Voice.SPEECH
    )
    if is_told and passage.between("<grammar.time.past>", max(0, start - 2 * REACH), verb.end + 2 * REACH):
        return True
    if verb.ending is not Ending.PERFECT:
        return False
    return bool(
        has_other_topic(passage, start)
        or passage.between("<grammar.moods.past>|<grammar.astonished>", verb.end, verb.end + 2 * REACH)
        or not passage.precedes("<grammar.perfect_verb>~", verb.end)
    )


def _is_a_description(passage: Passage, start: int, copula: Verbless) -> bool:
    """As in "남은 건 세 잔" and "내 고양이 이름은 맥스야"."""
    head = passage.head(start)
    fact = passage.between("<grammar.describes>", head, start)
    if fact and not passage.between("<grammar.self>|<grammar.now>", fact.end(), start):
        return True
    if passage.precedes("<grammar.subject>", start) and copula.end > copula.start:
        return has_other_topic(passage, start)
    return bool(passage.follows(" <grammar.describing_copula>", copula.start)) and has_other_topic(
        passage, start
    )


def _as_the_sentence_goes(passage: Passage, clause: Clause) -> Verdict:
    """A clause like "두 잔 걸고" has no tense or mood of its own, and takes those of the sentence's last."""
    if clause.ends_sentence and clause.voice is Voice.SPEECH and passage.precedes("서", clause.end):
        return Verdict.TALK
    for later in passage.rest_of_sentence(clause, +1):
        if passage.precedes("<grammar.endings.link>", later.end) and not later.ends_sentence:
            continue
        if any(ends_with(passage, later, ending) for ending in (Ending.PROMISE, Ending.REQUEST)):
            break
        verdict = _kind_of_talk(passage, later, later.start)
        if clause.voice is Voice.STAGE or passage.precedes("ㅆ다|ㄴ다", later.end):
            return verdict if verdict in (Verdict.WISH, Verdict.CONDITION) else Verdict.COMMITS
        if verdict is not Verdict.TALK or passage.has("<grammar.remark>|<grammar.time.past>", later):
            return verdict
        break
    return Verdict.COMMITS
