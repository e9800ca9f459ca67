"""The store's rows as the export's records: plain values, with whatever is absent left out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from time import time
from typing import Any
from zoneinfo import ZoneInfo

from rpbot.audit.period import select
from rpbot.audit.story import Happening, Story, tell
from rpbot.games import GAMES
from rpbot.games.replay import dump_entry
from rpbot.model.game import Deal, Move
from rpbot.store import Store
from rpbot.store.hands import Hand, Status
from rpbot.store.history import Movement, Quote
from rpbot.store.ledger import GRANTS, HOUSE, Transfer, character_of, kind_of, purse_of

Plain = dict[str, Any]


def present(record: Mapping[str, Any]) -> Plain:
    return {key: value for key, value in record.items() if value is not None}


def named_result(result: Mapping[str, Any], names: Sequence[str]) -> Plain:
    """A game's record with each seat's name in it."""
    seats = [{"name": name, **seat} for name, seat in zip(names, result["seats"], strict=True)]
    return {**result, "seats": seats}


class Records:
    """Use it inside one snapshot."""

    def __init__(
        self, store: Store, zone: ZoneInfo, character: int | None, since: date | None, until: date | None
    ) -> None:
        self._store, self._zone, self._since, self._until = store, zone, since, until
        self._selection = select(store, zone, character, since, until)
        self._names = store.history.names()
        first, last = self._selection.span
        self._opening, self._closing = store.totals.balances(first - 1), store.totals.balances(last)
        self.counts = {
            "characters": len(self._names) if character is None else 1,
            "hands": store.history.count_hands(self._selection),
            "transfers": store.history.count_transfers(self._selection),
        }

    def about(self) -> Plain:
        span, character = self._selection.span, self._selection.character
        return present(
            {
                "made_at": self._time(time()),
                "zone": str(self._zone),
                "character": character,
                "since": self._since and self._since.isoformat(),
                "until": self._until and self._until.isoformat(),
                "first_transfer": span.first,
                "last_transfer": span.last,
                "counts": self.counts,
                "purses": self._purses() if character is None else None,
            }
        )

    def characters(self) -> Iterator[Plain]:
        roster, only = self._store.roster, self._selection.character
        for character in roster.past_and_present() if only is None else [roster.get(only)]:
            who = present({"character": character.id, "name": character.name, "handle": character.handle})
            yield who | self._balances(purse_of(character.id))

    def hands(self) -> Iterator[Plain]:
        return (self._hand(tell(self._store, hand)) for hand in self._store.history.hands(self._selection))

    def transfers(self) -> Iterator[Plain]:
        return map(self._transfer, self._store.history.transfers(self._selection))

    def _purses(self) -> Plain:
        first, last = self._selection.span
        opening, closing = (sum(self._store.totals.in_pots(after).values()) for after in (first - 1, last))
        pots = {"opening": opening, "closing": closing}
        return {"grants": self._balances(GRANTS), "house": self._balances(HOUSE), "pots": pots}

    def _balances(self, purse: str) -> Plain:
        return {"opening": self._opening.get(purse, 0), "closing": self._closing.get(purse, 0)}

    def _hand(self, story: Story) -> Plain:
        hand, shuffle = story.hand, story.shuffle
        names = [self._names[player] for player in hand.players]
        caused = defaultdict(list)
        for transfer in self._store.ledger.of_hand(hand.id):
            caused[transfer.cause.entry].append(transfer)
        return present(
            {
                "hand": hand.id,
                "game": hand.game,
                "table": hand.table,
                "status": hand.status.value,
                "started_at": self._time(hand.started_at),
                "ended_at": None if hand.ended_at is None else self._time(hand.ended_at),
                "minimum": hand.setup.minimum,
                "options": sorted(hand.setup.options) or None,
                "mpc": None if hand.mpc is None else self._names[hand.mpc],
                "seats": [
                    {"seat": seat, "character": player, "name": self._names[player]}
                    for seat, player in enumerate(hand.players, 1)
                ],
                "rules": story.rules,
                "commitment": story.commitment,
                "secret": hand.secret.hex() or None,
                "salt": shuffle and shuffle.salt,
                "scripted_deck": list(shuffle.stacked) if shuffle and shuffle.stacked else None,
                "result": story.result and named_result(story.result, names),
                "void": _void(hand, caused[None]) if hand.status is Status.VOID else None,
                "log": [self._step(hand, step, caused[step.number]) for step in story.log],
            }
        )

    def _step(self, hand: Hand, happening: Happening, transfers: Sequence[Transfer]) -> Plain:
        number, at, entry, message, _flows = happening
        step: Plain = {"step": number, "at": self._time(at)}
        if isinstance(entry, Move):
            step["seat"], step["name"] = entry.seat + 1, self._names[hand.players[entry.seat]]
            step["action"], step["balance"] = GAMES[hand.game].dump_action(entry.action), entry.balance
        elif isinstance(entry, Deal):
            step["deal"] = {"balances": list(entry.balances)}
        else:
            step |= dump_entry(GAMES[hand.game], entry)
        if message:
            step["message"] = self._message(message)
        if transfers:
            step["transfers"] = [transfer.id for transfer in transfers]
        return step

    def _transfer(self, moved: Movement) -> Plain:
        return present(
            {
                "transfer": moved.id,
                "at": self._time(moved.at),
                "reason": moved.reason.value,
                "chips": moved.chips,
                "from": self._side(moved.source, moved.source_after),
                "to": self._side(moved.target, moved.target_after),
                "hand": moved.hand,
                "step": moved.entry,
                "cause": moved.cause,
                "message": moved.message and self._message(moved.message),
                "organiser": moved.organiser,
                "note": moved.note,
                "reverses": moved.reverses,
                "reversed_by": moved.reversed_by,
            }
        )

    def _side(self, purse: str, balance: int) -> Plain:
        character = character_of(purse)
        side: Plain = (
            {"purse": kind_of(purse)}
            if character is None
            else {"character": character, "name": self._names[character]}
        )
        # One character's export could not account for anyone else's balance.
        if self._selection.character in (None, character):
            side["balance"] = balance
        return side

    def _message(self, quote: Quote) -> Plain:
        return present(
            {
                "text": quote.text,
                "name": self._names[quote.character],
                "private": quote.private or None,
                "at": self._time(quote.at),
                "id": quote.id,
            }
        )

    def _time(self, at: float) -> str:
        return datetime.fromtimestamp(at, self._zone).isoformat(" ", "seconds")


def _void(hand: Hand, transfers: Sequence[Transfer]) -> Plain:
    seats = {purse_of(player): seat for seat, player in enumerate(hand.players, 1)}
    refunds = [
        {
            "transfer": transfer.id,
            "from": seats.get(transfer.source, kind_of(transfer.source)),
            "to": seats.get(transfer.target, kind_of(transfer.target)),
            "chips": transfer.chips,
        }
        for transfer in transfers
    ]
    return present({"organiser": hand.voided_by, "note": hand.void_reason, "refunds": refunds})
