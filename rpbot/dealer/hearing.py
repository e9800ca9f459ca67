"""One message being handled."""

from dataclasses import dataclass

from rpbot.dealer.house import House
from rpbot.dealer.names import spoken_name
from rpbot.dealer.table import Table
from rpbot.model.messages import Channel
from rpbot.model.readings import Request, Scene
from rpbot.speech.voice import Name
from rpbot.store.inbox import Received
from rpbot.store.roster import Character


@dataclass
class Hearing:
    house: House
    message: Received
    speaker: Character
    table: Table | None  # An opening sets it.
    confidential: bool = False  # As secret as a 1:1 while its hand lives.

    @property
    def text(self) -> str:
        return self.message.text or ""

    @property
    def in_group(self) -> bool:
        return self.message.place.channel is Channel.GROUP

    def word(self, key: str, **slots: Name | str | int) -> str:
        """A table line that addresses the speaker as `{player}`."""
        return self.house.voice.line(f"table.{key}", player=spoken_name(self.speaker), **slots)

    def requests_outright(self, request: Request) -> bool:
        scene = Scene(dealer=self.house.dealer_names)
        return self.house.reader.requests_outright(self.text, scene, request)

    def reply(self, key: str, **slots: Name | str | int) -> None:
        self.aside(self.word(key, **slots))

    def aside(self, text: str) -> None:
        table = self.table.id if self.table else None
        self.house.aside(self.speaker, self.message.place, text, self.message.sent_at, table)
