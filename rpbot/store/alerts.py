"""What the operator has to know, until it is cleared."""

from dataclasses import dataclass

from rpbot.model.alerts import AlertKind
from rpbot.store.rows import Rows


@dataclass(frozen=True, slots=True)
class Alert:
    id: int
    at: float
    kind: AlertKind
    detail: str
    table: int | None


class Alerts(Rows):
    def add(self, kind: AlertKind, at: float, detail: str = "", table: int | None = None) -> None:
        """The same alert does not stand twice. `detail` never holds a secret or a private card."""
        query = "SELECT 1 FROM alert WHERE NOT cleared AND kind = ? AND detail = ? AND card_table IS ?"
        if self._value(query, kind, detail, table) is None:
            self._insert("alert", at=at, kind=kind, detail=detail, card_table=table)

    def standing(self) -> list[Alert]:
        rows = self._db.execute("SELECT id, at, kind, detail, card_table FROM alert WHERE NOT cleared")
        return [Alert(number, at, AlertKind(kind), *rest) for number, at, kind, *rest in sorted(rows)]

    def clear(self, alert: int) -> None:
        self._db.execute("UPDATE alert SET cleared = 1 WHERE id = ?", (alert,))

    def clear_kind(self, kind: AlertKind) -> None:
        self._db.execute("UPDATE alert SET cleared = 1 WHERE NOT cleared AND kind = ?", (kind,))

    def clear_table(self, table: int) -> None:
        self._db.execute("UPDATE alert SET cleared = 1 WHERE NOT cleared AND card_table = ?", (table,))
