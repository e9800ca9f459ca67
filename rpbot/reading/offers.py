"""Whether a post that mentions a table's terms really offers that table."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from rpbot.model.readings import Offer
from rpbot.reading.claims import Claim, words_beside
from rpbot.reading.mood import is_question
from rpbot.reading.odds.ballot import Ballot, Outcome, alone
from rpbot.reading.odds.chances import Odds
from rpbot.reading.passage import Clause, Passage
from rpbot.reading.segments import Voice
from rpbot.reading.spelling import BREAK
from rpbot.reading.terms import Terms, find_terms, judge_term

_SURE = 0.9
_TRUST = 2.0  # What the rules' own reading is worth, in log odds.
_WORDS = ("table.recruiting", "table.closed", "table.off_topic", "table.minimum_label", "amounts.drinks")


class _Game(NamedTuple):
    """To the odds all games are alike, so that a new one needs no fitting."""

    key: str


def read_recruitment(passage: Passage, odds: Odds) -> Offer | None:
    terms = find_terms(passage)
    if not terms.claims:
        return None
    if passage.lexicon["<terse.offer>"].fullmatch(passage.spelt.rstrip(f".!~ {BREAK}")):
        return terms.offer
    offer = _recruitment_by_rule(passage, terms)
    ruled = Outcome.NONE if offer is None else _whole(offer) or Outcome.ASK
    chances = odds.chances(_ballot(passage, terms), ruled, _TRUST)
    if isinstance(ruled, Offer) and chances and _has_no_rival(passage, terms):
        chances[ruled] += chances[Outcome.ASK]
        chances[Outcome.ASK] = 0
    return _decide(terms.offer, chances) if chances else offer


def _has_no_rival(passage: Passage, terms: Terms) -> bool:
    """With one game, and one amount that is called the minimum, there is nothing to ask."""
    amounts = [claim for claim in terms.claims if not isinstance(claim.value, str)]
    is_labelled = len(amounts) == 1 and passage.precedes("<table.minimum_label>", amounts[0].start)
    return bool(is_labelled) and len({claim.value for claim in terms.claims} - terms.offer.options) == 2


def _whole(offer: Offer) -> Offer | None:
    return Offer(offer.games, offer.minimums) if len(offer.games) == len(offer.minimums) == 1 else None


def _ballot(passage: Passage, terms: Terms) -> Ballot:
    games = [key.removesuffix(".names") for key in passage.lexicon.keys_like("*.names")]
    parts = {claim: _Game(claim.value) if claim.value in games else claim.value for claim in terms.claims}
    tables = {
        Offer((game.key,), (minimum,)): (game, minimum)
        for game, minimum in product(dict.fromkeys(parts.values()), repeat=2)
        if isinstance(game, _Game) and isinstance(minimum, int)
    }
    mentions = {claim: (part,) for claim, part in parts.items()}
    return Ballot("recruit", passage, alone(*Outcome) | tables, mentions, _WORDS)


def _decide(terms: Offer, chances: Mapping[Any, float]) -> Offer | None:
    """A post that is passed over costs little, since its host can give the terms in the group."""
    best, chance = max(chances.items(), key=lambda item: item[1])
    if isinstance(best, Offer) and chance >= _SURE:
        return replace(terms, games=best.games, minimums=best.minimums)
    if chances[Outcome.NONE] >= chances[Outcome.ASK]:
        return None
    return replace(terms, minimums=()) if _whole(terms) else terms


def _recruitment_by_rule(passage: Passage, terms: Terms) -> Offer | None:
    offer = terms.offer
    is_unnamed = (
        offer.minimums and _says(passage, "<table.some_game>") and passage.find("<table.surely_a_game>")
    )
    if not (offer.games or is_unnamed) or is_off_topic(passage) or is_closed(passage):
        return None
    has_terms = _states_minimum(passage, terms) or (offer.minimums and _is_only_terms(passage, terms))
    return offer if has_terms or _says(passage, "<table.recruiting>") else None


def _is_asking(passage: Passage, clause: Clause) -> bool:
    return is_question(passage, clause) and not passage.has("<table.proposing>", clause)


def _is_stated(passage: Passage, claim: Claim) -> bool:
    is_asking = _is_asking(passage, passage.clause_at(claim.start))
    return claim.acts and not is_asking and bool(passage.follows("<table.after_fact>", claim.end))


def _states_minimum(passage: Passage, terms: Terms) -> bool:
    return any(isinstance(claim.value, int) and _is_stated(passage, claim) for claim in terms.claims)


def _says(passage: Passage, phrase: str) -> bool:
    for found in passage.find(phrase):
        clause = passage.clause_at(found.start())
        is_denied = passage.precedes("<grammar.not> ", found.start()) and not is_question(passage, clause)
        if not is_denied and judge_term(passage, *found.span()).acts:
            return True
    return False


def is_off_topic(passage: Passage) -> bool:
    return bool(passage.find("<table.off_topic>") and not passage.find("<table.surely_a_game>"))


def is_closed(passage: Passage, *, since: int = 0) -> bool:
    first_call = min((found.start() for found in passage.find("<table.recruiting>")), default=0)
    reopened = max((found.start() for found in passage.find("<table.reopening>")), default=-1)
    for found in passage.find("<table.closed>"):
        is_of_table = found.end() >= first_call or passage.has(
            "<table.of_recruiting>", passage.clause_at(found.start())
        )
        is_not_yet = passage.precedes("<table.closing_later>|<table.other_subject>", found.start())
        if is_of_table and not is_not_yet and found.start() > reopened and found.end() > since:
            return True
    return False


def _is_only_terms(passage: Passage, terms: Terms) -> bool:
    if any(clause.voice is Voice.STAGE for clause in passage.clauses):
        return all(_is_stated(passage, claim) for claim in terms.claims)
    known = passage.lexicon["<table.around_facts>|<table.random_order>|<grammar.copula>|<talk.formality>"]
    return not known.sub("", words_beside(passage, terms.claims)).strip()
