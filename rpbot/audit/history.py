"""What the desk and the CLI ask about the past. Lists come a page at a time, newest first.

Times are Unix seconds; `since` and `until` are whole days in `zone`, both included.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from rpbot.audit.period import select
from rpbot.audit.story import Story, tell, without_live_secret
from rpbot.games.shuffle import deck
from rpbot.i18n import _
from rpbot.model.cards import Card, Shuffle
from rpbot.model.errors import UserError
from rpbot.store import Store
from rpbot.store.hands import Hand, Status
from rpbot.store.history import Movement, Remark
from rpbot.store.ledger import Transfer, purse_of

PAGE_SIZE = 50
_LAST_PAGE = 10**9  # Keeps any typed number inside SQLite's integers.

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    number: int  # From 1.
    more: bool  # Whether a page follows.


class Change(NamedTuple):
    chips: int  # Negative when they left the character.
    balance: int
    transfer: Movement


class SeatNet(NamedTuple):
    character: int
    name: str
    net: int  # While the hand lives, what they have in the pot, as a negative number.


class HandSummary(NamedTuple):
    hand: Hand  # Its secret is empty while it lives.
    seats: tuple[SeatNet, ...]


class ShuffleCheck(NamedTuple):
    shuffle: Shuffle
    deck: tuple[Card, ...]  # Dealt again from the secret and the salt; top first.
    ok: bool  # The deal used the committed secret, and the ledger paid what these cards call for.


@dataclass(frozen=True, slots=True)
class HandDetails:
    story: Story
    seats: tuple[SeatNet, ...]
    transfers: tuple[Movement, ...]
    talk: tuple[Remark, ...]  # Oldest first.
    check: ShuffleCheck | None  # `None` while the hand lives, or if no card was dealt.


def paged(fetch: Callable[[int, int], Sequence[T]], page: int, size: int) -> Page[T]:
    """`fetch` takes a limit and an offset."""
    page = min(max(page, 1), _LAST_PAGE)
    items = fetch(size + 1, (page - 1) * size)
    return Page(tuple(items[:size]), page, len(items) > size)


def character_history(
    store: Store,
    zone: ZoneInfo,
    character: int,
    *,
    since: date | None = None,
    until: date | None = None,
    page: int = 1,
    size: int = PAGE_SIZE,
) -> Page[Change]:
    def fetch(limit: int, offset: int) -> list[Change]:
        selection = select(store, zone, character, since, until)
        return [
            Change(moved.chips, moved.target_after, moved)
            if moved.target == purse_of(character)
            else Change(-moved.chips, moved.source_after, moved)
            for moved in store.history.latest_transfers(selection, limit, offset)
        ]

    with store.snapshot():
        return paged(fetch, page, size)


def balance_series(
    store: Store,
    zone: ZoneInfo,
    character: int,
    *,
    since: date | None = None,
    until: date | None = None,
    points: int = 200,
) -> list[tuple[float, int]]:
    """At most `points` of (time, balance), oldest first and ending on the closing balance."""
    with store.snapshot():
        return store.history.balance_samples(select(store, zone, character, since, until), points)


def find_hands(
    store: Store,
    zone: ZoneInfo,
    *,
    character: int | None = None,
    since: date | None = None,
    until: date | None = None,
    page: int = 1,
    size: int = PAGE_SIZE,
) -> Page[HandSummary]:
    def fetch(limit: int, offset: int) -> list[HandSummary]:
        numbers = store.history.latest_hands(select(store, zone, character, since, until), limit, offset)
        return [
            HandSummary(without_live_secret(hand), _nets(store, hand, store.ledger.of_hand(hand.id)))
            for hand in map(store.hands.get, numbers)
        ]

    with store.snapshot():
        return paged(fetch, page, size)


def hand_details(store: Store, hand: int) -> HandDetails:
    with store.snapshot():
        try:
            story = tell(store, hand)
        except (IndexError, OverflowError) as error:
            raise UserError(_("There is no hand number {number}.").format(number=hand)) from error
        ended = story.hand.status is not Status.LIVE
        transfers = tuple(store.history.transfers_of_hand(hand))
        return HandDetails(
            story,
            _nets(store, story.hand, transfers),
            transfers,
            tuple(store.history.talk_of_hand(hand, private=ended)),
            _shuffle_check(story, transfers) if ended else None,
        )


def conversation(
    store: Store, table: int, *, private: bool = False, page: int = 1, size: int = PAGE_SIZE
) -> Page[Remark]:
    """Page 1 is the latest talk, and each page reads oldest first.

    `private` adds the 1:1s, live cards included: it is for tables whose messages the operator passes on.
    """

    def fetch(limit: int, offset: int) -> list[Remark]:
        return store.history.talk_of_table(table, private=private, limit=offset + limit)[::-1][offset:]

    latest_first = paged(fetch, page, size)
    return Page(latest_first.items[::-1], latest_first.number, latest_first.more)


def _nets(store: Store, hand: Hand, transfers: Iterable[Transfer | Movement]) -> tuple[SeatNet, ...]:
    gains: Counter[str] = Counter()
    for transfer in transfers:
        gains[transfer.source] -= transfer.chips
        gains[transfer.target] += transfer.chips
    return tuple(SeatNet(who, store.roster.get(who).name, gains[purse_of(who)]) for who in hand.players)


def _shuffle_check(story: Story, transfers: Iterable[Movement]) -> ShuffleCheck | None:
    shuffle = story.shuffle
    if shuffle is None:
        return None
    hand = story.hand
    due = [
        (step.number, hand.purse(flow.source), hand.purse(flow.target), flow.chips)
        for step in story.log
        for flow in step.flows
    ]
    paid = [(moved.entry, moved.source, moved.target, moved.chips) for moved in transfers if moved.entry]
    return ShuffleCheck(shuffle, deck(shuffle), shuffle.secret == hand.secret and due == paid)
