"""The order of play that a host gives: a list of names, or a change to the last hand's."""

from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import accumulate, groupby

from rpbot.model.readings import Company, Mention
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.lineups import (
    Lineup,
    is_accounted_for,
    is_dismissed,
    items_of,
    lineups,
    outline,
    sentences,
    written,
)
from rpbot.reading.names import Kind, Token, Tokenizer
from rpbot.reading.seating import seated
from rpbot.reading.spoken import spoken_words

_CHANGES = ("without", "swapped", "reversed", "same", "starting")


class Weight(IntEnum):
    """What it takes for the words to count as being about the order."""

    NONE = 0
    BESIDE_OPENING = 1  # The rest of the message must ask for a hand.
    WHEN_ASKED = 2
    CLEAR = 3
    CUED = 4  # It is called an order: 순서는…


@dataclass(frozen=True, slots=True)
class Order:
    seats: tuple[Mention, ...] = ()  # With a weight and no seats, the dealer must ask.
    weight: Weight = Weight.NONE
    is_change: bool = False  # It may change who plays, which no draw would settle.
    is_broached: bool = False  # It may be meant as an order, however little of it is understood.


@dataclass(frozen=True, slots=True)
class _Change:
    kind: str
    names: list[Token]


def read_order(text: str, company: Company, tokenizer: Tokenizer, lexicon: Lexicon) -> Order:
    words, is_whole = spoken_words(text, company, tokenizer, lexicon)
    changes: list[_Change] = []
    rest: list[list[Token]] = []
    for sentence in sentences(words, lexicon):
        found, others = _take_changes(sentence, lexicon, has_played=bool(company.last_order))
        changes += found
        rest.append(others)
    order = _given(rest, changes, company, lexicon)
    listed = {who for seat in order.seats for who in seat.candidates}
    if order.seats and not (
        is_whole and all(is_accounted_for(sentence, listed, company.speaker, lexicon) for sentence in rest)
    ):
        order = Order((), order.weight, is_change=True)
    return replace(order, is_broached=_is_broached(words, company.speaker, lexicon))


def _is_broached(words: list[Token], speaker: int, lexicon: Lexicon) -> bool:
    """Several players with a word of place, or the host in a row of three."""
    if len({token.people for token in words if token.people}) < 2:
        return False
    uncut = (token for token in words if token.kind is not Kind.COMMA)
    rows = (_who(list(row)) for _, row in groupby(uncut, key=lambda token: token.kind))
    return (
        any(token.kind in (Kind.STEP, Kind.CUE) for token in words)
        or bool(lexicon["<order.sequence>"].search(written(words)))
        or any(len(row) > 2 and (speaker,) in row for row in rows)
    )


def _given(rest: list[list[Token]], changes: list[_Change], company: Company, lexicon: Lexicon) -> Order:
    is_plain = not any(token.is_talk for sentence in rest for token in sentence)
    order = _listed(rest, company, lexicon, is_changed=bool(changes))
    hints = {kind for kind in ("joining", "unsettled") for s in rest if _hints_at(kind, s, lexicon)}
    is_everyday = any(
        lexicon["<order.everyday>"].match(word.text) for s in rest for word in s if not word.people
    )
    if order.weight is Weight.CLEAR and (is_everyday or not is_plain):  # 나, 도윤, 세라. 우리는 친구야.
        order = Order(order.seats, Weight.WHEN_ASKED)
    if order.weight is Weight.WHEN_ASKED and _only_calls(order, rest, company):
        order = Order()
    if company.last_order and any(_is_singled_out(token, company) for sentence in rest for token in sentence):
        hints.add("unsettled")
    if order.seats:
        is_changed = "joining" in hints or _contradicts(changes, order)
        return Order((), order.weight, is_change=True) if is_changed else order
    weight = max(order.weight, Weight.BESIDE_OPENING if changes or hints else Weight.NONE)
    if changes and is_plain:
        weight = max(weight, Weight.CLEAR if company.last_order else Weight.WHEN_ASKED)
    is_change = bool(changes or hints or company.last_order)
    if not changes or hints or order.weight:
        return Order((), weight, is_change)
    changed = _changed(list(company.last_order), changes)
    names = (next(iter(company.names.get(who, ())), "") for who in changed)
    return Order(
        tuple(Mention(name, (who,)) for name, who in zip(names, changed, strict=True)), weight, is_change
    )


def _only_calls(order: Order, said: list[list[Token]], company: Company) -> bool:
    """As "도윤, 세라, 가온. 만나서 반가워." does: the names of others, and then talk."""
    tokens = [token for sentence in said for token in sentence]
    if not order.seats or any(company.speaker in seat.candidates for seat in order.seats):
        return False
    is_marked = any(token.kind in (Kind.CUE, Kind.STEP) for token in tokens)
    return not is_marked and any(token.is_talk for token in tokens)


def _take_changes(
    sentence: list[Token], lexicon: Lexicon, *, has_played: bool
) -> tuple[list[_Change], list[Token]]:
    """The changes that a sentence asks for, and the sentence with a stop in the place of each."""
    changes = []
    for kind in _CHANGES:
        words = outline(sentence)
        text = "".join(words)
        found = lexicon[f"^_<order.changes.{kind}>_"].search(text)
        if not found or lexicon["<order.change_undone>"].match(text, found.end()):
            continue
        starts = list(accumulate(map(len, words), initial=0))
        inside = [at for at, start in enumerate(starts) if found.start() <= start < found.end()]
        before, after = sentence[: inside[0]], sentence[inside[-1] + 1 :]
        if kind == "starting" and (not has_played or any(token.candidates for token in (*before, *after))):
            continue  # 저부터 도윤, 세라
        changes.append(_Change(kind, [sentence[at] for at in inside if sentence[at].candidates]))
        sentence = [*before, Token(Kind.STOP, kind), *after]
    return changes, sentence


def _hints_at(kind: str, sentence: list[Token], lexicon: Lexicon) -> bool:
    return bool(lexicon[f"<order.{kind}>"].search("".join(outline(sentence))))


def _is_singled_out(token: Token, company: Company) -> bool:
    """A newcomer, or the 세라 of "세라는 패스", may be changing who plays."""
    if not token.candidates or company.speaker in token.candidates:
        return False
    return token.is_topic or not set(token.candidates) & set(company.last_order)


def _contradicts(changes: list[_Change], order: Order) -> bool:
    """Beside a list, it is safe only to leave out someone who is not on it, or to start with its first."""
    listed = [seat.candidates for seat in order.seats]
    for change in changes:
        named = [name.candidates for name in change.names]
        is_idle = change.kind == "without" and not set(named) & set(listed)
        if not (is_idle or change.kind == "same" or (change.kind == "starting" and named == listed[:1])):
            return True
    return False


def _changed(order: list[int], changes: list[_Change]) -> list[int]:
    """Empty when a change names someone who did not play."""
    for change in sorted(changes, key=lambda change: _CHANGES.index(change.kind)):
        fits = [[who for who in name.candidates if who in order] for name in change.names]
        if any(len(fit) != 1 for fit in fits):
            return []
        places = [order.index(who) for (who,) in fits]
        match change.kind, places:
            case "without", _:
                order = [who for at, who in enumerate(order) if at not in places]
            case "swapped", [one, other]:
                order[one], order[other] = order[other], order[one]
            case "reversed", _:
                order.reverse()
            case "starting", [first]:
                order = order[first:] + order[:first]
    return order


def _listed(said: list[list[Token]], company: Company, lexicon: Lexicon, *, is_changed: bool) -> Order:
    everyone = [lineup for sentence in said for lineup in lineups(sentence)]
    weighed = [(lineup, _weight(lineup, company.speaker, lexicon)) for lineup in everyone]
    weight = max((weight for _, weight in weighed), default=Weight.NONE)
    lists = [lineup for lineup, weight in weighed if weight]
    if not lists:  # The 도윤 of "도윤, 세라 빼고" is either called or left out too.
        is_adrift = is_changed and any(lineup.tokens[-1].kind is Kind.COMMA for lineup in everyone)
        return Order((), Weight.BESIDE_OPENING if is_adrift else Weight.NONE)
    lists = [lineup for lineup in lists if not is_dismissed(lineup, lexicon)]
    if len(lists) > 1 and _replaces(lists[-1], lists[:-1], said, lexicon):
        lists = lists[-1:]
    seats = _joined(lists, lexicon) or _from_party(lists, lexicon)
    if not seats or not _is_everyone(seats, lists, everyone, company, lexicon):
        return Order((), weight)
    is_told_in_steps = len(lists) > 1 and weight > Weight.BESIDE_OPENING
    mentions = tuple(Mention(seat.text, seat.candidates) for seat in seats)
    return Order(mentions, max(weight, Weight.CLEAR) if is_told_in_steps else weight)


def _who(tokens: list[Token]) -> set[tuple[int, ...]]:
    return {token.candidates for token in tokens if token.candidates}


def _weight(lineup: Lineup, speaker: int, lexicon: Lexicon) -> Weight:
    is_several, has_speaker = len(lineup.known) > 1, (speaker,) in _who(lineup.tokens)
    is_marked = lineup.is_cued or lineup.has_steps or lineup.known[-1].suffix.startswith(("만", "이만"))
    has_strangers = any(token.kind is Kind.UNKNOWN for token in lineup.tokens)
    items = items_of(lineup, lexicon)
    if not (is_marked or is_several):
        is_begun = has_speaker and has_strangers and lineup.is_whole_sentence  # 저, 철수
        return Weight.WHEN_ASKED if is_begun and lineup.tokens[1].kind is Kind.COMMA else Weight.NONE
    if not is_marked and not has_speaker:  # Others' names alone may only call them.
        if has_strangers or lineup.runs_into_talk or (not lineup.before and not lineup.is_whole_sentence):
            return Weight.NONE
        return Weight.WHEN_ASKED if lineup.is_whole_sentence else Weight.BESIDE_OPENING
    if is_dismissed(lineup, lexicon):
        return Weight.BESIDE_OPENING
    if items is None and (has_strangers or lineup.runs_into_talk):
        if lineup.is_headed and is_several:
            return Weight.WHEN_ASKED
        commas = sum(token.kind is Kind.COMMA for token in lineup.tokens)
        if not is_marked and any(name.is_topic for name in lineup.known):  # 세라는 마티니, 나는 샴페인
            return Weight.NONE
        if commas > 1 and not lineup.runs_into_talk:
            return Weight.WHEN_ASKED
        return Weight.BESIDE_OPENING if is_marked or commas > 1 else Weight.NONE
    is_of_something_else = [token.kind for token in lineup.before[-1:]] == [Kind.UNKNOWN]  # 발표 순서는
    if is_of_something_else or (lineup.runs_into_talk and not lineup.is_headed):
        return Weight.WHEN_ASKED if lineup.is_cued and is_several else Weight.BESIDE_OPENING
    is_own_list = (
        has_speaker and bool(items) and all(token.kind in (Kind.SEAT, Kind.COMMA) for token in lineup.tokens)
    )
    is_bare = is_own_list and lineup.is_whole_sentence and not any(name.suffix for name in lineup.known[:-1])
    if lineup.is_headed or (is_several and lineup.is_cued):
        return Weight.CUED
    return Weight.CLEAR if is_several and (lineup.has_steps or is_bare) else Weight.WHEN_ASKED


def _replaces(final: Lineup, earlier: list[Lineup], said: list[list[Token]], lexicon: Lexicon) -> bool:
    """As in "저, 도윤. 아니, 도윤, 저"."""
    is_corrected = any(lexicon["<order.correcting>"].search(written(sentence)) for sentence in said)
    has_all = all(_who(lineup.tokens) <= _who(final.tokens) for lineup in earlier)
    return len(final.known) > 1 and (is_corrected + has_all + final.is_cued >= 2)


def _joined(lists: list[Lineup], lexicon: Lexicon) -> list[Token] | None:
    """Several stretches make one order when they name different people and say where these go."""
    if sum(not lineup.has_steps for lineup in lists) > 1:
        return None
    items = []
    for lineup in lists:
        if (found := items_of(lineup, lexicon)) is None:
            return None
        items += found
    seats = seated(items, lexicon)
    return seats if seats and (len(lists) == 1 or len(_who(seats)) == len(seats)) else None


def _from_party(lists: list[Lineup], lexicon: Lexicon) -> list[Token] | None:
    """Who plays, and then who of the two begins: "저랑 세라요. 제가 먼저"."""
    if len(lists) != 2 or lists[0].has_steps or items_of(lists[0], lexicon) is None:
        return None
    party = [token for token in lists[0].tokens if token.is_name]
    placed = _joined(lists[1:], lexicon) or []
    others = [name for name in party if name.candidates not in _who(placed)]
    is_pair = len(party) == 2 and party[0].suffix.endswith(("랑", "와", "과", "하고"))
    words = [token.text for token in lists[1].tokens if token.kind is Kind.STEP]
    begins = len(words) == 1 and lexicon["<order.first>"].fullmatch(words[0])
    return [*placed, *others] if is_pair and begins and len(placed) == len(others) == 1 else None


def _is_everyone(
    seats: list[Token], lists: list[Lineup], everyone: list[Lineup], company: Company, lexicon: Lexicon
) -> bool:
    """Whether nobody whom the host may have meant is left out."""
    final, listed = lists[-1], _who(seats)
    is_placed = any(lexicon["<order.placing>"].search(written(lineup.tokens)) for lineup in lists)
    if len(seats) == 1:
        is_alone = not (_who(final.after) or seats[0].is_subject or seats[0].text in ("내", "제"))
        return final.is_headed and is_alone and not final.has_steps
    if is_placed and not {company.speaker, *company.last_order} <= {who for fits in listed for who in fits}:
        return False  # 도윤 먼저, 저는 마지막
    beside = [] if final.is_cued and not final.is_headed else final.after
    if not final.is_cued:
        beside = [*beside, *(token for token in final.before if token.kind is Kind.SEAT and not token.suffix)]
    alone = [token for lineup in everyone if lineup.is_whole_sentence for token in lineup.tokens]
    is_replaced = any(lineup.is_cued and lineup not in lists for lineup in everyone)
    return is_replaced or _who([*beside, *alone]) <= listed
