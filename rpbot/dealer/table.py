"""One open table, loaded for one transaction."""

from dataclasses import replace
from functools import cached_property
from typing import Self

from rpbot.dealer.house import House
from rpbot.dealer.state import Progress, Stage, TableState
from rpbot.games import GAMES
from rpbot.model.game import AnyGame, Seat
from rpbot.model.messages import Channel, Place
from rpbot.speech.narrator import Narrator, narrator_for
from rpbot.speech.voice import Name
from rpbot.store.outbox import Delivery, Kind
from rpbot.store.roster import Character
from rpbot.store.tables import TableRow


class Table:
    def __init__(self, house: House, row: TableRow, now: float) -> None:
        self.house = house
        self.store = house.store
        self.id = row.id
        self.platform = row.platform
        self.group = Place(Channel.GROUP, row.group)
        self.is_open = row.is_open
        self.state = TableState.model_validate_json(row.state)
        self.now = now  # When the thing being handled happened: a message's sending, or a deadline.
        self._row = row

    @classmethod
    def open(cls, house: House, group: Place, host: Character, now: float) -> Self:
        state = TableState(host=host.id, active_at=now).model_dump_json()
        number = house.store.tables.add(house.venue.name, group.id, state)
        return cls(house, TableRow(number, house.venue.name, group.id, True, None, state), now)

    def save(self, due_at: float | None) -> None:
        row = replace(self._row, is_open=self.is_open, due_at=due_at, state=self.state.model_dump_json())
        if row != self._row:
            self.store.tables.save(row, self.listens_to)
            self._row = row

    def close(self) -> None:
        self.stop_clock()
        self.is_open = False

    def rest(self, stage: Stage = Stage.RESTING) -> None:
        """Go back to waiting for the host."""
        self.stop_clock()
        state = self.state
        state.stage, state.active_at = stage, self.now
        state.progress, state.players, state.absent = None, [], []

    @property
    def game(self) -> AnyGame:
        return GAMES[str(self.state.game)]

    @property
    def narrator(self) -> Narrator:
        return narrator_for(self.game.key)

    @property
    def progress(self) -> Progress:
        if self.state.progress is None:
            raise LookupError(f"table {self.id} has no live hand")
        return self.state.progress

    @cached_property
    def host(self) -> Character:
        return self.store.roster.get(self.state.host)

    def characters(self, ids: list[int]) -> list[Character]:
        return [self.store.roster.get(character) for character in ids]

    def seat_of(self, character: Character) -> Seat | None:
        playing = self.state.progress and character.id in self.state.players
        return self.state.players.index(character.id) if playing else None

    @property
    def listens_to(self) -> list[int]:
        """The characters whose 1:1s are part of this table."""
        seated = self.is_open and self.state.stage in (Stage.GATHERING, Stage.PLAYING)
        return self.state.players if seated and self.game.private_cards else []

    def places(self) -> list[Place]:
        return [self.group, *filter(None, map(self.house.private_place, self.listens_to))]

    def word(self, key: str, **slots: Name | str | int) -> str:
        return self.house.voice.line(f"table.{key}", **slots)

    def say(self, text: str) -> int:
        return self._queue(self.group, text)

    def whisper(self, to: Character, text: str) -> int:
        place = self.house.private_place(to.id)
        line = self._queue(place or Place(Channel.PRIVATE, ""), text, to.id)
        if place is None or to.opted_out:
            self.store.outbox.mark(line, Delivery.FAILED)
        return line

    def _queue(self, place: Place, text: str, character: int | None = None) -> int:
        hand = self.state.progress.hand if self.state.progress else None
        return self.store.outbox.queue(
            self.platform, place, Kind.SAY, text, self.now, table=self.id, hand=hand, character=character
        )

    def delivery(self, line: int | None) -> Delivery | None:
        """`None` for no line, or one that was dropped."""
        found = self.store.outbox.get(line) if line else None
        return found.state if found else None

    def unsent(self, line: int | None) -> bool:
        return self.delivery(line) in (Delivery.QUEUED, Delivery.PACKED)

    def delivered_at(self, line: int | None) -> float | None:
        found = self.store.outbox.get(line) if line else None
        return found.delivered_at if found else None

    def seen_by_now(self, line: int | None) -> bool:
        """Whether the message being handled was sent after this line had been delivered."""
        delivered_at = self.delivered_at(line)
        return delivered_at is not None and delivered_at <= self.now

    def stop_clock(self) -> None:
        """Also withdraws the prompt and its reminders, if play has overtaken them."""
        if clock := self.state.clock:
            lines = [clock.prompt_line, clock.warning_line, *clock.question_lines.values()]
            self.store.outbox.drop(filter(None, lines))
        self.state.clock = None
