"""A host opens a table, or asks for another hand: the game, the minimum and the order of play."""

from collections.abc import Collection
from dataclasses import replace
from functools import reduce

from rpbot.dealer.hearing import Hearing
from rpbot.dealer.names import every_name, listed, mpc_names, spoken_name
from rpbot.dealer.state import Stage
from rpbot.dealer.table import Table
from rpbot.model import limits
from rpbot.model.readings import Company, Offer, Request
from rpbot.model.verdicts import Verdict
from rpbot.speech.figures import minimums_offered
from rpbot.speech.narrator import narrator_for
from rpbot.store.roster import Character, Role
from rpbot.store.tables import Recruitment

_WAITING_FOR_HOST = (Stage.ASKING, Stage.RESTING)


def hear_opening(hearing: Hearing, request: Request | None) -> Verdict | None:
    """For a group with no hand in progress."""
    table = hearing.table
    if table and table.state.host == hearing.speaker.id:
        return _hear_host(hearing, table, request) or _correction_after_result(hearing, table)
    offer = _read(hearing, asked=False)
    if table is None:
        return _open(hearing, offer) if offer else None
    if offer and _is_whole(offer) and table.state.stage in _WAITING_FOR_HOST:
        return _open(hearing, offer)  # The group is not stuck with a host who has gone.
    if request is Request.AGAIN and table.state.stage is Stage.RESTING:
        hearing.reply("host_only", host=spoken_name(table.host))
        return Verdict.REQUEST
    return _correction_after_result(hearing, table)


def _is_whole(offer: Offer) -> bool:
    """A game with its players asks for a hand, where either alone could be talk of the next one."""
    return bool(offer.games and (offer.order or offer.random_order))


def _correction_after_result(hearing: Hearing, table: Table) -> Verdict | None:
    played = table.state.stage is Stage.RESTING and hearing.speaker.id in table.state.last_order
    if not (played and hearing.house.reader.corrects(hearing.text)):
        return None
    hearing.reply("correction.too_late")
    return Verdict.NOT_BINDING


def _hear_host(hearing: Hearing, table: Table, request: Request | None) -> Verdict | None:
    stage = table.state.stage
    again = request is Request.AGAIN and stage in _WAITING_FOR_HOST
    offer = _read(hearing, asked=again or stage is Stage.ASKING)
    if offer or again:
        offer = offer or Offer()
        return _take(hearing, table, offer, deals=again or _is_whole(offer) or stage is not Stage.RESTING)
    if request is Request.CLOSE:
        if not hearing.requests_outright(request):
            hearing.reply("closed")  # So that a host who was misheard finds out.
        table.close()
        return Verdict.REQUEST
    return None


def _members(hearing: Hearing) -> list[Character]:
    return hearing.house.store.roster.in_group(hearing.house.venue.name, hearing.message.place.id)


def _read(hearing: Hearing, *, asked: bool) -> Offer | None:
    """Names are looked for in the group first, which is quicker and tells namesakes apart."""
    members = _members(hearing)
    if members:
        offer = _read_among(hearing, members, asked)
        if offer is None or (not offer.order_unclear and all(seat.candidates for seat in offer.order)):
            return offer
    return _read_among(hearing, hearing.house.store.roster.everyone(), asked)


def _read_among(hearing: Hearing, characters: list[Character], asked: bool) -> Offer | None:
    house = hearing.house
    players = [character for character in characters if character.plays]
    mpcs = [name for mpc in house.store.roster.with_role(Role.MPC) for name in mpc_names(mpc, players)]
    names = {player.id: every_name(player) for player in players}
    last_order = tuple(hearing.table.state.last_order) if hearing.table else ()
    company = Company(hearing.speaker.id, names, (*house.dealer_names, *mpcs), last_order)
    return house.reader.opening(hearing.text, company, asked=asked)


def _open(hearing: Hearing, offer: Offer) -> Verdict:
    house, now = hearing.house, hearing.message.sent_at
    post = _post_of(hearing, hearing.speaker.id, offer)
    if post is None and _may_not_host(hearing, offer):
        return Verdict.OPENING
    if hearing.table:
        hearing.table.close()
        hearing.table.save(due_at=None)
    table = hearing.table = Table.open(house, hearing.message.place, hearing.speaker, now)
    if post:
        house.store.tables.record_recruitment(replace(post, used=True))
        table.state.game, table.state.minimum, table.state.options = (
            post.game,
            post.minimum,
            set(post.options),
        )
    return _take(hearing, table, offer)


def _post_of(hearing: Hearing, character: int, offer: Offer) -> Recruitment | None:
    """A recent recruitment post, unless it was for another game."""
    since = hearing.message.sent_at - hearing.house.settings.table.recruitment_hours * 3600
    post = hearing.house.store.tables.recruitment(character, since)
    return None if post and post.game and offer.games and post.game not in offer.games else post


def _may_not_host(hearing: Hearing, offer: Offer) -> bool:
    """For a speaker with no post of their own; says why not."""
    named = [mention.candidates[0] for mention in offer.order if len(mention.candidates) == 1]
    for character in [member.id for member in _members(hearing)] or named:
        if (post := _post_of(hearing, character, offer)) and not post.used:
            hearing.reply("recruiter_opens", host=spoken_name(hearing.house.store.roster.get(character)))
            return True
    if required := hearing.house.settings.table.require_recruitment:
        hearing.reply("recruit_first")
    return required


def _take(hearing: Hearing, table: Table, offer: Offer, *, deals: bool = True) -> Verdict:
    """Add what the host said to what is known, then ask for the rest, seat the table or wait for 한 판 더."""
    state = table.state
    table.rest(Stage.ASKING)
    state.salt = hearing.message.message_id
    if offer.games:
        game = offer.games[0] if len(offer.games) == 1 else None
        # Naming the game afresh after a hand also leaves its variant behind.
        if state.game not in (None, game) or (offer.minimums and offer.order and state.order):
            state.options = set()
        state.game = game
    if offer.minimums or offer.minimum_unclear:
        state.minimum = offer.minimums[0] if len(offer.minimums) == 1 else None
    state.options |= offer.options
    if state.game:
        state.options &= table.game.options
    problems = {"minimum": _check_minimum(table), "order": _take_order(hearing, table, offer)}
    if state.game and state.minimum and state.order:
        state.stage = Stage.SEATING if deals else Stage.RESTING
        if not deals:
            title = table.narrator.title(table.house.voice, frozenset(state.options))
            order = listed(table.characters(state.order), " → ")
            hearing.reply("ask.noted", game=title, minimum=state.minimum, order=order)
    else:
        explained = {fact: words for fact, words in problems.items() if words}
        hearing.aside(" ".join([*explained.values(), *_question(hearing, table, besides=explained)]))
    return Verdict.OPENING


def _take_order(hearing: Hearing, table: Table, offer: Offer) -> str | None:
    state = table.state
    if offer.order or offer.order_unclear:
        state.order = []
        for mention in offer.order:
            written = mention.text[: limits.NAME_CHARACTERS]
            if not mention.candidates:
                return table.word("refused.unknown_name", name=written)
            if len(mention.candidates) > 1:
                namesakes = table.characters(list(mention.candidates[:5]))
                choices = ", ".join(
                    f"{who.name}(@{who.handle})" if who.handle else who.name for who in namesakes
                )
                return table.word("refused.two_names", name=written, choices=choices)
        order = [mention.candidates[0] for mention in offer.order]
        if twice := [player for player in dict.fromkeys(order) if order.count(player) > 1]:
            return table.word("refused.named_twice", players=listed(table.characters(twice)))
        state.order = order
    if offer.random_order:
        state.order = state.order or [member.id for member in _members(hearing) if member.plays]
        table.house.chance.rng.shuffle(state.order)
    return None


def _check_minimum(table: Table) -> str | None:
    state = table.state
    if state.game is None or state.minimum is None:
        return None
    rules, minimum = table.house.settings.games[state.game], state.minimum
    if minimum in rules.minimums:
        return None
    state.minimum = None
    return table.word("refused.minimum", minimum=minimum, offered=minimums_offered(rules))


def _question(hearing: Hearing, table: Table, besides: Collection[str]) -> list[str]:
    """One question for all that is missing, after an echo of what is not."""
    state, voice, games = table.state, table.house.voice, table.house.settings.games
    known, missing = [], []
    if state.game:
        known.append(table.narrator.title(voice, frozenset(state.options)))
    else:
        titles = "·".join(narrator_for(game).title(voice, frozenset()) for game in games)
        missing.append(table.word("ask.game", offered=titles))
    if state.minimum:
        known.append(table.word("ask.known_minimum", minimum=state.minimum))
    elif "minimum" not in besides:
        rules = [games[state.game]] if state.game else games.values()
        missing.append(table.word("ask.minimum", offered=minimums_offered(*rules)))
    if not state.order and "order" not in besides:
        missing.append(table.word("ask.order"))
    if not missing:
        return []
    echo = [table.word("ask.known", known=", ".join(known))] if known else []
    together = reduce(lambda first, second: table.word("ask.both", first=first, second=second), missing)
    return [*echo, hearing.word("ask.missing", missing=together)]
