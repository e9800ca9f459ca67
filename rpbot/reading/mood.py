"""Whether the writer, by these words, does the thing here and now.

Only known forms commit: the move alone, the move with a copula, or a known verb with an ending that
promises, states or requests. All else is talk, and the other verdicts only say which kind.
"""

from dataclasses import dataclass
from enum import StrEnum

from rpbot.reading.passage import Clause, Passage
from rpbot.reading.segments import Voice

_REACH = 60  # How far from a mention its subject or its verb may stand.


class Verdict(StrEnum):
    COMMITS = "commits"
    NAMED = "named"  # Said with no verb: "두 잔." It commits, unless something firmer follows.
    ADDRESS = "address"
    ADVICE = "advice"
    CONDITION = "condition"
    DRINK = "drink"
    LATER = "later"
    NEGATED = "negated"
    PAST = "past"
    QUESTION = "question"
    REPORTED = "reported"
    SOMEONE_ELSE = "someone_else"
    TALK = "talk"
    WISH = "wish"
    WITHDRAWN = "withdrawn"

    @property
    def acts(self) -> bool:
        return self in (Verdict.COMMITS, Verdict.NAMED)


class Ending(StrEnum):
    """Each is a list under `endings` in rules/words/grammar.yaml, tried in this order."""

    REQUEST = "request"
    PROMISE = "promise"
    STATEMENT = "statement"
    NARRATION = "narration"
    LINK = "link"
    PLAIN = "plain"  # 걸어: a statement or a command.
    PERFECT = "perfect"


@dataclass(frozen=True, slots=True)
class Frame:
    """How one kind of noun is acted on. Each field is a phrase."""

    near_verbs: str  # Light verbs, which must follow at once: 콜 할게.
    far_verbs: str  # Verbs that tell by themselves, at any distance: 두 잔을 테이블 가운데로 민다.
    particles: str = "<grammar.object_particle>"
    fillers: str = "<grammar.filler>"
    stands_alone: bool = True
    any_verb: bool = True  # Verbs in no list count too, where the grammar leaves little doubt.
    is_object: bool = True  # It can be such a verb's object, as chips can and a person cannot.
    telling_particles: str = "<grammar.means>"  # After these, any promise or request will do.
    orders_count: bool = False  # A command can only be meant for the dealer, and is no advice.


def judge_noun(passage: Passage, start: int, end: int, frame: Frame) -> Verdict:
    clause = passage.clause_at(start)
    marked = _past(passage, f"( {frame.particles})*", end)
    lead = _past(passage, f"( ({frame.fillers}))* ", marked)
    for at in (lead, _past(passage, " ", marked)):
        verb = passage.follows(f"{frame.near_verbs}|{frame.far_verbs}", at)
        if verb and (ending := ending_at(passage, verb.end(), orders_count=frame.orders_count)):
            return _with_verb(passage, clause, start, *ending)
    if frame.any_verb and (ending := _unlisted_verb(passage, marked, lead, frame)):
        return _with_verb(passage, clause, start, *ending)
    if frame.stands_alone:
        for at in (end, marked, lead):
            if not passage.precedes("<grammar.open_particle> ", at) or at == end:
                copula = passage.follows("(!_다_) <grammar.copula>$(! <grammar.unsays>)", at)
                if copula or passage.follows("( <grammar.trailer>)* $$", at):
                    return _without_verb(passage, clause, start, copula.end() if copula else clause.end, at)
    if marked > end or passage.follows("$", end):
        for verb in passage.lexicon[frame.far_verbs].finditer(
            passage.text, marked, min(clause.end, end + _REACH)
        ):
            if passage.between("<grammar.blocks>", marked, verb.start()):
                break
            if ending := ending_at(passage, verb.end(), orders_count=frame.orders_count):
                return _with_verb(passage, clause, start, *ending)
    runs_on = frame.stands_alone and passage.follows("(으로|로|만|)_<grammar.fresh_start>", end)
    talk = kind_of_talk(passage, clause, end)
    if runs_on and talk is Verdict.TALK and not passage.has("<grammar.remark>", clause):
        return _without_verb(passage, clause, start, end, end)
    return talk


def _unlisted_verb(passage: Passage, marked: int, at: int, frame: Frame) -> tuple[Ending, int] | None:
    is_means = passage.precedes(frame.telling_particles, marked)
    if not is_means and (not frame.is_object or passage.precedes("(은|는|나|도)", marked)):
        return None
    if verb := passage.follows("<grammar.carrying_out>", at):
        ending = ending_at(passage, verb.end(), orders_count=False)
        if ending and ending[0] in (Ending.PROMISE, Ending.REQUEST, Ending.STATEMENT):
            return ending
    if is_means and (verb := passage.follows("<grammar.by_means>", at)):
        for stem_end in range(verb.end(), at, -1):
            ending = ending_at(passage, stem_end, orders_count=False)
            is_stated = (
                ending
                and passage.precedes("ㄴ다|ㅂ니다", ending[1])
                and passage.precedes("<grammar.means>", marked)
            )
            if ending and (is_stated or ending[0] in (Ending.PROMISE, Ending.REQUEST)):
                return ending
    if passage.precedes("<grammar.means>", marked) and (thing := passage.follows("<grammar.an_object>", at)):
        ending = _unlisted_verb(passage, marked, thing.end(), frame)
        return ending if ending and ending[0] is Ending.PROMISE else None
    return None


def judge_verb(passage: Passage, start: int, end: int, *, orders_count: bool = False) -> Verdict:
    """For a move that is itself a verb. `orders_count` where a command can only be meant for the dealer."""
    clause = passage.clause_at(start)
    if passage.precedes("<grammar.not> ", start):
        return Verdict.NEGATED
    ending = ending_at(passage, end, orders_count=orders_count)
    if not ending:
        return kind_of_talk(passage, clause, end - 1)
    is_own = clause.voice is not Voice.SPEECH or passage.has("<grammar.self>|<grammar.now>", clause)
    if ending[0] is Ending.PLAIN and not (orders_count or is_own):
        return Verdict.ADVICE
    return _with_verb(passage, clause, start, *ending)


def has_other_object(passage: Passage, start: int) -> bool:
    """ "편지를 받는다" and "눈이 빠지겠소" are no moves."""
    marked = passage.between(
        "(<syllable>(을|를|이|가|으로|_좀|_다)|^_(너|니|넌|누구나))_(<syllable>(<syllable>)*_|)$$$",
        passage.clause_at(start).start,
        start,
    )
    if not marked or passage.between("<grammar.self>|<grammar.now>", marked.start(), start + 3):
        return False
    return not passage.precedes("<grammar.at_the_table>(들|)", marked.start() + 1)


def ending_at(passage: Passage, stem_end: int, *, orders_count: bool) -> tuple[Ending, int] | None:
    """The committing ending after a verb stem and its auxiliaries, and where it stops."""
    stems = [stem_end]
    while len(stems) < 4 and (auxiliary := passage.follows("<grammar.auxiliary>", stems[-1])):
        stems.append(auxiliary.end())
    for ending in Ending:
        for at in reversed(stems):
            if ending not in (Ending.NARRATION, Ending.PERFECT) and passage.precedes(
                "<grammar.past_stem>", at
            ):
                continue
            if found := passage.follows(f"<grammar.endings.{ending}>(<grammar.tic>|)$", at):
                if ending is Ending.PLAIN and not passage.follows("( <grammar.trailer>)* $$", found.end()):
                    continue
                if not passage.follows(" <grammar.unsays>", found.end()):
                    return ending, found.end()
    for at in reversed(stems) if orders_count else ():
        if found := passage.follows("<grammar.polite_command>(<grammar.tic>|)$$", at):
            return Ending.PLAIN, found.end()
    return None


def kind_of_talk(passage: Passage, clause: Clause, start: int) -> Verdict:
    if clause.voice is Voice.QUOTATION:
        return Verdict.REPORTED
    for verdict in (Verdict.NEGATED, Verdict.PAST, Verdict.CONDITION, Verdict.WISH, Verdict.REPORTED):
        if passage.between(f"<grammar.moods.{verdict}>", start, min(clause.end, start + _REACH)):
            return verdict
    return Verdict.QUESTION if is_question(passage, clause) else Verdict.TALK


def is_question(passage: Passage, clause: Clause) -> bool:
    return "?" in clause.stop or bool(passage.precedes("<grammar.moods.question>", clause.end))


def _past(passage: Passage, phrase: str, position: int) -> int:
    found = passage.follows(phrase, position)
    return found.end() if found else position


def _with_verb(passage: Passage, clause: Clause, start: int, ending: Ending, end: int) -> Verdict:
    head = max(clause.start, start - _REACH)
    if "?" in clause.stop and end == clause.end and not _only_sounds_unsure(passage, ending, end):
        return Verdict.QUESTION
    if setting := _setting(passage, clause, start):
        return setting
    if ending is not Ending.PROMISE and (subject := _subject(passage, clause, start, end, ending)):
        return subject
    if ending in (Ending.NARRATION, Ending.LINK, Ending.PLAIN) and _is_dated(passage, "past", clause, start):
        return Verdict.PAST
    if clause.voice is Voice.SPEECH and passage.between("<grammar.rhetorical>", head, end):
        return Verdict.QUESTION
    is_told = ending is Ending.PERFECT or (ending is Ending.NARRATION and clause.voice is Voice.SPEECH)
    if is_told and _is_history(passage, clause, end, ending):
        return Verdict.PAST
    if ending is Ending.NARRATION and not clause.stop:  # 던졌다 받는다
        return Verdict.TALK
    if ending is Ending.LINK:
        return _as_the_sentence_goes(passage, clause)
    return Verdict.COMMITS


def _is_history(passage: Passage, clause: Clause, end: int, ending: Ending) -> bool:
    """A past tense is the move just made only if nothing dates it, goes on from it or gives it to another."""
    if passage.between("<grammar.time.past>", max(0, end - 120), end + 120):
        return True
    if ending is Ending.NARRATION:
        return False
    subject = passage.has("<grammar.last_topic>", clause)
    is_anothers = subject and not passage.follows("<grammar.self>", subject.start())
    is_followed = passage.between("<grammar.moods.past>|<grammar.astonished>", end, end + 120)
    return bool(is_anothers or is_followed or not passage.precedes("<grammar.perfect_verb>~", end))


def _only_sounds_unsure(passage: Passage, ending: Ending, end: int) -> bool:
    """ "걸게요?" is still a promise, and "걸어 주시겠어요?" a request."""
    return ending is Ending.REQUEST or bool(passage.precedes("ㄹ(게|께)(요|용|여|)", end))


def _without_verb(passage: Passage, clause: Clause, start: int, end: int, noun_end: int) -> Verdict:
    head = max(clause.start, start - _REACH)
    if "?" in clause.stop and end == clause.end:
        return Verdict.QUESTION
    if setting := _setting(passage, clause, start) or _subject(passage, clause, start, start, None):
        return setting
    if _is_dated(passage, "past", clause, start):
        return Verdict.PAST
    fact = passage.between("<grammar.describes>", head, start)
    if fact and not passage.between("<grammar.self>|<grammar.now>", fact.end(), start):
        return Verdict.TALK
    describes = passage.follows(" <grammar.describing_copula>", noun_end)
    topic = passage.between("<grammar.last_topic>", head, start)
    if (
        describes
        and topic
        and not passage.between("<grammar.self>|<grammar.now>|<grammar.choice>", topic.start(), start)
    ):
        return Verdict.TALK
    is_marked = passage.text[noun_end:end].strip() or passage.between(
        "<grammar.self>|<grammar.now>", head, start
    )
    return Verdict.COMMITS if is_marked else Verdict.NAMED


def _setting(passage: Passage, clause: Clause, start: int) -> Verdict | None:
    """What the clauses around make of this one: a quotation, a supposition or a plan."""
    after = passage.beside(clause, +1)
    if clause.voice is Voice.QUOTATION:
        return Verdict.REPORTED
    if after and passage.follows("<talk.quotative>", after.start):
        return None if passage.follows("<talk.own_saying>", after.start) else Verdict.REPORTED
    if _is_dated(passage, "later", clause, start):
        return Verdict.LATER
    before = passage.rest_of_sentence(clause, -1)
    if passage.between("<grammar.supposing>", max((before or [clause])[-1].start, start - _REACH), start):
        return Verdict.CONDITION
    if before and clause.voice is Voice.SPEECH and passage.precedes("<grammar.if>", before[0].end):
        is_contrast = passage.precedes("이면|라면", before[0].end) and passage.follows(
            "<grammar.self>", clause.start
        )
        return None if is_contrast or passage.has("<grammar.given>", before[0]) else Verdict.CONDITION
    return None


def _is_dated(passage: Passage, time: str, clause: Clause, start: int) -> bool:
    word = passage.between(f"<grammar.time.{time}>", max(clause.start, start - _REACH), start)
    return bool(word and not passage.between("<grammar.now>", word.end(), start))


def _subject(passage: Passage, clause: Clause, start: int, end: int, ending: Ending | None) -> Verdict | None:
    head = max(clause.start, start - _REACH)
    other = passage.between("<grammar.someone_else>", head, end)
    if other and not passage.between("<grammar.self>", other.end(), end):
        return Verdict.SOMEONE_ELSE
    if ending is not None and ending is not Ending.REQUEST and passage.between("<grammar.habit>", head, end):
        return Verdict.TALK
    if ending in (Ending.PLAIN, Ending.REQUEST) and not passage.has("<grammar.self>", clause):
        sentence = [clause, *passage.rest_of_sentence(clause, -1), *passage.rest_of_sentence(clause, +1)]
        if any(passage.has("<grammar.advising>", part) for part in sentence):
            return Verdict.ADVICE
    return None


def _as_the_sentence_goes(passage: Passage, clause: Clause) -> Verdict:
    """ "두 잔 걸고" has no tense or mood of its own, and takes those of the clause that ends it."""
    for later in passage.rest_of_sentence(clause, +1):
        if passage.precedes("<grammar.endings.link>", later.end) and not later.ends_sentence:
            continue
        if passage.precedes("<grammar.endings.promise>|<grammar.endings.request>", later.end):
            break
        verdict = kind_of_talk(passage, later, later.start)
        if clause.voice is Voice.STAGE or passage.precedes("ㅆ다|ㄴ다", later.end):
            return verdict if verdict in (Verdict.WISH, Verdict.CONDITION) else Verdict.COMMITS
        if verdict is not Verdict.TALK or passage.has("<grammar.remark>", later):
            return verdict
        break
    return Verdict.COMMITS
