"""Finds the stretches of a host's message that list players."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from rpbot.reading.lexicon import PLAYER, Lexicon
from rpbot.reading.names import Kind, Token
from rpbot.reading.seating import Item


@dataclass(frozen=True, slots=True)
class Lineup:
    tokens: list[Token]
    before: list[Token]  # The rest of its sentence.
    after: list[Token]

    @property
    def known(self) -> list[Token]:
        return [token for token in self.tokens if token.candidates]

    @property
    def is_headed(self) -> bool:
        return self.tokens[0].kind is Kind.CUE

    @property
    def is_cued(self) -> bool:
        return any(token.kind is Kind.CUE or "순" in token.suffix for token in self.tokens)

    @property
    def has_steps(self) -> bool:
        return any(
            (token.kind is Kind.STEP and token.text != "그리고") or "부터" in token.suffix
            for token in self.tokens
        )

    @property
    def runs_into_talk(self) -> bool:
        return any(token.is_talk for token in self.after)

    @property
    def is_whole_sentence(self) -> bool:
        return not any(token.text[0].isalnum() for token in (*self.before, *self.after))


def sentences(tokens: list[Token], lexicon: Lexicon) -> Iterator[list[Token]]:
    start, tokens = 0, _with_roll_calls_joined(tokens)
    for at, token in enumerate(tokens, start=1):
        is_before_aside = any(
            word.is_talk and not word.text.startswith(("라", "하", "했")) for word in tokens[at : at + 1]
        )
        is_final = is_before_aside and lexicon["<order.final>"].search(token.text)
        is_stop = token.kind is Kind.STOP and (is_final or not token.text[0].isalnum())
        if at == len(tokens) or is_stop or (token.text == "\n" and _is_a_line_of_talk(tokens[at:])):
            yield tokens[start:at]
            start = at


def _with_roll_calls_joined(tokens: list[Token]) -> list[Token]:
    """The stops of "나. 도윤. 세라." are commas."""
    shape = "".join("n" if token.candidates else "." if token.text[0] in ".!" else "w" for token in tokens)
    calls = re.finditer(r"(?<![^.])n(\.n)+(?![^.])", shape)
    inside = {at for call in calls for at in range(call.start() + 1, call.end(), 2)}
    return [Token(Kind.COMMA, ",") if at in inside else token for at, token in enumerate(tokens)]


def _is_a_line_of_talk(rest: list[Token]) -> bool:
    line = list(takewhile(lambda token: token.text != "\n", rest))
    return any(token.kind is Kind.TALK for token in line) and not any(token.candidates for token in line)


def lineups(sentence: list[Token]) -> Iterator[Lineup]:
    """Each stretch of names and what joins them."""
    start, spans = 0, []
    for at, token in enumerate(sentence):
        if token.kind in (Kind.STOP, Kind.TALK):
            spans.append((start, at))
            start = at + 1
        elif token.kind is Kind.CUE:
            is_named = any(earlier.candidates for earlier in sentence[start:at])
            heads = not is_named or token.text.endswith(("는", "은")) or _names_follow(sentence[at:])
            spans.append((start, at if heads else at + 1))
            start = spans[-1][1]
    for first, end in (*spans, (start, len(sentence))):
        if any(token.candidates for token in sentence[first:end]):
            yield Lineup(sentence[first:end], sentence[:first], sentence[end:])


def _names_follow(from_cue: list[Token]) -> bool:
    return not from_cue[0].text.endswith(("로", "순")) and any(token.candidates for token in from_cue[1:3])


def is_dismissed(lineup: Lineup, lexicon: Lexicon) -> bool:
    """Whether the list is asked about, turned down, or of another time."""
    lead = [*lineup.before, *takewhile(lambda token: not token.candidates, lineup.tokens)]
    rest = [lineup.tokens[-1], *takewhile(lambda token: token.kind is not Kind.COMMA, lineup.after)]
    ending = written(rest)
    is_asked = "?" in ending and not lexicon["<order.politely>"].search(ending)
    is_remark = not lineup.is_cued and any(
        token.kind is Kind.STEP and lexicon["<order.remark>"].search(token.text) for token in lineup.tokens
    )
    return (is_asked or is_remark) or bool(
        lexicon["<order.dismissed>"].search(ending) or lexicon["<order.other_time>"].search(written(lead))
    )


def written(tokens: list[Token]) -> str:
    """The words without the names, which could look like anything."""
    return " ".join(token.suffix if token.candidates else token.text + token.suffix for token in tokens)


def outline(sentence: list[Token]) -> list[str]:
    """The words with a mark for each name, so that phrases can be matched against them."""
    return [(PLAYER if token.candidates else token.text) + token.suffix + " " for token in sentence]


def is_accounted_for(sentence: list[Token], seated: set[int], speaker: int, lexicon: Lexicon) -> bool:
    """Whether each person in the sentence is seated, or else left out in so many words or spoken to."""
    named = [at for at, token in enumerate(sentence) if token.people]
    for at, end in pairwise([*named, len(sentence)]):
        name, clause = sentence[at], sentence[at:end]
        has_place = any(token.kind is Kind.STEP for token in clause)
        is_out = not has_place and bool(lexicon["<order.left_out>"].match("".join(outline(clause))))
        if seated.intersection(name.people):
            if is_out:
                return False
        elif not (is_out or (speaker not in name.people and _is_addressed(sentence, at, lexicon))):
            return False
    return True


def _is_addressed(sentence: list[Token], at: int, lexicon: Lexicon) -> bool:
    """Called by name, in talk that gives nobody a place or a share in the hand."""
    name, others = sentence[at], [*sentence[:at], *sentence[at + 1 :]]
    is_set_off = not any(token.text[0].isalnum() for token in (*sentence[:at][-1:], *others[at:][:1]))
    is_bare = name.candidates and lexicon["(<order.honorific>)*"].fullmatch(name.suffix)
    is_called = (is_bare and is_set_off) or lexicon["<order.vocative>"].search(written([name]))
    is_invited = lexicon["<order.inviting>"].search(written(others))
    is_of_order = any(token.people or token.kind in (Kind.STEP, Kind.CUE) for token in others)
    has_talk = any(token.is_talk or lexicon["<order.not_a_name>"].search(token.text) for token in others)
    return bool(is_called) and has_talk and not (is_invited or is_of_order)


def items_of(lineup: Lineup, lexicon: Lexicon) -> list[Item] | None:
    """`None` unless the stretch is names and places from end to end."""
    items = [_with_whole_names(_without_epithet(item, lexicon)) for item in _split(lineup.tokens)]
    last = lineup.tokens[-1]
    if lineup.runs_into_talk and last.kind is not Kind.CUE:
        # After a comma, talk may be one more name in a form that we do not know.
        has_ended = last.text == "\n" or lineup.after[0].kind is Kind.STOP
        if not (lineup.is_cued and has_ended):
            return None
    is_open = not lineup.after and lexicon["<order.goes_on>"].search(written([last]))
    first, final = lineup.known[0], lineup.known[-1]
    is_company = final is last and final.suffix.endswith("랑") and not first.suffix  # 나 도윤이랑 갈게
    is_kin = (
        (  # 나 도윤 언니, "I am 도윤's sister"
            lineup.known == lineup.tokens[-2:] and not (first.suffix or lineup.is_cued or lineup.has_steps)
        )
        and lexicon["<order.kin>"].match(final.suffix)
    )
    if is_open or is_company or is_kin:
        return None
    for at, item in enumerate(items):
        is_inside = 0 < at < len(items) - 1
        for token in item:
            if token.kind is Kind.UNKNOWN and not _is_a_name(token, item, lineup, is_inside, lexicon):
                return None
        places = [token for token in item if token.kind is Kind.STEP]
        if at > 0 and not places and any(token.is_topic for token in item):
            return None  # 저, 도윤, 세라는 다음 판부터
        is_given = any(lexicon["<order.given>"].search(place.text) for place in places)
        if not is_given and any(lexicon["(!<랑)<order.dative>(!서)"].search(token.suffix) for token in item):
            return None  # 세라한테 먼저 줘
    return items


def _split(tokens: list[Token]) -> Iterator[Item]:
    numbers = [token for token in tokens if token.kind is Kind.STEP and token.text.endswith(".")]
    is_counted = numbers[1:] and not (tokens[1] is numbers[1] and tokens[1].text == "1.")
    if numbers and numbers[0] is tokens[0] and tokens[0].text != "1." and not is_counted:  # "미니멈 2."
        tokens = tokens[1:]
    item: Item = []
    for token in (*tokens, Token(Kind.COMMA, ",")):
        is_arrow = token.kind is Kind.STEP and not token.text[0].isalnum()
        if token.kind is not Kind.COMMA and not is_arrow:
            item.append(token)
        elif item:
            yield item
            item = []


def _without_epithet(item: Item, lexicon: Lexicon) -> Item:
    """The 지각한 of "지각한 도윤은 꼴찌" is no stranger, as the place is given to one person."""
    words = list(takewhile(lambda token: token.kind in (Kind.UNKNOWN, Kind.FILLER), item))
    rest = item[len(words) :]
    if not (rest and rest[0].candidates):
        return item
    is_placed = "부터" in rest[0].suffix or (len(rest) > 1 and rest[0].suffix and rest[1].kind is Kind.STEP)
    return (
        rest
        if lexicon["<order.epithet>" if is_placed else "^^<order.pet_name>$$"].search(written(words))
        else item
    )


def _with_whole_names(item: Item) -> Item:
    """Unknown words side by side are one name."""
    joined: Item = []
    for token in item:
        if joined and token.kind is joined[-1].kind is Kind.UNKNOWN and not joined[-1].suffix:
            token = replace(token, text=f"{joined.pop().text} {token.text}")
        joined.append(token)
    return joined


def _is_a_name(word: Token, item: Item, lineup: Lineup, is_inside: bool, lexicon: Lexicon) -> bool:
    """An unknown word is taken for a stranger only where nothing but a name could stand."""
    at = item.index(word)
    if word.text.startswith("@") or (
        word.text.count(" ") < 2 and lexicon["<order.title>"].match(word.suffix)
    ):
        return True
    if " " in word.text or word.holds or (is_inside and word.suffix.startswith(("고", "구", "며"))):
        return False
    names = [token for token in item if token.is_name]
    if len(names) == 1:
        return lineup.is_cued or is_inside or (lineup.has_steps and len(lineup.known) > 1)
    is_joined = at > 0 and item[at - 1].suffix.endswith(("랑", "하고", "와", "과"))
    is_between = word in names[1:-1] and not lineup.has_steps
    return (is_joined or is_between) and (lineup.is_cued or len(lineup.known) > 1)
