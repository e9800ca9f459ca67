"""The 정산: where every chip of a period came from and went, and the standings that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from rpbot.audit.history import PAGE_SIZE, Page, paged
from rpbot.audit.period import select
from rpbot.store import Store
from rpbot.store.ledger import GRANTS, HOUSE, purse_of
from rpbot.store.roster import Character
from rpbot.store.totals import Granted


class Figures(NamedTuple):
    """opening + opening_in_pots + granted − taken + winnings = closing + closing_in_pots"""

    opening: int
    opening_in_pots: int
    granted: int  # With allowances and reversed takes.
    taken: int  # With reversed grants.
    winnings: int  # Net, from the hands that ended in the period.
    closing: int
    closing_in_pots: int


class Account(NamedTuple):
    character: Character
    figures: Figures


@dataclass(frozen=True, slots=True)
class Settlement:
    since: date | None
    until: date | None
    accounts: tuple[Account, ...]  # Every player, and anyone else who has had chips.
    players: Figures  # The accounts together.
    house: Figures
    total: Figures  # The players and the house.
    issued: int  # All that the organisers had handed out by the end, by their own purse.

    @property
    def reconciles(self) -> bool:
        """Whether the house won just what the players lost, and every chip handed out is somewhere."""
        return self.total.winnings == 0 and self.total.closing + self.total.closing_in_pots == self.issued


class Standing(NamedTuple):
    rank: int  # Shared by those with equal chips.
    character: Character
    chips: int  # With those in a pot.
    winnings: int


def settlement(
    store: Store, zone: ZoneInfo, *, since: date | None = None, until: date | None = None
) -> Settlement:
    with store.snapshot():
        first, last = select(store, zone, None, since, until).span
        before, after = (_Moment.after(store, transfer) for transfer in (first - 1, last))
        accounts = [
            Account(who, _figures(purse_of(who.id), before, after)) for who in store.roster.past_and_present()
        ]
    shown = tuple(account for account in accounts if account.character.plays or any(account.figures))
    players, house = _sum([account.figures for account in shown]), _figures(HOUSE, before, after)
    issued = -after.balances.get(GRANTS, 0)
    return Settlement(since, until, shown, players, house, _sum([players, house]), issued)


def standings(
    store: Store,
    zone: ZoneInfo,
    *,
    since: date | None = None,
    until: date | None = None,
    page: int = 1,
    size: int = PAGE_SIZE,
) -> Page[Standing]:
    """The richest first."""
    accounts = settlement(store, zone, since=since, until=until).accounts
    unranked = [
        (row.closing + row.closing_in_pots, who, row.winnings) for who, row in accounts if not who.removed
    ]
    ranks: dict[int, int] = {}
    ranked = [
        Standing(ranks.setdefault(chips, place), who, chips, winnings)
        for place, (chips, who, winnings) in enumerate(sorted(unranked, key=lambda row: -row[0]), 1)
    ]
    return paged(lambda limit, offset: ranked[offset : offset + limit], page, size)


class _Moment(NamedTuple):
    balances: dict[str, int]
    in_pots: dict[str, int]
    granted: dict[str, Granted]

    @classmethod
    def after(cls, store: Store, transfer: int) -> "_Moment":
        totals = store.totals
        return cls(totals.balances(transfer), totals.in_pots(transfer), totals.granted(transfer))


def _figures(purse: str, before: _Moment, after: _Moment) -> Figures:
    opening, closing = before.balances.get(purse, 0), after.balances.get(purse, 0)
    opening_in_pots, closing_in_pots = before.in_pots.get(purse, 0), after.in_pots.get(purse, 0)
    earlier, later = before.granted.get(purse, Granted()), after.granted.get(purse, Granted())
    granted, taken = later.given - earlier.given, later.taken - earlier.taken
    winnings = closing + closing_in_pots - opening - opening_in_pots - granted + taken
    return Figures(opening, opening_in_pots, granted, taken, winnings, closing, closing_in_pots)


def _sum(rows: Sequence[Figures]) -> Figures:
    return Figures._make(sum(row[column] for row in rows) for column in range(len(Figures._fields)))
