"""How much a 바카디 player stakes."""

from dataclasses import replace

from rpbot.games.barcardi.actions import Leave
from rpbot.model.readings import Doubt, Unclear
from rpbot.reading.chips import chip_claims
from rpbot.reading.claims import (
    Claim,
    by_position,
    figures,
    gestures,
    link_rivals,
    nouns,
    quantifiers,
    take_up,
    verbs,
)
from rpbot.reading.mood import Verdict
from rpbot.reading.passage import Passage
from rpbot.reading.predicates import Frame

_STAKE = Frame(
    near_verbs="<barcardi.light_verbs>",
    far_verbs="<amounts.staking>",
    fillers="<grammar.filler>|<barcardi.side_phrase>|<barcardi.stake_fillers>",
)
_WITH_A_VERB = replace(_STAKE, stands_alone=False, any_verb=False)
_ONLY_STAKED = replace(_WITH_A_VERB, near_verbs="<amounts.staking>")
_DECLARED = Frame(near_verbs="<barcardi.light_verbs>", far_verbs="<grammar.declaring>", any_verb=False)
_VAGUE = Doubt(Unclear.AMOUNT)


def stake_claims(passage: Passage) -> list[Claim]:
    amounts = chip_claims(passage, _STAKE)
    worded = [
        *nouns(passage, "<amounts.all_in>", "all", _STAKE),
        *(claim for claim in _in_words(passage) if not _is_counted(passage, claim, amounts)),
    ]
    # The 한 잔 of "마지막 한 잔까지" is no amount of its own.
    amounts = [amount for amount in amounts if not any(c.start <= amount.start < c.end for c in worded)]
    claims = link_rivals(passage, [*amounts, *worded, *_leaving(passage)])
    take_up(passage, claims)
    vague = [
        *quantifiers(passage, "<amounts.vague>", _VAGUE, _WITH_A_VERB),
        *figures(passage, "<barcardi.betting>", _VAGUE),
        *nouns(passage, "<barcardi.a_bet>", _VAGUE, _DECLARED),
    ]
    if (claims or vague) and not any(claim.acts for claim in claims):
        _carry_to_verb(passage, claims[-1] if claims else vague[0], vague)
    return by_position([*claims, *vague, *_sums(passage, claims)])


def _in_words(passage: Passage) -> list[Claim]:
    return [
        *nouns(passage, "<amounts.all_my_chips>", "all", _STAKE),
        *quantifiers(passage, "<amounts.all>", "all", _ONLY_STAKED),
        *nouns(
            passage,
            "(^^(<grammar.self> |)|(<에|<게|<테|<께)_)<amounts.all>(=<grammar.copula>$$|$$)",
            "all",
            _STAKE,
        ),
        *nouns(passage, "<barcardi.minimum>", "min", _STAKE),
    ]


def _leaving(passage: Passage) -> list[Claim]:
    return [
        *nouns(passage, "<barcardi.leave.nouns>", Leave(), _DECLARED),
        *figures(passage, "<barcardi.leave.verbs>", Leave()),
        *verbs(passage, "<barcardi.leave.requests>", Leave(), orders_count=True),
        *gestures(passage, "<barcardi.leave.gestures>", Leave()),
    ]


def _is_counted(passage: Passage, claim: Claim, amounts: list[Claim]) -> bool:
    """In "열 잔 전부" and "미니멈 두 잔" the number says it more exactly."""
    return any(
        passage.is_only("<amounts.apposition>", amount.end, claim.start)
        or passage.is_only("(을|를)_~", amount.end, claim.start)
        or passage.is_only("<amounts.apposition>", claim.end, amount.start)
        for amount in amounts
    )


def _carry_to_verb(passage: Passage, held: Claim, vague: list[Claim]) -> None:
    """In "칩 다섯 개를 집어 들고, 판에 놓는다", the chips taken in hand are what the next verb stakes."""
    after = passage.skip("( <grammar.object_particle>)*", held.end)
    is_open = held.verdict in (Verdict.TALK, Verdict.WISH, Verdict.QUESTION)
    if (is_open and passage.follows(" <amounts.wagering>", after)) or passage.follows(
        "~<amounts.handling>", after
    ):
        placing = verbs(passage, "<amounts.placing>", _VAGUE)
        if any(verb.acts and verb.start > held.end for verb in [*placing, *vague]):
            held.verdict = Verdict.COMMITS


def _sums(passage: Passage, claims: list[Claim]) -> list[Claim]:
    """Sums such as "열 잔의 절반" and "한 잔 빼고 전부" are the player's to do."""
    for claim in claims:
        is_less = passage.precedes("<amounts.leaving_out>~", claim.start)
        if (
            claim.acts
            and claim.value != Leave()
            and not any(later.acts and later.start > claim.start for later in claims)
            and (is_less or passage.follows("<amounts.arithmetic>", claim.end))
        ):
            claim.is_rival = True
            return [Claim(_VAGUE, claim.start, claim.end, Verdict.COMMITS)]
    return []
