"""The 바둑이 engine beside PokerKit, on the same hands: `python benchmarks/engine.py`."""

import importlib
import random
import time
import warnings
from itertools import combinations

import pokerkit

from rpbot.config.settings import load_settings
from rpbot.games import GAMES
from rpbot.games.badugi import ranking
from rpbot.games.badugi.actions import Discard, Wager
from rpbot.games.badugi.prices import legal_bets
from rpbot.games.replay import Replay
from rpbot.model.cards import DECK, Shuffle
from rpbot.model.game import Deal, Move, Setup, Step, Turn

GAME = GAMES["badugi"]
SEATS = 5
STACK = 10**12  # Nobody goes all-in, so every bet is legal in both engines.
SETUP = Setup(SEATS, minimum=1)
HANDS = 300
ROUNDS = 3
# Bets that never fall below PokerKit's minimum raise, as often as each is to be chosen.
OPENING = [Wager.CHECK, Wager.CHECK, Wager.HALF]
FACING_A_BET = [Wager.CALL] * 6 + [Wager.FOLD] * 2 + [Wager.FULL]


def measure() -> list[dict]:
    rng = random.Random()  # New hands on every run.
    with warnings.catch_warnings(action="ignore"):  # PokerKit warns at every reshuffle.
        return [_ranking(rng), _whole_hands(rng)]


def _cpu_seconds(job) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def _ranking(rng: random.Random) -> dict:
    hands = list(combinations(DECK, 4))
    rng.shuffle(hands)
    # PokerKit gets a sample, as it needs a quarter of a minute for all, and its cards ready parsed.
    cards = {card: next(pokerkit.Card.parse(card[0] + card[1].lower())) for card in DECK}
    sample = [[cards[card] for card in hand] for hand in hands[:20_000]]
    ours = _cpu_seconds(lambda: list(map(importlib.reload(ranking).strength, hands)))
    baseline = _cpu_seconds(lambda: list(map(pokerkit.BadugiHand.from_game, sample)))
    return {
        "what": "바둑이 hands ranked (building our tables included, PokerKit's not)",
        "ours": len(hands) / ours,
        "baseline": len(sample) / baseline,
        "unit": "hands/s",
        "goal": "20× PokerKit",
    }


def _whole_hands(rng: random.Random) -> dict:
    rules = load_settings().games["badugi"]
    plans = [_plan(rules, rng) for _ in range(HANDS)]
    ours = baseline = float("inf")
    for _ in range(ROUNDS):
        ours = min(ours, _cpu_seconds(lambda: [_play_ours(rules, *plan) for plan in plans]))
        baseline = min(baseline, _cpu_seconds(lambda: [_play_pokerkit(moves) for _, moves in plans]))
    return {
        "what": "Whole 5-seat 바둑이 hands, engine only (shuffle included, the same moves in both)",
        "ours": HANDS / ours,
        "baseline": HANDS / baseline,
        "unit": "hands/s",
        "goal": "4× PokerKit",
    }


def _plan(rules, rng: random.Random) -> tuple[bytes, list[tuple]]:
    """A random hand's secret, and each move as (seat, action, price)."""
    secret, moves = rng.randbytes(32), []
    replay = _dealt(rules, secret)
    while isinstance(turn := GAME.awaits(replay.state), Turn):
        if turn.private:
            action, price = Discard(tuple(sorted(rng.sample(range(1, 5), rng.randint(0, 4))))), 0
        else:
            prices = legal_bets(replay.state, replay.state.stage, STACK)
            action = rng.choice(OPENING if Wager.CHECK in prices else FACING_A_BET)
            price = prices[action]
        moves.append((turn.seats[0], action, price))
        replay.apply(Move(turn.seats[0], action, STACK))
    return secret, moves


def _dealt(rules, secret: bytes) -> Replay:
    replay = Replay(GAME, SETUP, rules)
    replay.apply(Deal(Shuffle(secret, "1900000000000000000"), (STACK,) * SEATS))
    return replay


def _play_ours(rules, secret: bytes, moves: list[tuple]) -> None:
    replay = _dealt(rules, secret)
    for seat, action, _ in moves:
        assert isinstance(replay.apply(Move(seat, action, STACK)), Step)


# Each draw needs a street object of its own: PokerKit finds the last street by identity.
_STREETS = (
    pokerkit.Street(False, (False,) * 4, 0, False, pokerkit.Opening.POSITION, 1, None),
    *(pokerkit.Street(False, (), 0, True, pokerkit.Opening.POSITION, 1, None) for _ in range(3)),
)
_GAME = (tuple(pokerkit.Automation), pokerkit.Deck.REGULAR, (pokerkit.BadugiHand,), _STREETS)


def _play_pokerkit(moves: list[tuple]) -> None:
    state = pokerkit.State(*_GAME, pokerkit.BettingStructure.NO_LIMIT, True, 1, 0, 0, STACK, SEATS)
    for seat, action, price in moves:
        if isinstance(action, Discard):
            state.stand_pat_or_discard([state.hole_cards[seat][place - 1] for place in action.positions])
        elif action is Wager.FOLD:
            state.fold()
        elif action in (Wager.CHECK, Wager.CALL):
            state.check_or_call()
        else:
            state.complete_bet_or_raise_to(state.bets[seat] + price)
    assert not state.status


if __name__ == "__main__":
    for row in measure():
        figures = f"{row['ours']:,.0f} against {row['baseline']:,.0f} {row['unit']}"
        print(f"{row['what']}: {figures}, {row['ours'] / row['baseline']:.1f}× (goal: {row['goal']})")
