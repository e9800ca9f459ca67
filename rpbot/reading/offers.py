"""Whether a post that mentions a table's terms really offers that table."""

from rpbot.model.readings import Offer
from rpbot.reading.claims import Claim, words_beside
from rpbot.reading.cues import post_cues
from rpbot.reading.mood import is_question
from rpbot.reading.odds import EVEN, LIKELY, PROBABLE, Odds
from rpbot.reading.passage import Clause, Passage
from rpbot.reading.segments import Voice
from rpbot.reading.terms import Terms, find_terms, judge_term


def read_recruitment(passage: Passage, odds: Odds) -> Offer | None:
    terms = find_terms(passage)
    if not terms.claims:
        return None
    if passage.lexicon["<terse.offer>"].fullmatch(passage.spelt):
        return terms.offer
    chance = odds.chance(post_cues(passage, terms.claims))
    if chance < EVEN:
        return None
    is_plain = chance >= (LIKELY if is_off_topic(passage) or is_closed(passage) else PROBABLE)
    return terms.offer if terms.offer.games and is_plain else _recruitment_by_rule(passage, terms)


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
