"""Whether a message that mentions a table's terms really offers that table."""

from dataclasses import replace

from rpbot.model.readings import Offer
from rpbot.reading.claims import Claim, words_beside
from rpbot.reading.mood import is_question
from rpbot.reading.order import Order
from rpbot.reading.passage import Clause, Passage
from rpbot.reading.segments import Voice
from rpbot.reading.terms import Terms, find_terms, judge_term


def read_recruitment(passage: Passage) -> Offer | None:
    terms = find_terms(passage)
    offer = terms.offer
    is_unnamed = (
        offer.minimums and _says(passage, "<table.some_game>") and passage.find("<table.surely_a_game>")
    )
    if not (offer.games or is_unnamed) or _is_no_offer(passage):
        return None
    has_terms = _states_minimum(passage, terms) or (offer.minimums and _is_only_terms(passage, terms))
    return offer if has_terms or _says(passage, "<table.recruiting>") else None


def read_opening(passage: Passage, order: Order, *, asked: bool) -> Offer | None:
    terms = find_terms(passage)
    is_random = not order.seats and _says(passage, "<table.random_order>")
    offer = replace(terms.offer, order=order.seats, random_order=is_random)
    if order.is_clear or _says(passage, "<table.start>", even_asking=False):
        return offer
    if offer == Offer() or _is_no_offer(passage):
        return None
    has_order = bool(order.seats) or is_random
    is_plain = _is_only_terms(passage, terms) and not any(is_question(passage, c) for c in passage.clauses)
    if asked:
        opens = (
            bool(order.seats) or _answers(passage, terms) or (bool(offer.games) and _opens(passage, terms))
        )
    elif offer.games:
        opens = is_plain or (bool(offer.minimums) and has_order) or _opens(passage, terms)
    elif is_random:
        opens = _says(passage, "<table.order_word>", even_asking=False)
    else:
        opens = is_plain and bool(offer.minimums) and _says(passage, "<table.surely_minimum>")
    return offer if opens else None


def _opens(passage: Passage, terms: Terms) -> bool:
    return _states_minimum(passage, terms) or _says(passage, "<table.recruiting>", even_asking=False)


def _answers(passage: Passage, terms: Terms) -> bool:
    """Whether every clause that names a term says nothing else: "이번엔 네 잔으로 할게요"."""
    claims = [claim for claim in terms.claims if claim.acts]
    claims += [Claim(None, *found.span()) for found in passage.find("<table.random_order>")]
    lines = words_beside(passage, claims).split("\n")
    known = passage.lexicon["<table.around_facts>|<table.around_answer>|<grammar.copula>|<talk.formality>"]
    clauses = [passage.clause_at(claim.start) for claim in claims]
    return len(lines) == len(passage.clauses) and all(
        not _is_asking(passage, clause) and not known.sub("", lines[clause.index]).strip()
        for clause in clauses
    )


def _is_asking(passage: Passage, clause: Clause) -> bool:
    return is_question(passage, clause) and not passage.has("<table.proposing>", clause)


def _is_stated(passage: Passage, claim: Claim) -> bool:
    is_asking = _is_asking(passage, passage.clause_at(claim.start))
    return claim.acts and not is_asking and bool(passage.follows("<table.after_fact>", claim.end))


def _states_minimum(passage: Passage, terms: Terms) -> bool:
    return any(isinstance(claim.value, int) and _is_stated(passage, claim) for claim in terms.claims)


def _says(passage: Passage, phrase: str, *, even_asking: bool = True) -> bool:
    for found in passage.find(phrase):
        clause = passage.clause_at(found.start())
        is_denied = passage.precedes("<grammar.not> ", found.start()) and not is_question(passage, clause)
        if (
            not is_denied
            and (even_asking or not _is_asking(passage, clause))
            and judge_term(passage, *found.span()).acts
        ):
            return True
    return False


def _is_no_offer(passage: Passage) -> bool:
    is_off_topic = passage.find("<table.off_topic>") and not passage.find("<table.surely_a_game>")
    return bool(is_off_topic) or _is_closed(passage)


def _is_closed(passage: Passage) -> bool:
    first_call = min((found.start() for found in passage.find("<table.recruiting>")), default=0)
    reopened = max((found.start() for found in passage.find("<table.reopening>")), default=-1)
    for found in passage.find("<table.closed>"):
        is_of_table = found.end() >= first_call or passage.has(
            "<table.of_recruiting>", passage.clause_at(found.start())
        )
        is_not_yet = passage.precedes("<table.closing_later>|<table.other_subject>", found.start())
        if is_of_table and not is_not_yet and found.start() > reopened:
            return True
    return False


def _is_only_terms(passage: Passage, terms: Terms) -> bool:
    if any(clause.voice is Voice.STAGE for clause in passage.clauses):
        return all(_is_stated(passage, claim) for claim in terms.claims)
    known = passage.lexicon["<table.around_facts>|<table.random_order>|<grammar.copula>|<talk.formality>"]
    return not known.sub("", words_beside(passage, terms.claims)).strip()
