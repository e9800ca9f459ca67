"""Tables, the groups that they are played in, and the posts that recruit for them."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from rpbot.model.messages import Channel, Place
from rpbot.store.rows import Rows, to_json


@dataclass(frozen=True, slots=True)
class TableRow:
    id: int
    platform: str
    group: str
    is_open: bool
    due_at: float | None
    state: str


@dataclass(frozen=True, slots=True)
class Recruitment:
    character: int
    posted_at: float
    game: str | None
    minimum: int | None
    options: frozenset[str]
    used: bool = False  # Its table has been opened.


class Tables(Rows):
    def add(self, platform: str, group: str, state: str) -> int:
        return self._insert("card_table", platform=platform, place=group, is_open=True, state=state)

    def save(self, row: TableRow, listens_to: Collection[int]) -> None:
        query = "UPDATE card_table SET is_open = ?, due_at = ?, state = ? WHERE id = ?"
        self._db.execute(query, (row.is_open, row.due_at, row.state, row.id))
        if set(listens_to) != set(
            self._column("SELECT character FROM listening WHERE card_table = ?", row.id)
        ):
            self._db.execute("DELETE FROM listening WHERE card_table = ?", (row.id,))
            self._db.executemany("INSERT INTO listening VALUES (?, ?)", [(who, row.id) for who in listens_to])

    def get(self, table: int) -> TableRow | None:
        return next(iter(self._select("WHERE id = ?", table)), None)

    def in_group(self, platform: str, group: str) -> TableRow | None:
        return next(iter(self._select("WHERE is_open AND platform = ? AND place = ?", platform, group)), None)

    def of_member(self, platform: str, account: str) -> list[TableRow]:
        return self._select(
            "WHERE is_open AND platform = ?1"
            " AND place IN (SELECT place FROM group_member WHERE platform = ?1 AND account = ?2)",
            platform,
            account,
        )

    def open(self) -> list[TableRow]:
        # Unordered in SQL, which would otherwise scan every closed table too.
        return sorted(self._select("WHERE is_open"), key=lambda row: row.id)

    def due(self, platform: str, by: float) -> list[TableRow]:
        return self._select("WHERE is_open AND platform = ? AND due_at <= ? ORDER BY due_at", platform, by)

    def next_due(self, platform: str) -> float | None:
        due: float | None = self._value(
            "SELECT min(due_at) FROM card_table WHERE is_open AND platform = ?", platform
        )
        return due

    def wake(self, table: int) -> None:
        """Have the dealer look at a table on its next round."""
        self._db.execute("UPDATE card_table SET due_at = 0 WHERE id = ? AND is_open", (table,))

    def listening_to(self, character: int) -> TableRow | None:
        clause = "WHERE id = (SELECT card_table FROM listening WHERE character = ?)"
        return next(iter(self._select(clause, character)), None)

    def live_places(self, platform: str) -> list[Place]:
        """Every conversation that an open table needs read."""
        groups = self._column("SELECT place FROM card_table WHERE is_open AND platform = ?", platform)
        accounts = self._column(
            "SELECT account.id FROM listening CROSS JOIN account USING (character) WHERE platform = ?",
            platform,
        )
        return [Place(Channel.GROUP, group) for group in groups] + [
            Place(Channel.PRIVATE, account) for account in accounts
        ]

    def live_hands(self, platform: str) -> int:
        return int(
            self._value(
                "SELECT count(*) FROM hand CROSS JOIN card_table ON card_table.id = hand.card_table"
                " WHERE status = 'live' AND platform = ?",
                platform,
            )
        )

    def playing(self, platform: str, character: int) -> TableRow | None:
        """The table of a character's oldest live hand."""
        clause = (
            "WHERE id IN (SELECT card_table FROM hand CROSS JOIN hand_player ON hand_player.hand = hand.id"
            " WHERE status = 'live' AND character = ?) AND +platform = ? ORDER BY id"
        )
        return next(iter(self._select(clause, character, platform)), None)

    def hands_in_play(self, character: int) -> int:
        return int(
            self._value(
                "SELECT count(*) FROM hand CROSS JOIN hand_player ON hand_player.hand = hand.id"
                " WHERE status = 'live' AND character = ?",
                character,
            )
        )

    def knows_members(self, platform: str, group: str) -> bool:
        query = "SELECT 1 FROM group_member WHERE platform = ? AND place = ? LIMIT 1"
        return self._value(query, platform, group) is not None

    def members(self, platform: str, group: str) -> frozenset[str]:
        query = "SELECT account FROM group_member WHERE platform = ? AND place = ?"
        return frozenset(self._column(query, platform, group))

    def set_members(self, platform: str, group: str, accounts: Collection[str]) -> None:
        self._db.execute("DELETE FROM group_member WHERE platform = ? AND place = ?", (platform, group))
        for account in accounts:
            self._insert("group_member", platform=platform, place=group, account=account)

    def add_member(self, platform: str, group: str, account: str) -> None:
        """Only to a known list: one name alone would make everyone else look absent."""
        if self.knows_members(platform, group):
            self._db.execute(
                "INSERT OR IGNORE INTO group_member VALUES (?, ?, ?)", (platform, group, account)
            )

    def record_recruitment(self, post: Recruitment) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO recruitment VALUES (?, ?, ?, ?, ?, ?)",
            (
                post.character,
                post.posted_at,
                post.game,
                post.minimum,
                to_json(sorted(post.options)),
                post.used,
            ),
        )

    def recruitment(self, character: int, since: float) -> Recruitment | None:
        query = "SELECT * FROM recruitment WHERE character = ? AND posted_at >= ?"
        row = self._db.execute(query, (character, since)).fetchone()
        if row is None:
            return None
        _character, posted_at, game, minimum, options, used = row
        return Recruitment(character, posted_at, game, minimum, frozenset(json.loads(options)), bool(used))

    def _select(self, clause: str, *parameters: Any) -> list[TableRow]:
        query = f"SELECT id, platform, place, is_open, due_at, state FROM card_table {clause}"
        return [
            TableRow(number, platform, group, bool(is_open), due_at, state)
            for number, platform, group, is_open, due_at, state in self._db.execute(query, parameters)
        ]
