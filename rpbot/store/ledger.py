"""Append-only transfers between purses. One row holds both sides, so chips cannot appear or vanish."""

from dataclasses import dataclass
from typing import Any

from rpbot.model.game import Reason
from rpbot.store.rows import Rows

HOUSE = "house"
GRANTS = "grants"


def purse_of(character: int) -> str:
    return f"character:{character}"


def kind_of(purse: str) -> str:
    """`character`, `pot`, `house` or `grants`."""
    return purse.partition(":")[0]


def character_of(purse: str) -> int | None:
    return int(purse.partition(":")[2]) if kind_of(purse) == "character" else None


def pot_of(hand: int) -> str:
    return f"pot:{hand}"


@dataclass(frozen=True, slots=True)
class Cause:
    """A hand with its log entry and message, or an organiser with a note."""

    at: float
    hand: int | None = None
    entry: int | None = None
    message: int | None = None
    organiser: str | None = None
    note: str | None = None
    reverses: int | None = None
    once: str | None = None


@dataclass(frozen=True, slots=True)
class Transfer:
    id: int
    source: str
    target: str
    chips: int
    source_after: int
    target_after: int
    reason: Reason
    cause: Cause


class Ledger(Rows):
    def balance(self, purse: str) -> int:
        return self._value("SELECT balance FROM purse WHERE id = ?", purse) or 0

    def chips(self, character: int) -> int:
        return self.balance(purse_of(character))

    def balances(self) -> dict[str, int]:
        """Every purse that holds or owes anything."""
        return dict(self._db.execute("SELECT id, balance FROM purse WHERE balance <> 0"))

    def post(self, source: str, target: str, chips: int, reason: Reason, cause: Cause) -> int:
        """Inside the caller's transaction. The database refuses an overdraft or a repeated `once`."""
        return self._insert(
            "transfer",
            source=source,
            target=target,
            chips=chips,
            source_after=self.balance(source) - chips,
            target_after=self.balance(target) + chips,
            reason=reason,
            **{column: getattr(cause, column) for column in Cause.__slots__},
        )

    def paid(self, once: str) -> bool:
        return self._value("SELECT 1 FROM transfer WHERE once = ?", once) is not None

    def get(self, transfer: int) -> Transfer | None:
        return next(iter(self._select("WHERE id = ?", transfer)), None)

    def reversal_of(self, transfer: int) -> Transfer | None:
        return next(iter(self._select("WHERE reverses = ?", transfer)), None)

    def of_hand(self, hand: int) -> list[Transfer]:
        return self._select("WHERE hand = ? ORDER BY id", hand)

    def _select(self, clause: str, *parameters: Any) -> list[Transfer]:
        query = (
            "SELECT id, source, target, chips, source_after, target_after, reason,"
            f" {', '.join(Cause.__slots__)} FROM transfer {clause}"
        )
        return [
            Transfer(number, source, target, chips, source_after, target_after, Reason(reason), Cause(*cause))
            for number, source, target, chips, source_after, target_after, reason, *cause in self._db.execute(
                query, parameters
            )
        ]
