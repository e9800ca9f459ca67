"""What a recruitment post or a host says about a table: its game, minimum and options."""

from dataclasses import replace

from rpbot.model.readings import Doubt, Offer
from rpbot.reading.amounts import Amount, find_amounts
from rpbot.reading.claims import Claim, in_order, standing
from rpbot.reading.mood import Verdict, is_question
from rpbot.reading.order import Order
from rpbot.reading.passage import Passage
from rpbot.reading.segments import Voice


def game_keys(passage: Passage) -> list[str]:
    return [key.removesuffix(".names") for key in passage.lexicon.words if key.partition(".")[2] == "names"]


def read_recruitment(passage: Passage) -> tuple[Offer | None, list[Claim]]:
    offer, claims = _facts(passage)
    is_unnamed = (
        offer.minimums and _says(passage, "<table.some_game>") and passage.find("<table.surely_a_game>")
    )
    if not (offer.games or is_unnamed) or _is_closed(passage):
        return None, claims
    if _is_about_something_else(passage):
        return None, claims
    has_terms = offer.minimums and (_is_only_facts(passage, claims) or _states_minimum(passage, claims))
    return (offer if has_terms or _says(passage, "<table.recruiting>") else None), claims


def _states_minimum(passage: Passage, claims: list[Claim]) -> bool:
    return any(isinstance(claim.value, int) and _is_stated(passage, claim) for claim in claims)


def read_opening(passage: Passage, order: Order, *, asked: bool) -> Offer | None:
    facts, claims = _facts(passage)
    is_random = not order.seats and _says(passage, "<table.random_order>")
    offer = replace(facts, order=order.seats, random_order=is_random)
    if _says(passage, "<table.start>", questions=False) or order.is_clear:
        return offer
    if offer == Offer() or _is_closed(passage) or _is_about_something_else(passage):
        return None
    is_plain = _is_only_facts(passage, claims) and not any(is_question(passage, c) for c in passage.clauses)
    if asked:
        return (
            offer
            if is_plain or order.seats or any(_is_stated(passage, c) for c in claims) or is_random
            else None
        )
    if is_random and _says(passage, "<table.order_word>", questions=False):
        return offer
    if not offer.games:
        return offer if offer.minimums and is_plain and _says(passage, "<table.minimum>") else None
    is_opened = _says(passage, "<table.recruiting>", questions=False) or (
        offer.minimums and (order.seats or is_random)
    )
    return offer if is_plain or is_opened else None


def _is_stated(passage: Passage, claim: Claim) -> bool:
    clause = passage.clause_at(claim.start)
    is_asking = is_question(passage, clause) and not passage.has("<table.proposing>", clause)
    return claim.verdict.acts and not is_asking and bool(passage.follows("<table.after_fact>", claim.end))


def _facts(passage: Passage) -> tuple[Offer, list[Claim]]:
    passage.mask("<table.not_games>")
    games, options = [], set()
    for key in game_keys(passage):
        games += [_claim(passage, key, *found.span()) for found in passage.find(f"<{key}.names>")]
        for option in passage.lexicon.below(f"{key}.options"):
            for found in passage.find(f"<{key}.options.{option}>"):
                if _claim(passage, option, *found.span()).verdict.acts:
                    options.add(option)
    amounts = [amount for amount in find_amounts(passage, "<amounts.units>") if _is_a_stake(passage, amount)]
    stakes = in_order(
        passage, [_claim(passage, amount.value, amount.start, amount.end) for amount in amounts]
    )
    live_stakes = standing(passage, stakes)
    labelled = [claim for claim in live_stakes if passage.precedes("<table.minimum_label>", claim.start)]
    if labelled and not any(claim.is_rival for claim in live_stakes):
        live_stakes = labelled
    minimums = [
        number
        for claim in live_stakes
        for number in (claim.value.options if isinstance(claim.value, Doubt) else (claim.value,))
    ]
    units = {amount.unit for amount in amounts if any(amount.start == claim.start for claim in live_stakes)}
    offer = Offer(
        games=tuple(dict.fromkeys(claim.value for claim in standing(passage, in_order(passage, games)))),
        minimums=tuple(dict.fromkeys(minimums)),
        in_chips=bool(units - {"", "잔"}) and "잔" not in units,
        options=frozenset(options),
    )
    return offer, [*games, *stakes]


def _is_a_stake(passage: Passage, amount: Amount) -> bool:
    if passage.precedes("<table.not_minimum>", amount.start) or passage.follows(
        "<table.not_minimum_after>", amount.end
    ):
        return False
    if amount.unit:
        return not passage.follows("<amounts.a_drink>", amount.start)
    if passage.follows("<amounts.not_chips>", amount.end) or passage.is_only(
        "<amounts.needs_unit>", amount.start, amount.end
    ):
        return False
    clause = passage.clause_at(amount.start)
    is_alone = len(passage.clauses) == 1 and clause.start == amount.start
    named = "|".join(f"<{key}.names>" for key in game_keys(passage))
    is_figure = passage.text[amount.start].isdigit()
    return bool(
        is_alone
        or passage.precedes("<table.minimum_label>", amount.start)
        or (is_figure and passage.precedes(f"({named}) ", amount.start))
    )


def _claim(passage: Passage, value: object, start: int, end: int) -> Claim:
    return Claim(value, start, end, _verdict(passage, start, end))


def _verdict(passage: Passage, start: int, end: int) -> Verdict:
    """Invitations take so many forms that here all counts which is not plainly something else."""
    clause = passage.clause_at(start)
    if clause.voice is Voice.QUOTATION:
        return Verdict.REPORTED
    if passage.follows("<table.rejected>", end):
        return Verdict.NEGATED
    invitation = passage.between("<table.recruiting>", end, min(clause.end, end + 60))
    reach = invitation.end() if invitation else min(clause.end, end + 60)
    if passage.between("<table.daydream>", end, min(clause.end, end + 60)):
        return Verdict.WISH
    for verdict in (Verdict.NEGATED, Verdict.PAST, Verdict.REPORTED, Verdict.WISH):
        if passage.between(f"<table.moods.{verdict}>", end - 1, reach) or passage.follows(
            f"<table.moods.{verdict}>", reach
        ):
            return verdict
    if passage.between("<grammar.supposing>", max(clause.start, start - 40), start):
        return Verdict.CONDITION
    for time, verdict in (("past", Verdict.PAST), ("later", Verdict.LATER)):
        word = passage.between(f"<grammar.time.{time}>", max(clause.start, start - 40), start)
        if word and not passage.between("<grammar.now>|<table.as_before>", word.end(), clause.end):
            return verdict
    return Verdict.COMMITS


def _says(passage: Passage, phrase: str, *, questions: bool = True) -> bool:
    for found in passage.find(phrase):
        clause = passage.clause_at(found.start())
        is_asking = is_question(passage, clause) and not passage.has("<table.proposing>", clause)
        if passage.precedes("<grammar.not> ", found.start()) and not is_question(passage, clause):
            continue
        if (questions or not is_asking) and _verdict(passage, *found.span()).acts:
            return True
    return False


def _is_closed(passage: Passage) -> bool:
    last_call = max((found.start() for found in passage.find("<table.reopening>")), default=-1)
    return any(
        found.start() > last_call
        and not passage.precedes("<table.closing_later>|<table.other_subject>", found.start())
        for found in passage.find("<table.closed>")
    )


def _is_about_something_else(passage: Passage) -> bool:
    return bool(passage.find("<table.off_topic>")) and not passage.find("<table.surely_a_game>")


def _is_only_facts(passage: Passage, claims: list[Claim]) -> bool:
    rest, at = "", 0
    for claim in sorted(claims, key=lambda claim: claim.start):
        rest, at = rest + passage.text[at : claim.start] + " ", max(at, claim.end)
    options = [
        f"<{key}.options.{o}>" for key in game_keys(passage) for o in passage.lexicon.below(f"{key}.options")
    ]
    known = "|".join(
        ["<table.around_facts>|<grammar.copula>|<talk.formality>|<table.random_order>", *options]
    )
    spoken = passage.lexicon[known].sub("", rest + passage.text[at:])
    is_staged = any(clause.voice is Voice.STAGE for clause in passage.clauses)
    return not spoken.strip() or (is_staged and all(_is_stated(passage, claim) for claim in claims))
