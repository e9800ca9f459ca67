"""A long history of real hands of both games: `python benchmarks/large_ledger.py FILE TRANSFERS`."""

import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from rpbot.config import load_settings
from rpbot.games import GAMES
from rpbot.games.badugi.actions import Discard, Wager
from rpbot.games.barcardi.actions import Bet, Pick, Side
from rpbot.games.replay import Replay, dump_entry
from rpbot.model.cards import Shuffle
from rpbot.model.game import Deal, Entry, Expire, Move, Reason, Refusal, Setup, Turn, Waiting
from rpbot.model.messages import Channel, Message, Place
from rpbot.model.verdicts import Verdict
from rpbot.store import Store
from rpbot.store.hands import Hand, Status
from rpbot.store.inbox import Handling
from rpbot.store.ledger import GRANTS, Cause, purse_of
from rpbot.store.outbox import Delivery, Kind
from rpbot.store.roster import Role
from rpbot.store.tables import TableRow

PLATFORM = "x"
START = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
TABLES_AT_ONCE = 8
HANDS_PER_TABLE = 6
SECONDS_PER_STEP = 20
GRANT = 500

SYLLABLES = "가나다라린민서솔아연온윤은이준지하현"
DIRECTIONS = ["", "", "(잔을 밀며) ", "(턱을 괸 채 한참을 망설이다가) ", "(딜러를 흘긋 보고 웃는다.) "]
SIDES = {Side.DEALER: "딜러에게.", Side.MPC: "루시안.", Side.TIE: "타이."}
WAGERS = {
    Wager.CALL: "콜.",
    Wager.PING: "삥.",
    Wager.QUARTER: "쿼터.",
    Wager.HALF: "하프.",
    Wager.FOLD: "다이.",
}
WAGER_WEIGHTS = [10, 4, 1, 1, 3]


def build(path: Path | None, transfers: int, *, characters: int = 1000, seed: int = 0) -> Store:
    """An open store with at least that many transfers. Every hand has ended, and every table is closed."""
    store = Store.open(path)
    store.db.execute("PRAGMA cache_size = -200000")
    with store.transaction():
        _Casino(store, Random(seed), characters).run(transfers)
    store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    store.db.execute("PRAGMA cache_size = -2000")
    return store


class _Casino:
    def __init__(self, store: Store, rng: Random, characters: int) -> None:
        self.store, self.rng, self.rules = store, rng, load_settings().games
        self.now, self.transfers, self.messages = START, 0, 0
        self.mpc = store.roster.add("루시안 베일", "lucian", Role.MPC).id
        self.idle = [
            store.roster.add("".join(rng.choices(SYLLABLES, k=3)), f"player{number}").id
            for number in range(characters)
        ]

    def run(self, transfers: int) -> None:
        """Tables take turns, so their transfers interleave as they do on a busy evening."""
        tables: list[Iterator[None]] = []
        while tables or self.transfers < transfers:
            if len(tables) < TABLES_AT_ONCE and len(self.idle) >= 5 and self.transfers < transfers:
                # Skewed, so that a few regulars have very long histories.
                self.idle.sort()
                seats = range(self.rng.randint(2, 5))
                players = [self.idle.pop(int(len(self.idle) * self.rng.random() ** 4)) for _seat in seats]
                tables.append(self.table(players, transfers))
            self.now += self.rng.expovariate(1 / SECONDS_PER_STEP)
            table = self.rng.choice(tables)
            if next(table, StopIteration):
                tables.remove(table)

    def table(self, players: list[int], transfers: int) -> Iterator[None]:
        group = Place(Channel.GROUP, f"g{self.rng.getrandbits(60)}")
        table, key = self.store.tables.add(PLATFORM, group.id, "{}"), self.rng.choice(list(GAMES))
        for _hand in range(HANDS_PER_TABLE):
            if self.transfers < transfers:
                yield from self.hand(table, group, key, players)
        self.store.tables.save(TableRow(table, PLATFORM, group.id, False, None, "{}"), ())
        self.idle += players

    def hand(self, table: int, group: Place, key: str, players: list[int]) -> Iterator[None]:
        store, game, rules = self.store, GAMES[key], self.rules[key]
        for player in players:
            if store.ledger.chips(player) < 20:
                cause = Cause(self.now, organiser="총괄", note="이벤트 보상")
                self.transfers = store.ledger.post(GRANTS, purse_of(player), GRANT, Reason.GRANT, cause)
        setup = Setup(len(players), self.rng.choice(rules.minimums))
        begun = {"rules": rules.model_dump_json(), "secret": self.rng.randbytes(32), "at": self.now}
        mpc = self.mpc if game.needs_mpc else None
        hand = store.hands.get(store.hands.begin(table, key, setup, players, mpc=mpc, **begun))
        replay, number = Replay(game, setup, rules), 0
        while (turn := game.awaits(replay.state)) is not Waiting.FOR_NOTHING:
            yield
            entry, text = self.choose(hand, replay, turn)
            if isinstance(step := replay.apply(entry), Refusal):
                continue
            number += 1
            message = self.converse(hand, group, turn, text) if text else None
            store.hands.append(hand.id, number, self.now, dump_entry(game, entry), message)
            for flow in step.flows:
                source, target = hand.purse(flow.source), hand.purse(flow.target)
                cause = Cause(self.now, hand.id, number, message)
                self.transfers = store.ledger.post(source, target, flow.chips, flow.reason, cause)
        store.hands.end(hand.id, Status.FINISHED, self.now)

    def choose(self, hand: Hand, replay: Replay, turn: Turn | Waiting) -> tuple[Entry, str | None]:
        rng, chips = self.rng, self.store.ledger.chips
        if isinstance(turn, Waiting):
            return Deal(Shuffle(hand.secret, self.message_id()), tuple(map(chips, hand.players))), None
        if rng.random() < 0.02:
            return Expire(), None
        seat = turn.seats[0]
        match GAMES[hand.game].view(replay.state, seat).phase:
            case "bet":
                stake = rng.randint(hand.setup.minimum, 20)
                action, text = Bet(stake), f"{stake}잔 걸지."
            case "pick":
                side = rng.choices(list(SIDES), [9, 9, 1])[0]
                action, text = Pick(side), SIDES[side]
            case "draw":
                positions = tuple(sorted(rng.sample(range(1, 5), rng.randint(0, 3))))
                action, text = Discard(positions), " ".join(f"{place}번" for place in positions) or "패스"
            case _:
                action = rng.choices(list(WAGERS), WAGER_WEIGHTS)[0]
                text = WAGERS[action]
        return Move(seat, action, chips(hand.players[seat])), rng.choice(DIRECTIONS) + text

    def converse(self, hand: Hand, group: Place, turn: Turn, text: str) -> int:
        """Keep the player's message and an answer to it, and return the message's row."""
        inbox, outbox, player = self.store.inbox, self.store.outbox, hand.players[turn.seats[0]]
        place = Place(Channel.PRIVATE, str(player)) if turn.private else group
        self.messages += 1
        inbox.add(PLATFORM, Message(self.message_id(), place, str(player), text, self.now), player)
        inbox.finish(self.messages, Handling.HANDLED, table=hand.table, hand=hand.id, reading=Verdict.ACTION)
        answer = "받았습니다. 다음 분 차례입니다."
        line = outbox.queue(PLATFORM, place, Kind.SAY, answer, self.now, table=hand.table, hand=hand.id)
        outbox.mark(line, Delivery.DELIVERED, self.now + 2)
        return self.messages

    def message_id(self) -> str:
        return str(2 * 10**18 + self.messages)


if __name__ == "__main__":
    if len(sys.argv) != 3 or Path(sys.argv[1]).exists():
        sys.exit(f"{__doc__}\nFILE must not exist yet.")
    build(Path(sys.argv[1]), int(sys.argv[2])).close()
