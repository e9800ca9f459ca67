"""The order of play that a host gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from rpbot.model.readings import Company, Mention
from rpbot.reading import spelling
from rpbot.reading.lexicon import Lexicon
from rpbot.reading.names import Kind, Token, Tokenizer
from rpbot.reading.segments import Voice, segments

_UNKNOWN_NAME_WORDS = 2


@dataclass(frozen=True, slots=True)
class Order:
    seats: tuple[Mention, ...] = ()
    is_clear: bool = False  # It can only be an order of play, even with no game named.


def read_order(text: str, company: Company, lexicon: Lexicon) -> Order:
    numbered = re.sub(r"\(?([0-9]{1,2})\)", r" \1. ", spelling.unify(text))  # Or (1) would be 지문.
    spoken = "\n".join(
        part for voice, part in segments(numbered, lexicon) if voice in (Voice.SPEECH, Voice.TAG)
    )
    runs = _runs(list(Tokenizer(company, lexicon).tokens(spoken)))
    orders = [order for run, after in runs if (order := _order(run, after, company.speaker, lexicon)).seats]
    return max(reversed(orders), key=lambda order: (order.is_clear, len(order.seats) > 1), default=Order())


def _runs(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """Stretches of names and what joins them, each with its last word and all from that word on."""
    run: list[Token] = []
    for at, token in enumerate(tokens):
        ahead = [later.kind for later in tokens[at + 1 : at + 6] if later.kind is not Kind.COMMA]
        if token.kind is Kind.CUE and not token.text.endswith(("로", "순")) and Kind.SEAT in ahead:
            yield run, []
            run = []
        run.append(token)
        goes_on = token.text == "." and ahead[:1] == [Kind.STEP]  # 도윤 먼저. 그다음 저.
        if token.kind in (Kind.STOP, Kind.TALK) and not goes_on:
            yield run, tokens[at:]
            run = []
    yield run, []


def _order(run: list[Token], after: list[Token], speaker: int, lexicon: Lexicon) -> Order:
    kinds = {token.kind for token in run}
    # A lone 순 is a cue only after names: in 죽을 순 없지 it is 수는.
    is_cued = any(token.kind is Kind.CUE and (token.text != "순" or Kind.SEAT in kinds) for token in run)
    items = [_with_whole_names(item) for item in _items(run)]
    if not items or lexicon["<order.dismissed>"].search(run[-1].text + run[-1].suffix):
        return Order()
    if is_cued and run[-1].kind is Kind.TALK and not any(token.kind is Kind.SEAT for token in items[-1]):
        items.pop()  # 순서는 저, 도윤, 다들 잘 부탁해
    elif not is_cued and not _is_a_list(items, after):
        return Order()
    seats = _arranged(items, lexicon)
    known = [seat for seat in seats if seat.candidates]
    if not known or (len(seats) < 2 and not is_cued):
        return Order()
    has_speaker = any(seat.candidates == (speaker,) for seat in known)
    if not (is_cued or has_speaker or len(known) > 1):  # 그만해, 노아
        return Order()
    is_own_list = has_speaker and kinds <= {Kind.SEAT, Kind.COMMA}
    is_clear = is_cued or (len(known) > 1 and (is_own_list or Kind.STEP in kinds))
    return Order(tuple(Mention(seat.text, seat.candidates) for seat in seats), is_clear)


def _items(run: list[Token]) -> Iterator[list[Token]]:
    item: list[Token] = []
    for token in (*run, Token(Kind.COMMA, ",")):
        is_sign = token.kind is Kind.STEP and not token.text[0].isalpha()
        if token.kind is not Kind.COMMA and not is_sign:
            item.append(token)
        elif item:
            yield item
            item = []


def _with_whole_names(item: list[Token]) -> list[Token]:
    """Unknown words side by side are one name."""
    joined: list[Token] = []
    for token in item:
        if joined and token.kind is joined[-1].kind is Kind.UNKNOWN and not joined[-1].suffix:
            token = replace(token, text=f"{joined.pop().text} {token.text}")
        joined.append(token)
    return joined


def _is_a_list(items: list[list[Token]], after: list[Token]) -> bool:
    """With no 순서는 to go by, an unknown name must stand alone, and no talk may follow in the sentence."""
    rest = takewhile(lambda token: token.kind is not Kind.STOP or token.text[0].isalnum(), after)
    if any(token.kind in (Kind.TALK, Kind.UNKNOWN) for token in rest):
        return False
    for item in items:
        words = [token for token in item if token.kind in (Kind.SEAT, Kind.UNKNOWN, Kind.TALK)]
        is_name = len(words) == 1 and len(words[0].text.split()) <= _UNKNOWN_NAME_WORDS
        if any(word.kind is Kind.TALK or (word.kind is Kind.UNKNOWN and not is_name) for word in words):
            return False
    return True


def _has_topic(item: list[Token]) -> bool:
    return any(
        (token.text + token.suffix).endswith(("은", "는", "전", "난")) for token in item if token.candidates
    )


def _arranged(items: list[list[Token]], lexicon: Lexicon) -> list[Token]:
    first: list[Token] = []
    middle: list[Token] = []
    last: list[Token] = []
    for item in items:
        named = [token for token in item if token.kind in (Kind.SEAT, Kind.UNKNOWN)]
        steps = " ".join(token.text for token in item if token.kind is Kind.STEP)
        is_relative = len(named) == 2 and lexicon["<order.after>"].search(steps)
        if len(named) == 1 and lexicon["<order.last>"].search(steps):
            last += named
        elif len(named) == 1 and lexicon["<order.first>"].search(steps):
            first += named
        elif is_relative and _has_topic(named[:1]) and item[item.index(named[0]) + 1] == named[1]:
            middle += [seat for seat in reversed(named) if seat not in first + middle]  # 저는 도윤 다음
        elif is_relative and (first + middle)[-1:] == named[:1]:
            middle += named[1:]  # 도윤 다음 가온, 가온 다음 저
        else:
            middle += named
    return [*first, *middle, *last]
