"""A hand with balances beside it, for tests of the engines and of their words."""

import random
from functools import cache

from rpbot.config.settings import load_settings
from rpbot.games import GAMES
from rpbot.games.badugi.actions import Chips, Discard, DiscardCount, Wager
from rpbot.games.barcardi.actions import Bet, Leave, Pick, Side
from rpbot.games.replay import Replay
from rpbot.model.cards import Shuffle
from rpbot.model.game import Bank, Deal, Expire, Move, Refusal, Setup, Step, Turn, Waiting

PASS = Discard(())


@cache
def settings():
    return load_settings()


def rules_of(key, **changes):
    return GAMES[key].rules_type(**settings().games[key].model_dump() | changes)


def stacked(*hands, then=""):
    """The top of a 바둑이 deck that deals these hands."""
    rounds = zip(*(hand.split() for hand in hands), strict=True)
    return " ".join([*(card for cards in rounds for card in cards), then])


class Table:
    def __init__(self, key, balances, *, minimum=2, options=(), **rules):
        self.game = GAMES[key]
        self.setup = Setup(len(balances), minimum, frozenset(options))
        self.rules = rules_of(key, **rules)
        self.replay = Replay(self.game, self.setup, self.rules)
        self.balances = list(balances)
        self.banks = dict.fromkeys(Bank, 0)
        self.log = []

    @property
    def state(self):
        return self.replay.state

    @property
    def turn(self):
        return self.game.awaits(self.state)

    @property
    def pot(self):
        return self.banks[Bank.POT]

    def apply(self, entry):
        step = self.replay.apply(entry)
        if isinstance(step, Step):
            self.log.append(entry)
            for flow in step.flows:
                assert flow.chips > 0
                for account, change in ((flow.source, -flow.chips), (flow.target, flow.chips)):
                    (self.banks if isinstance(account, Bank) else self.balances)[account] += change
                assert min(*self.balances, self.pot) >= 0
            assert self.turn is not Waiting.FOR_NOTHING or self.pot == 0
        return step

    def deal(self, top="", secret=b"secret"):
        return self.apply(Deal(Shuffle(secret, "77", tuple(top.split())), tuple(self.balances)))

    def move(self, seat, action):
        return self.apply(Move(seat, action, self.balances[seat]))

    def play(self, *actions):
        """Each action is made by the first seat that owes one, and must be accepted."""
        for action in actions:
            step = self.move(self.turn.seats[0], action)
            assert isinstance(step, Step), step
        return step

    def refusal(self, action):
        state = self.state
        refusal = self.move(self.turn.seats[0], action)
        assert isinstance(refusal, Refusal) and self.state is state
        return refusal.reason

    def expire(self):
        return self.apply(Expire())

    def run_out(self):
        """Let every clock run out: in 바둑이, checks and passes down to the showdown."""
        while isinstance(self.turn, Turn):
            step = self.expire()
        return step

    def view(self, seat):
        return self.game.view(self.state, seat)

    def correctable(self, from_prose=True):
        return self.game.correctable(self.replay.before_last_move, self.state, from_prose=from_prose)


def random_table(key, seed):
    """A table with short stacks and odd settings, and the steps of a hand full of mistakes."""
    rng = random.Random(seed)
    balances = [rng.choice([0, 1, 2, 3, 7, 20, 45, 300, 300, 5000, 5000]) for _ in range(2 + seed % 7)]
    if key == "badugi":
        rules = {
            "ante_seeds": rng.choice([1, 1, 2]),
            "pot_includes_call": rng.random() < 0.3,
            "max_raises": rng.choice([None, None, 0, 2]),
            "options": ["after_morning"] * (rng.random() < 0.3),
        }
    else:
        rules = {
            "max_bet": rng.choice([None, 10]),
            "missed_pick": rng.choice(["refund", "lose"]),
            "tie_returns_stakes": rng.random() < 0.5,
        }
    table = Table(key, balances, minimum=rng.choice([2, 4, 6]), **rules)
    return table, _random_steps(table, rng)


def _random_steps(table, rng):
    for _ in range(2000):
        turn = table.turn
        if turn is Waiting.FOR_NOTHING:
            return
        if turn is Waiting.FOR_DECK:
            yield turn, None, table.deal(secret=rng.randbytes(32))
        elif rng.random() < 0.05:
            yield turn, None, table.expire()
        else:
            seat = rng.choice(turn.seats) if rng.random() < 0.85 else rng.randrange(table.setup.players)
            yield turn, seat, table.move(seat, _random_action(table.game.key, turn, rng))
    raise AssertionError("the hand never ended")


def _random_action(key, turn, rng):
    if key == "barcardi":
        side = rng.choice(list(Side))
        chips = rng.choice(["all", "min", 1, 6, 7, 30])
        return rng.choice([Bet(chips), Bet(chips), Bet(chips, side), Pick(side), Pick(side), Leave()])
    if turn.private == (rng.random() < 0.9):
        positions = tuple(sorted(rng.sample(range(1, 5), rng.randint(0, 4))))
        return Discard(positions) if rng.random() < 0.9 else DiscardCount(rng.randint(1, 3))
    return rng.choice([*Wager, *[Wager.CALL] * 8, Chips(rng.randint(1, 12))])
