"""The terms of a table that a message mentions: its game, minimum and options."""

from dataclasses import dataclass

from rpbot.model.readings import Doubt, Offer, Unclear
from rpbot.reading.amounts import Amount, find_amounts
from rpbot.reading.claims import Claim, link_rivals
from rpbot.reading.mood import Verdict, follows_a_noun, is_dated
from rpbot.reading.passage import REACH, Passage
from rpbot.reading.resolution import standing
from rpbot.reading.segments import Voice

_OF_CHIPS = "<table.minimum_label>|(<amounts.chips>|<*.names>) "


@dataclass(frozen=True, slots=True)
class Terms:
    offer: Offer
    claims: list[Claim]


def find_terms(passage: Passage) -> Terms:
    passage.mask("<table.not_games>")
    games = link_rivals(passage, _named(passage, "*.names", part=0))
    options = _named(passage, "*.options.*", part=-1)
    amounts = {amount.start: amount for amount in find_amounts(passage, "<amounts.units>")}
    stakes = link_rivals(
        passage,
        (_claim(passage, a.value, a.start, a.end) for a in amounts.values() if _is_a_stake(passage, a)),
    )
    minimums = _minimums(passage, standing(passage, stakes), games)
    minimums += [claim for claim in stakes if minimums and _interrupts(passage, claim, minimums[0])]
    units = {amounts[claim.start].unit for claim in minimums} - {""}
    numbers = (n for c in minimums for n in (c.value.options if isinstance(c.value, Doubt) else (c.value,)))
    # "어제 바카디에서 땄으니 오늘은 여섯 잔으로 모집" names its game only in the past.
    is_resumed = any(
        passage.has("<grammar.now>", passage.clause_at(claim.start))
        or passage.precedes("<table.minimum_label>", claim.start)
        or passage.find("<table.surely_a_game>")
        for claim in minimums
    )
    played = _offered(passage, standing(passage, games), minimums) or [
        claim for claim in games if is_resumed and claim.verdict is Verdict.PAST
    ]
    offer = Offer(
        games=tuple(dict.fromkeys(claim.value for claim in played)),
        minimums=tuple(dict.fromkeys(numbers)),
        in_chips=bool(units) and "잔" not in units,
        options=frozenset(claim.value for claim in options if claim.acts),
    )
    return Terms(offer, [*games, *stakes, *options])


def judge_term(passage: Passage, start: int, end: int) -> Verdict:
    """Invitations take so many forms that here all counts which is not plainly something else."""
    clause = passage.clause_at(start)
    reach = min(clause.end, end + REACH)
    if clause.voice is Voice.QUOTATION:
        return Verdict.REPORTED
    if passage.follows("<table.rejected>", end):
        return Verdict.NEGATED
    if passage.between("<table.daydream>", end, reach):
        return Verdict.WISH
    if invitation := passage.between("<table.recruiting>", end, reach):
        reach = invitation.end()
    elif passage.between("<table.calling_now>", passage.head(start), start):
        reach = end
    for verdict in (Verdict.NEGATED, Verdict.PAST, Verdict.REPORTED, Verdict.WISH):
        mood = f"<table.moods.{verdict}>"
        if passage.between(mood, end - 1, reach) or passage.follows(mood, reach):
            return verdict
    opening = (passage.rest_of_sentence(clause, -1) or [clause])[-1]
    if passage.between("<grammar.supposing>", max(opening.start, start - REACH), start):
        return Verdict.CONDITION
    for time, verdict in (("past", Verdict.PAST), ("later", Verdict.LATER)):
        if is_dated(passage, time, start) and not passage.has("<table.as_before>", clause):
            return verdict
    return Verdict.COMMITS


def _claim(passage: Passage, value: object, start: int, end: int) -> Claim:
    return Claim(value, start, end, judge_term(passage, start, end))


def _named(passage: Passage, keys: str, *, part: int) -> list[Claim]:
    """A claim for each mention of a word in the lists `keys`; its value is that `part` of the list's key."""
    return [
        _claim(passage, key.split(".")[part], *found.span())
        for key in passage.lexicon.keys_like(keys)
        for found in passage.find(f"<{key}>")
    ]


def _interrupts(passage: Passage, quoted: Claim, minimum: Claim) -> bool:
    """A second minimum in quotation marks may be the writer's own other voice."""
    is_quoted = passage.clause_at(quoted.start).voice is Voice.QUOTATION and quoted.start > minimum.start
    return is_quoted and bool(passage.precedes("<table.minimum_label>", quoted.start))


def _offered(passage: Passage, games: list[Claim], minimums: list[Claim]) -> list[Claim]:
    """In "바둑이는 어려워서요. 바카디 두 잔 하실 분", the game without an invitation is only remarked on."""

    def is_invited_to(game: Claim) -> bool:
        clause = passage.clause_at(game.start)
        has_minimum = any(passage.clause_at(minimum.start) is clause for minimum in minimums)
        return has_minimum or bool(passage.between("<table.recruiting>", game.end, clause.end))

    remarked = [
        g for g in games if not g.is_rival and passage.follows("(은|는)_", g.end) and not is_invited_to(g)
    ]
    return [game for game in games if game not in remarked] or games


def _minimums(passage: Passage, stakes: list[Claim], games: list[Claim]) -> list[Claim]:
    """Of several amounts, the minimum is likeliest in 잔, called so, or said with the game."""
    if any(
        claim.is_rival and claim.value == Doubt(Unclear.AMOUNT) for claim in stakes
    ):  # 네 잔에서 여섯 잔 사이
        return []
    stakes = [claim for claim in stakes if passage.precedes("잔", claim.end)] or stakes
    labelled = [claim for claim in stakes if passage.precedes("<table.minimum_label>", claim.start)]
    with_game = [
        claim
        for claim in stakes
        if any(g.acts and passage.is_only("(은|는|) ", g.end, claim.start) for g in games)
    ]
    is_after_talk = with_game and with_game[0] is stakes[-1]  # 여섯 잔 판은 비싸니 바카디 두 잔
    likeliest = labelled or (with_game if is_after_talk else stakes)
    return stakes if any(claim.is_rival for claim in stakes) else likeliest


def _is_a_stake(passage: Passage, amount: Amount) -> bool:
    start, end = amount.start, amount.end
    if passage.follows("밖에", end) and passage.precedes("<table.minimum_label>", start):
        return True
    if passage.precedes("<table.not_minimum>", start) or passage.follows("<table.not_minimum_after>", end):
        return False
    if amount.unit == "개" and follows_a_noun(passage, start) and not passage.precedes(_OF_CHIPS, start):
        return False
    if amount.unit:
        return not passage.follows("<amounts.a_drink>", start)
    if passage.follows("<amounts.not_chips>", end) or passage.is_only("<amounts.needs_unit>", start, end):
        return False
    is_alone = start == 0 and len(passage.clauses) == 1
    is_after_game = passage.text[start].isdigit() and passage.precedes("<*.names> ", start)
    return bool(is_alone or is_after_game or passage.precedes("<table.minimum_label>", start))
