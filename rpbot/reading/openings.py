"""Whether a host's message in the group opens a table, and on what terms.

바카디 is also a drink and 잔 a glass, so a term counts only in a clause whose every word is of the table.
"""

from dataclasses import replace

from rpbot.model.readings import Company, Doubt, Offer, Scene
from rpbot.reading.claims import Claim, words_beside
from rpbot.reading.mood import Verdict, judge_verb
from rpbot.reading.names import Tokenizer
from rpbot.reading.offers import is_closed, is_off_topic
from rpbot.reading.order import Order, Weight, read_order
from rpbot.reading.passage import Clause, Passage
from rpbot.reading.predicates import find_ending
from rpbot.reading.requests import (
    asks_again,
    is_held_back,
    is_meant_now,
    is_put_off,
    is_wondering,
    out_of_character,
)
from rpbot.reading.segments import Voice
from rpbot.reading.terms import find_terms, judge_term

_MOST_TERMS = 16
_LONGEST_PLAIN_CLAUSE = 120
_NOT_NOW = (Verdict.LATER, Verdict.NEGATED, Verdict.CONDITION, Verdict.REPORTED)


def read_opening(passage: Passage, text: str, company: Company, *, asked: bool) -> Offer | None:
    offer = _read(passage, text, company, asked=asked)
    if offer is None or offer.games or not (notes := out_of_character(passage)):
        return offer
    # "// 바둑이 열어 주세요", with the rest on the next line.
    noted = _read(Passage(notes, passage.lexicon, Scene(dealer=company.dealer)), notes, company, asked=False)
    if noted is None or not noted.games:
        return offer
    if not (offer.minimums or offer.minimum_unclear):
        offer = replace(
            offer, minimums=noted.minimums, in_chips=noted.in_chips, minimum_unclear=noted.minimum_unclear
        )
    return replace(offer, games=noted.games, options=offer.options | noted.options)


def _read(passage: Passage, text: str, company: Company, *, asked: bool) -> Offer | None:
    if not passage.clauses:
        return None
    is_held = is_held_back(passage)
    again = asked and asks_again(passage)
    if company.last_order:
        passage.mask("<table.next_hand>")
    tokenizer = Tokenizer(company, passage.lexicon)
    order = read_order(text, company, tokenizer, passage.lexicon)
    opening = _Opening(passage, order, tokenizer, again=again)
    offer = None if is_held else opening.offer(asked=asked, has_played=bool(company.last_order))
    if asked and order.is_broached and not (offer and (offer.order or offer.random_order)):
        return replace(offer or Offer(), order_unclear=True)
    return offer


class _Opening:
    def __init__(self, passage: Passage, order: Order, tokenizer: Tokenizer, *, again: bool) -> None:
        self._passage, self._order, self._tokenizer, self._again = passage, order, tokenizer, again
        self._terms = find_terms(passage)
        draws = [found.span() for found in passage.find("<table.random_order>")]
        self._draws = [Claim(None, *span, judge_term(passage, *span)) for span in draws]
        self._verbs = self._opening_verbs()
        self._lines = words_beside(passage, [*self._terms.claims, *self._draws, *self._verbs]).split("\n")

    def offer(self, *, asked: bool, has_played: bool) -> Offer | None:
        passage, order, claims = self._passage, self._order, self._terms.claims
        if len(claims) + len(self._draws) + len(self._verbs) > _MOST_TERMS or self._is_called_off():
            return None
        stated = [claim for claim in claims if self._is_stated(claim)]
        is_random = any(map(self._asks_for_a_draw, self._draws))
        stated += self._implied(stated, is_random=is_random)
        offer = self._with_terms(stated, is_random=is_random)
        amounts = [claim for claim in stated if not isinstance(claim.value, str)]
        is_game_only_talk = not offer.games and any(
            isinstance(claim.value, str) and claim.acts for claim in claims
        )
        gives_order = order.weight >= Weight.CLEAR and not is_game_only_talk
        is_listed = bool(order.seats) and order.weight >= Weight.WHEN_ASKED
        has_label = any(passage.precedes("<table.sure_label>", amount.start) for amount in amounts)
        is_whole = offer.games and has_label and offer.order
        if self._again or gives_order or (not has_played and self._says_start()):
            opens = True
        elif is_off_topic(passage) and not ((asked and is_listed) or is_whole):
            opens = False
        elif asked:
            opens = bool(stated) or is_random or order.weight >= Weight.WHEN_ASKED
        elif offer.games:
            speaks_of_order = order.weight or passage.find("<table.order_word>")
            is_meant = is_random or is_listed or bool(amounts and speaks_of_order) or self._has_verb(stated)
            opens = is_meant or any(map(self._is_labelled, amounts)) or self._is_only(stated)
        elif is_random:
            opens = bool(passage.find("<table.order_word>"))
        else:
            is_change = has_played and bool(passage.find("<table.changing_minimum>"))
            opens = bool(amounts) and (is_change or bool(passage.find("<table.surely_minimum>")))
        return offer if opens and not (self._again and offer == Offer()) else None

    def _implied(self, stated: list[Claim], *, is_random: bool) -> list[Claim]:
        """Terms in clauses of talk, which count because the rest of the message is plainly an opening."""
        passage, order = self._passage, self._order
        if self._again:
            return []
        loose = [
            claim
            for claim in self._terms.claims
            if claim.acts
            and self._is_said_now(claim)
            and not passage.has("<table.drinking>", self._clause(claim))
        ]
        games = [claim for claim in loose if isinstance(claim.value, str)]
        amounts = [claim for claim in loose if claim not in games]
        implied = []
        is_served = any(map(passage.lexicon["<table.served>"].search, self._lines))
        if order.seats and order.weight >= (
            Weight.CUED if is_served else Weight.CLEAR
        ):  # "바카디 두 잔 주시오. 순서는…"
            clauses = {self._clause(game).index for game in games}
            implied = [claim for claim in loose if self._clause(claim).index in clauses]
        is_ordered = is_random or bool(order.seats)
        stakes = [
            claim
            for claim in amounts
            if passage.precedes("<table.sure_label>", claim.start)
            or passage.follows("<table.of_a_table>", claim.end)
        ]
        opened = [
            game for game in games if passage.follows("<table.opened>", game.end) and self._has_verb([game])
        ]
        games = opened or [game for game in games if passage.follows("<table.picked>", game.end)]
        if games and (any(map(self._is_labelled, amounts)) or (is_ordered and (stakes or opened))):
            has_kind = {
                isinstance(claim.value, str) for claim in stated
            }  # Talk adds no rival to a plain term.
            implied += [claim for claim in (*games, *stakes) if isinstance(claim.value, str) not in has_kind]
        return implied

    def _with_terms(self, stated: list[Claim], *, is_random: bool) -> Offer:
        order, terms = self._order, self._terms
        values = [claim.value for claim in stated]
        doubts = [value for value in values if isinstance(value, Doubt)]
        values += [option for doubt in doubts for option in doubt.options]
        minimums = tuple(minimum for minimum in terms.offer.minimums if minimum in values)
        is_vague = bool(doubts or self._passage.find("<table.another_minimum>"))
        is_only_called = order.weight is Weight.BESIDE_OPENING and not self._verbs and not is_random
        seats = () if is_only_called else order.seats
        is_talk = is_random and order.weight is Weight.BESIDE_OPENING and not order.is_change
        is_unclear = bool(order.weight) and not seats and not is_talk
        return replace(
            terms.offer,
            games=tuple(game for game in terms.offer.games if game in values),
            minimums=minimums,
            in_chips=terms.offer.in_chips and bool(minimums),
            minimum_unclear=is_vague and not minimums,
            order=seats,
            random_order=is_random and not is_unclear,
            order_unclear=is_unclear,
        )

    def _opening_verbs(self) -> list[Claim]:
        passage, verbs = self._passage, []
        for stem in passage.find("(^|<디|<이|<잔|<판|<리)<table.opening_verbs>"):
            verb = find_ending(passage, stem.end(), orders_count=True)
            if verb and judge_verb(passage, *stem.span(), orders_count=True).acts:
                verbs.append(Claim(None, stem.start(), verb.end, Verdict.COMMITS))
        return verbs

    def _clause(self, claim: Claim) -> Clause:
        return self._passage.clause_at(claim.start)

    def _is_called_off(self) -> bool:
        """Taken back, or with every game that it names set aside: "내일 바카디 하자. 나, 도윤"."""
        passage = self._passage
        games = [claim for claim in self._terms.claims if isinstance(claim.value, str)]
        last = max((claim.end for claim in self._terms.claims), default=0)
        if passage.between("<talk.retraction>", last, len(passage.text)):
            return True
        # With an order to go by, "바카디 하고 싶어요" is only politeness.
        not_now: tuple[Verdict, ...] = (
            _NOT_NOW if self._order.weight is Weight.CUED else (*_NOT_NOW, Verdict.WISH)
        )
        if self._order.weight and not self._order.seats:  # 바카디를 했었지. 도윤, 나 순서였는데
            not_now = (*not_now, Verdict.PAST)
        is_set_aside = all(
            claim.verdict in not_now or (claim.acts and not self._is_said_now(claim)) for claim in games
        )
        return not self._again and ((bool(games) and is_set_aside) or is_closed(passage, since=last))

    def _is_said_now(self, claim: Claim) -> bool:
        passage, clause = self._passage, self._clause(claim)
        is_spoken = clause.voice is not Voice.STAGE
        is_later = self._is_put_off(claim)
        is_decided = "?" not in clause.stop and bool(passage.has("<table.decided>", clause))
        return is_spoken and not is_later and (is_decided or not is_wondering(passage, claim.start))

    def _is_put_off(self, claim: Claim) -> bool:
        passage, clause = self._passage, self._clause(claim)
        if not is_put_off(passage, claim.start) or passage.precedes("<table.but_now>", claim.start):
            return False
        before = passage.rest_of_sentence(clause, -1)
        if len(before) != 1 or passage.has("<requests.later>", clause):
            return True
        # The 하고 of "도윤이하고 바카디" is "with", not "after doing".
        seat = self._tokenizer.seat(passage.text[before[0].start : before[0].end])
        return not (seat and seat.candidates)

    def _is_stated(self, claim: Claim) -> bool:
        is_remarked_on = self._passage.follows("<잔(은|는)_", claim.end)  # 두 잔은 기본이지
        if not claim.acts or is_remarked_on or not self._is_said_now(claim):
            return False
        # Beside 한 판 더, a term that went unheard would be dealt at its old value.
        is_chosen = self._again and self._passage.follows("<table.chosen>", claim.end)
        if is_chosen or self._is_labelled(claim):
            return True
        clause = self._clause(claim)
        is_linked = not clause.stop and self._passage.precedes("서|고", clause.end)  # 알아서 마셔
        following = self._passage.rest_of_sentence(clause, +1)[:1] if is_linked else []
        return all(map(self._is_plain, (clause, *following)))

    def _asks_for_a_draw(self, draw: Claim) -> bool:
        passage = self._passage
        if passage.precedes("<table.by_the_host>", draw.start):
            return False
        is_of_order = passage.precedes("<table.order_label>", draw.start)
        is_of_other = passage.precedes("<table.other_topic>", draw.start)
        is_handed_over = passage.follows("<table.drawing>", draw.end) and not is_of_other
        if not (is_of_order or is_handed_over):
            return self._is_stated(draw)
        is_spoken = self._clause(draw).voice is not Voice.STAGE
        return draw.acts and is_spoken and not is_wondering(passage, draw.start)

    def _is_labelled(self, claim: Claim) -> bool:
        passage = self._passage
        return bool(
            passage.precedes("<table.sure_label>", claim.start)
            and passage.follows("<table.after_fact>|<table.chosen>", claim.end)
        )

    def _is_plain(self, clause: Clause) -> bool:
        if clause.end - clause.start > _LONGEST_PLAIN_CLAUSE or len(self._lines) != len(
            self._passage.clauses
        ):
            return False
        lexicon = self._passage.lexicon
        line = lexicon[
            "^_(<table.around_terms>|<grammar.copula>)( <table.around_terms>)*(<grammar.copula>|)$"
        ].sub(" ", self._lines[clause.index])
        strangers = [seat.text.lower() for seat in self._order.seats if not seat.candidates]
        tokens = [token for token in self._tokenizer.tokens(line) if token.text not in strangers]
        is_about_someone = not self._order.weight and any(token.is_topic for token in tokens)  # 도윤은 네 잔
        is_talk = any(token.is_talk for token in tokens)
        return not (
            is_talk or is_about_someone or lexicon["<table.served>"].search(self._lines[clause.index])
        )

    def _is_only(self, stated: list[Claim]) -> bool:
        if any(claim.acts and claim not in stated for claim in self._terms.claims):
            return False
        spoken = [clause for clause in self._passage.clauses if clause.voice is not Voice.STAGE]
        return len(spoken) <= _MOST_TERMS and all(map(self._is_plain, spoken))

    def _has_verb(self, stated: list[Claim]) -> bool:
        clauses = {self._clause(claim).index for claim in stated}
        return any(self._clause(verb).index in clauses for verb in self._verbs)

    def _says_start(self) -> bool:
        passage = self._passage
        spans = [found.span() for found in passage.find("<table.start>") if is_meant_now(passage, found)]
        return any(
            self._is_stated(Claim(None, *span, judge_term(passage, *span))) for span in spans[:_MOST_TERMS]
        )
