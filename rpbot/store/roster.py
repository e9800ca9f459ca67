"""Characters, and the accounts that speak for them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rpbot.store.rows import Rows, to_json


class Role(StrEnum):
    PLAYER = "player"
    STAFF = "staff"  # A player who can also grant and take chips by private message.
    MPC = "mpc"
    ORGANISER = "organiser"  # 총괄계: staff who may not be in a table's group.


@dataclass(frozen=True, slots=True)
class Character:
    id: int
    name: str
    handle: str | None
    role: Role
    aliases: tuple[str, ...]
    spoken: str
    opted_out: bool
    removed: bool = False

    @property
    def plays(self) -> bool:
        return self.role in (Role.PLAYER, Role.STAFF) and not self.removed


class Roster(Rows):
    def add(
        self,
        name: str,
        handle: str | None = None,
        role: Role = Role.PLAYER,
        aliases: Iterable[str] = (),
        spoken: str = "",
    ) -> Character:
        columns = {"name": name, "handle": handle, "role": role, "spoken": spoken}
        return self.get(self._insert("character", aliases=to_json(list(aliases)), **columns))

    def update(self, changed: Character) -> None:
        self._db.execute(
            "UPDATE character SET name = ?, handle = ?, role = ?, aliases = ?, spoken = ?, opted_out = ?"
            " WHERE id = ?",
            (
                *(changed.name, changed.handle, changed.role, to_json(changed.aliases)),
                *(changed.spoken, changed.opted_out, changed.id),
            ),
        )

    def remove(self, character: int) -> None:
        self._db.execute("UPDATE character SET removed = 1 WHERE id = ?", (character,))
        self.unbind(character)

    def get(self, character: int) -> Character:
        """Removed or not. Raises `IndexError` for an unknown id."""
        return self._select("WHERE id = ?", character)[0]

    def everyone(self) -> list[Character]:
        return self._select("WHERE NOT removed ORDER BY id")

    def is_empty(self) -> bool:
        return self._value("SELECT 1 FROM character WHERE NOT removed LIMIT 1") is None

    def past_and_present(self) -> list[Character]:
        """With those who were removed, whom the books still name."""
        return self._select("ORDER BY id")

    def with_role(self, role: Role) -> list[Character]:
        return self._select("WHERE role = ? AND NOT removed ORDER BY id", role)

    def in_group(self, platform: str, group: str) -> list[Character]:
        return self._select(
            "WHERE NOT removed AND id IN (SELECT character FROM group_member AS member JOIN account"
            " ON account.platform = member.platform AND account.id = member.account"
            " WHERE member.platform = ? AND place = ?)",
            platform,
            group,
        )

    def unbound(self, platform: str) -> list[Character]:
        """Those whose handle has yet to be looked up or seen."""
        return self._select(
            "WHERE handle IS NOT NULL AND NOT removed"
            " AND id NOT IN (SELECT character FROM account WHERE platform = ?)",
            platform,
        )

    def bind(self, platform: str, account: str, character: int) -> bool:
        """False if either is bound already: a handle can change hands, so the first binding stands."""
        query = "INSERT OR IGNORE INTO account VALUES (?, ?, ?)"
        return self._db.execute(query, (platform, account, character)).rowcount == 1

    def unbind(self, character: int) -> None:
        self._db.execute("DELETE FROM account WHERE character = ?", (character,))

    def identify(self, platform: str, account: str, handle: str | None = None) -> int | None:
        """The character behind an account, binding the account if its handle is seen for the first time."""
        known = self._value("SELECT character FROM account WHERE platform = ? AND id = ?", platform, account)
        if known is not None:
            return int(known)
        named = self._value("SELECT id FROM character WHERE handle = ? AND NOT removed", handle)
        return named if named is not None and self.bind(platform, account, named) else None

    def account(self, platform: str, character: int) -> str | None:
        query = "SELECT id FROM account WHERE character = ? AND platform = ?"
        account: str | None = self._value(query, character, platform)
        return account

    def accounts(self, platform: str) -> frozenset[str]:
        return frozenset(self._column("SELECT id FROM account WHERE platform = ?", platform))

    def _select(self, clause: str, *parameters: Any) -> list[Character]:
        query = f"SELECT id, name, handle, role, aliases, spoken, opted_out, removed FROM character {clause}"
        return [
            Character(number, name, handle, Role(role), tuple(json.loads(aliases)), spoken, *map(bool, flags))
            for number, name, handle, role, aliases, spoken, *flags in self._db.execute(query, parameters)
        ]
