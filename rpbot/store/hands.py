"""Hands: what each began with, and its log."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rpbot.model.game import Bank, Seat, Setup
from rpbot.store.ledger import HOUSE, pot_of, purse_of
from rpbot.store.rows import Rows, to_json


class Status(StrEnum):
    LIVE = "live"
    FINISHED = "finished"
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Hand:
    id: int
    table: int
    game: str
    setup: Setup
    players: tuple[int, ...]  # Characters, by seat.
    mpc: int | None
    rules: str  # JSON.
    secret: bytes = field(repr=False)
    started_at: float
    status: Status
    ended_at: float | None
    voided_by: str | None
    void_reason: str | None

    def purse(self, party: Seat | Bank) -> str:
        if isinstance(party, Bank):
            return pot_of(self.id) if party is Bank.POT else HOUSE
        return purse_of(self.players[party])


@dataclass(frozen=True, slots=True)
class LogEntry:
    number: int
    at: float
    entry: dict[str, Any] = field(repr=False)  # A deal holds the secret.
    message: int | None


class Hands(Rows):
    def begin(
        self,
        table: int,
        game: str,
        setup: Setup,
        players: Sequence[int],
        *,
        mpc: int | None,
        rules: str,
        secret: bytes,
        at: float,
    ) -> int:
        hand = self._insert(
            "hand",
            card_table=table,
            game=game,
            minimum=setup.minimum,
            options=to_json(sorted(setup.options)),
            players=to_json(list(players)),
            mpc=mpc,
            rules=rules,
            secret=secret,
            started_at=at,
        )
        self._db.executemany("INSERT INTO hand_player VALUES (?, ?)", [(player, hand) for player in players])
        return hand

    def get(self, hand: int) -> Hand:
        """Raises `IndexError` for an unknown id."""
        return self._select("WHERE id = ?", hand)[0]

    def append(
        self, hand: int, number: int, at: float, entry: Mapping[str, Any], message: int | None
    ) -> None:
        self._insert("hand_entry", hand=hand, number=number, at=at, entry=to_json(entry), message=message)

    def log(self, hand: int) -> list[LogEntry]:
        query = "SELECT number, at, entry, message FROM hand_entry WHERE hand = ? ORDER BY number"
        return [
            LogEntry(number, at, json.loads(entry), message)
            for number, at, entry, message in self._db.execute(query, (hand,))
        ]

    def end(
        self, hand: int, status: Status, at: float, by: str | None = None, reason: str | None = None
    ) -> None:
        self._db.execute(
            "UPDATE hand SET status = ?, ended_at = ?, voided_by = ?, void_reason = ? WHERE id = ?",
            (status, at, by, reason, hand),
        )

    def _select(self, clause: str, *parameters: Any) -> list[Hand]:
        query = (
            "SELECT id, card_table, game, minimum, options, players, mpc, rules, secret, started_at,"
            f" status, ended_at, voided_by, void_reason FROM hand {clause}"
        )
        return [_hand(*row) for row in self._db.execute(query, parameters)]


def _hand(number: int, table: int, game: str, minimum: int, options: str, seats: str, *rest: Any) -> Hand:
    mpc, rules, secret, started_at, status, *ending = rest
    players = tuple(json.loads(seats))
    setup = Setup(len(players), minimum, frozenset(json.loads(options)))
    return Hand(number, table, game, setup, players, mpc, rules, secret, started_at, Status(status), *ending)
