"""로우바둑이 in words: a `Narrator`."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from rpbot.games.badugi.actions import AFTER_MORNING, Action, Chips, Discard, DiscardCount, Wager
from rpbot.games.badugi.play import unanswered
from rpbot.games.badugi.pots import Pot
from rpbot.games.badugi.prices import legal_bets
from rpbot.games.badugi.ranking import low_to_high, playing_cards
from rpbot.games.badugi.settings import BadugiRules
from rpbot.games.badugi.state import (
    EXCHANGES,
    AnswerHeld,
    Anted,
    Betting,
    BettingSkipped,
    Dealt,
    Exchange,
    Exchanged,
    Hand,
    Returned,
    Served,
    Settled,
    State,
    Wagered,
)
from rpbot.games.values import faces, numbered, position_mark
from rpbot.model.cards import Card, rank_name
from rpbot.model.game import Event, Seat
from rpbot.speech.figures import duration, signed, table_size
from rpbot.speech.voice import Cast, Slot, Voice

_TOP_HANDS = {"A234": "golf", "A235": "second", "A245": "third"}
_CLASSES = {4: "made", 3: "base", 2: "two_base", 1: "one_card"}


def title(voice: Voice, options: Collection[str]) -> str:
    return voice.line("badugi.title_after_morning" if AFTER_MORNING in options else "badugi.title")


def event(voice: Voice, cast: Cast, event: Event, balances: Sequence[int]) -> str:
    match event:
        case Anted():
            return " ".join(_antes(voice, cast, event))
        case Dealt(seat, cards):
            return voice.line("badugi.private.dealt", player=cast.players[seat], hand=hand(voice, cards))
        case Wagered():
            return _wager(voice, cast, event)
        case Returned(seat, chips):
            return voice.line("badugi.echo.returned", player=cast.players[seat], chips=chips)
        case BettingSkipped():
            return voice.line("badugi.echo.betting_skipped")
        case AnswerHeld(_, positions):
            return voice.line("badugi.private.held", answer=action(voice, cast, Discard(positions)))
        case Served(_, cards, thrown, drawn):
            held = hand(voice, cards)
            return voice.line("badugi.private.served", thrown=faces(thrown), drawn=faces(drawn), hand=held)
        case Exchanged():
            return " ".join(_exchange(voice, cast, event))
        case Settled():
            return "\n".join(_result(voice, cast, event, balances))
    raise TypeError(f"{type(event).__name__} is no 바둑이 event")


def prompt(voice: Voice, cast: Cast, state: State, balances: Sequence[int]) -> str:
    match state:
        case Hand(stage=Betting() as betting):
            seat = betting.queue[0]
            bets = legal_bets(state, betting, balances[seat])
            return voice.line(
                "badugi.prompt.bet",
                round=voice.line(f"badugi.round.{('first', *EXCHANGES)[len(state.exchanges)]}"),
                pot=sum(state.paid),
                player=cast.players[seat],
                balance=balances[seat],
                bets=" · ".join(_priced(voice, cast, wager, price) for wager, price in bets.items()),
            )
        case Hand(stage=Exchange() as exchange):
            waiting = ((seat, balances[seat]) for seat in unanswered(exchange))
            return voice.line(
                "badugi.prompt.exchange",
                exchange=voice.line(f"badugi.exchange.{EXCHANGES[len(state.exchanges)]}"),
                pot=sum(state.paid),
                players=_each(voice, cast, "badugi.prompt.waiting", waiting),
            )
    return ""


def action(voice: Voice, cast: Cast, action: Action) -> str:
    match action:
        case Wager():
            return voice.line(f"badugi.wager.{action}")
        case Chips(chips):
            return voice.line("badugi.label.chips", chips=chips)
        case Discard(()):
            return voice.line("badugi.label.pass")
        case Discard(positions):
            return voice.line("badugi.label.positions", positions="".join(map(position_mark, positions)))
        case DiscardCount(count):
            return voice.line("badugi.label.count", count=count)


def hand(voice: Voice, cards: Sequence[Card]) -> str:
    return voice.line("badugi.label.hand", cards=numbered(cards), rank=_rank(voice, cards))


def rules(voice: Voice, rules: BadugiRules) -> str:
    return voice.line("badugi.rules.brief", **_in_force(voice, rules))


def rule_sheet(voice: Voice, rules: BadugiRules) -> str:
    slots = _in_force(voice, rules)
    parts = ("table", "course", "ranking", "names", "bets", "rounds", "exchange", "clock", "showdown")
    return "\n\n".join(voice.line(f"badugi.sheet.{part}", **slots) for part in parts)


def _rank(voice: Voice, cards: Sequence[Card]) -> str:
    ranks = [rank_name(card) for card in playing_cards(cards)]
    name = _TOP_HANDS.get("".join(ranks)) or _CLASSES[len(ranks)]
    return voice.line(f"badugi.rank.{name}", top=ranks[-1], ranks=", ".join(ranks))


def _each(voice: Voice, cast: Cast, key: str, amounts: Iterable[tuple[Seat, int]]) -> str:
    return ", ".join(voice.line(key, player=cast.players[seat], chips=chips) for seat, chips in amounts)


def _priced(voice: Voice, cast: Cast, wager: Wager, price: int) -> str:
    name = action(voice, cast, wager)
    return voice.line("badugi.label.priced", wager=name, chips=price) if price else name


def _antes(voice: Voice, cast: Cast, anted: Anted) -> Iterator[str]:
    yield voice.line("badugi.echo.anted", ante=anted.ante, pot=sum(anted.paid))
    for seat in anted.all_in:
        yield voice.line("badugi.echo.anted_all_in", player=cast.players[seat], chips=anted.paid[seat])


def _wager(voice: Voice, cast: Cast, bet: Wagered) -> str:
    kind = "missed" if bet.missed else "all_in" if bet.all_in else "bet" if bet.chips else "free"
    wager = action(voice, cast, bet.wager)
    return voice.line(f"badugi.echo.{kind}", player=cast.players[bet.seat], wager=wager, chips=bet.chips)


def _exchange(voice: Voice, cast: Cast, exchanged: Exchanged) -> Iterator[str]:
    counts = ", ".join(
        voice.line(
            f"badugi.echo.{'drew' if count else 'missed_draw' if seat in exchanged.missed else 'passed'}",
            player=cast.players[seat],
            count=count,
        )
        for seat, count in exchanged.counts
    )
    name = voice.line(f"badugi.exchange.{exchanged.name}")
    yield voice.line("badugi.echo.exchanged", exchange=name, counts=counts)
    if exchanged.reshuffled:
        yield voice.line("badugi.echo.reshuffled")


def _result(voice: Voice, cast: Cast, settled: Settled, balances: Sequence[int]) -> Iterator[str]:
    yield voice.line("badugi.result.showdown" if settled.shown else "badugi.result.uncontested")
    for seat, cards in settled.shown:
        shown, rank = faces(low_to_high(cards)), _rank(voice, cards)
        yield voice.line("badugi.result.shown", player=cast.players[seat], cards=shown, rank=rank)
    for number, pot in enumerate(settled.pots):
        kind = "side" if number else "main" if len(settled.pots) > 1 else "only"
        yield _award(voice, cast, voice.line(f"badugi.pot.{kind}"), pot)
    for player, net, balance in zip(cast.players, settled.nets, balances, strict=True):
        yield voice.line("badugi.result.player", player=player, net=signed(net), balance=balance)


def _award(voice: Voice, cast: Cast, name: str, pot: Pot) -> str:
    if len(pot.shares) > 1:
        shares = _each(voice, cast, "badugi.result.share", pot.shares)
        return voice.line("badugi.result.split", pot=name, chips=pot.chips, shares=shares)
    return voice.line("badugi.result.won", pot=name, chips=pot.chips, player=cast.players[pot.shares[0][0]])


def _in_force(voice: Voice, rules: BadugiRules) -> dict[str, Slot]:
    raises = "unlimited" if rules.max_raises is None else "capped" if rules.max_raises else "none"
    return table_size(rules) | {
        "ante_seeds": rules.ante_seeds,
        "pot": voice.line(f"badugi.rules.pot_{'with' if rules.pot_includes_call else 'without'}_call"),
        "raises": voice.line(f"badugi.rules.raises_{raises}", count=rules.max_raises or 0),
        "rotation": voice.line(
            f"badugi.rules.order_{'moves' if rules.rotate_seats else 'stays'}", count=rules.rotate_seats
        ),
        "bet_time": duration(rules.bet_seconds),
        "exchange_time": duration(rules.exchange_seconds),
    }
