"""Tells amounts of chips from glasses of wine, "your glass", and numbers that count something else."""

from rpbot.reading.amounts import Amount, find_amounts, is_counted_aloud
from rpbot.reading.claims import Claim
from rpbot.reading.mood import Verdict, follows_a_noun, judge_noun
from rpbot.reading.passage import Passage
from rpbot.reading.predicates import Frame
from rpbot.reading.segments import Voice


def chip_claims(passage: Passage, frame: Frame) -> list[Claim]:
    """Each has an `int` or a `Doubt` for its value."""
    return [
        Claim(amount.value, amount.start, amount.end, _judge(passage, amount, frame))
        for amount in find_amounts(passage, "<amounts.units>")
        if _counts_chips(passage, amount)
    ]


def _says_chips(passage: Passage, amount: Amount) -> bool:
    return amount.unit not in ("", "잔", "개") or bool(passage.precedes("<amounts.chips>~", amount.start))


def _counts_chips(passage: Passage, amount: Amount) -> bool:
    if not amount.unit:
        return _is_a_bare_stake(passage, amount)
    if (
        amount.unit != "개"
        or _says_chips(passage, amount)
        or passage.precedes("(^^|(!빈)<syllable>_)잔(을|) ", amount.start)
    ):
        return True
    return not (
        passage.precedes("<amounts.other_things>~|<grammar.subject>", amount.start)
        or follows_a_noun(passage, amount.start)
    )


def _is_a_bare_stake(passage: Passage, amount: Amount) -> bool:
    if passage.is_only("<amounts.needs_unit>", amount.start, amount.end):
        return False
    if is_counted_aloud(passage, amount):
        return False
    if passage.precedes("<amounts.chips>( <grammar.any_particle>|)( <grammar.filler>)* ", amount.start):
        return True
    is_staked = passage.follows("(을|를|으로|로)_~<amounts.staking>", amount.end)
    if is_staked and (
        passage.precedes("^_잔_", amount.start) or not passage.follows("을|를|<나", amount.end)
    ):
        return True
    clause = passage.clause_at(amount.start)
    if clause.voice is Voice.STAGE and clause.end == amount.end and len(passage.clauses) > 1:  # Counting.
        return False
    is_aside = (
        amount.end == clause.end and not clause.ends_sentence and not passage.text[amount.start].isdigit()
    )
    return (
        passage.is_only("(<amounts.before_number> )*", passage.head(amount.start), amount.start)
        and not passage.follows("<amounts.not_chips>", amount.end)
        and not is_aside
    )


def _judge(passage: Passage, amount: Amount, frame: Frame) -> Verdict:
    if not _says_chips(passage, amount) and _is_a_drink(passage, amount):
        return Verdict.OFF_THE_TABLE
    if passage.precedes("<amounts.not_a_stake>", amount.start):
        return Verdict.OFF_THE_TABLE
    if passage.follows("<amounts.out_of>", amount.end):
        return Verdict.TALK
    is_staged = passage.clause_at(amount.start).voice is Voice.STAGE
    if is_staged and passage.precedes("<amounts.laid_down>~", amount.start):
        return Verdict.COMMITS
    return judge_noun(passage, amount.start, amount.end, frame)


def _is_a_drink(passage: Passage, amount: Amount) -> bool:
    clause = passage.clause_at(amount.start)
    if passage.between("<amounts.wagering>", amount.end, min(clause.end, amount.end + 30)):
        return False
    if passage.precedes("<amounts.stake_label>", amount.start):
        return False
    before = [part for part in passage.rest_of_sentence(clause, -1)[:1] if part.stop]
    after = passage.beside(clause, +1)
    return bool(
        passage.follows("<amounts.your_glass>|<amounts.a_drink>", amount.start)
        or any(passage.has("<amounts.drinks>", part) for part in (clause, *before))
        or (
            follows_a_noun(passage, amount.start)
            and not passage.between("<amounts.staking>", amount.end, clause.end)
        )
        or passage.precedes("<amounts.toasting>\n", amount.start)
        or (after and passage.follows("<amounts.serving>", after.start))
    )
