"""바카디 in words: a `Narrator`."""

from collections.abc import Collection, Sequence

from rpbot.games.barcardi.actions import Action, Bet, Leave, Phase, Pick, Side
from rpbot.games.barcardi.coup import DEALER_FEE, NATURAL, TIE_ODDS, score
from rpbot.games.barcardi.settings import BarcardiRules
from rpbot.games.barcardi.state import (
    Abandoned,
    BetPlaced,
    BettingClosed,
    DroppedOut,
    Exit,
    Picked,
    Player,
    Settled,
    State,
)
from rpbot.games.values import faces, numbered
from rpbot.model.cards import Card
from rpbot.model.game import Event
from rpbot.speech.figures import duration, signed, table_size
from rpbot.speech.voice import Cast, Name, Slot, Voice


def title(voice: Voice, options: Collection[str]) -> str:
    return voice.line("barcardi.title")


def event(voice: Voice, cast: Cast, event: Event, balances: Sequence[int]) -> str:
    match event:
        case BetPlaced(seat, chips, None):
            return voice.line("barcardi.echo.bet", player=cast.players[seat], chips=chips)
        case BetPlaced(seat, chips, Side() as pick):
            side = _side(voice, cast, pick)
            return voice.line("barcardi.echo.bet_and_pick", player=cast.players[seat], chips=chips, side=side)
        case Picked(seat, pick, changed):
            key = "barcardi.echo.pick_changed" if changed else "barcardi.echo.pick"
            return voice.line(key, player=cast.players[seat], side=_side(voice, cast, pick))
        case DroppedOut(seat, Player(exit=Exit.MISSED_PICK) as player):
            key = "barcardi.echo.missed_pick_lost" if player.net else "barcardi.echo.missed_pick_refunded"
            return voice.line(key, player=cast.players[seat], chips=player.stake, balance=balances[seat])
        case DroppedOut(seat, player):
            return voice.line(f"barcardi.echo.{player.exit}", player=cast.players[seat])
        case BettingClosed():
            return voice.line("barcardi.echo.betting_closed")
        case Abandoned():
            return voice.line("barcardi.result.abandoned")
        case Settled():
            return _result(voice, cast, event, balances)
    raise TypeError(f"{type(event).__name__} is no 바카디 event")


def prompt(voice: Voice, cast: Cast, state: State, balances: Sequence[int]) -> str:
    if not isinstance(state.stage, Phase):
        return ""
    return voice.line(
        f"barcardi.prompt.{state.stage}",
        player=cast.players[state.to_act],
        balance=balances[state.to_act],
        minimum=state.setup.minimum,
        chips=state.players[state.to_act].stake,
        mpc=_side(voice, cast, Side.MPC),
    )


def action(voice: Voice, cast: Cast, action: Action) -> str:
    match action:
        case Bet(chips, pick):
            amount = voice.line(f"barcardi.label.{chips if isinstance(chips, str) else 'chips'}", chips=chips)
            if pick is None:
                return amount
            key = "barcardi.label.on_tie" if pick is Side.TIE else "barcardi.label.on_person"
            return voice.line(key, side=_side(voice, cast, pick), amount=amount)
        case Pick(side):
            return _side(voice, cast, side).text
        case Leave():
            return voice.line("barcardi.label.leave")


def hand(voice: Voice, cards: Sequence[Card]) -> str:
    return voice.line("barcardi.label.hand", cards=numbered(cards), score=score(cards))


def rules(voice: Voice, rules: BarcardiRules) -> str:
    return voice.line("barcardi.rules.brief", **_in_force(voice, rules))


def rule_sheet(voice: Voice, rules: BarcardiRules) -> str:
    slots = _in_force(voice, rules)
    parts = ("table", "betting", "picking", "cards", "third_card", "payout", "shuffle")
    return "\n\n".join(voice.line(f"barcardi.sheet.{part}", **slots) for part in parts)


def _side(voice: Voice, cast: Cast, side: Side) -> Name:
    return cast.mpc if side is Side.MPC and cast.mpc else Name(voice.line(f"barcardi.side.{side}"))


def _result(voice: Voice, cast: Cast, settled: Settled, balances: Sequence[int]) -> str:
    coup, winner = settled.coup, settled.coup.winner
    low, high = sorted(map(score, coup))
    verdict = "barcardi.result.tie" if winner is Side.TIE else "barcardi.result.winner"
    lines = (
        voice.line("barcardi.result.opening"),
        _cards(voice, _side(voice, cast, Side.MPC), coup.mpc),
        _cards(voice, _side(voice, cast, Side.DEALER), coup.dealer),
        voice.line(verdict, side=_side(voice, cast, winner), high=high, low=low),
        *(_outcome(voice, cast, *seat) for seat in zip(cast.players, settled.players, balances, strict=True)),
        voice.line("barcardi.result.proof", secret=settled.shuffle.secret.hex(), salt=settled.shuffle.salt),
    )
    return "\n".join(lines)


def _cards(voice: Voice, side: Name, cards: tuple[Card, ...]) -> str:
    first, third = cards[:2], cards[2:]
    kind = "drew" if third else "natural" if score(first) >= NATURAL else "stood"
    return voice.line(
        f"barcardi.result.{kind}",
        side=side,
        cards=faces(first),
        first_score=score(first),
        third=faces(third),
        score=score(cards),
    )


def _outcome(voice: Voice, cast: Cast, name: Name, player: Player, balance: int) -> str:
    net = signed(player.net)
    if player.pick is None:
        kind = "unpicked" if player.stake else "absent"
        return voice.line(f"barcardi.result.{kind}", player=name, net=net, balance=balance)
    paid_fee = player.pick is Side.DEALER and player.net == player.stake - DEALER_FEE
    return voice.line(
        "barcardi.result.player_less_fee" if paid_fee and player.net else "barcardi.result.player",
        player=name,
        side=_side(voice, cast, player.pick),
        chips=player.stake,
        net=net,
        fee=DEALER_FEE,
        balance=balance,
    )


def _in_force(voice: Voice, rules: BarcardiRules) -> dict[str, Slot]:
    maximum = rules.max_bet
    return table_size(rules) | {
        "maximum": (
            voice.line("barcardi.rules.maximum", chips=maximum)
            if maximum
            else voice.line("barcardi.rules.no_maximum")
        ),
        "bet_time": duration(rules.bet_seconds),
        "pick_time": duration(rules.pick_seconds),
        "missed_pick": voice.line(f"barcardi.rules.missed_pick_{rules.missed_pick}"),
        "tie": voice.line(f"barcardi.rules.tie_{'returns' if rules.tie_returns_stakes else 'loses'}"),
        "odds": TIE_ODDS,
        "fee": DEALER_FEE,
    }
