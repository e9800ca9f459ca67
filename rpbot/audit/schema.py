"""Format 1 of the export, which docs/export.md describes. A released format never changes."""

import hashlib
import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from rpbot.model.game import Reason

FORMAT = 1
SECTIONS = ("format", "about", "characters", "hands", "transfers")

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


def checksum(record: Mapping[str, Any]) -> str:
    """Over the values, so that it survives any respelling of the YAML. It is no signature."""
    return hashlib.sha256(_canonical(record).encode()).hexdigest()[:8]


Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Party = PositiveInt | Literal["pot", "house"]  # A number is a seat.


class Record(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Balances(Record):
    opening: int
    closing: int


class Purses(Record):
    grants: Balances
    house: Balances
    pots: Balances


class Counts(Record):
    characters: int
    hands: int
    transfers: int


class About(Record):
    made_at: str
    zone: str
    character: int | None = None
    since: str | None = None
    until: str | None = None
    first_transfer: int
    last_transfer: int
    counts: Counts
    purses: Purses | None = None


class Character(Balances):
    character: int
    name: str
    handle: str | None = None


class Message(Record):
    text: str | None = None
    name: str
    private: bool = False
    at: str
    id: str


class Seated(Record):
    seat: int
    character: int
    name: str


class Dealt(Record):
    balances: list[int]


class Step(Record):
    step: int
    at: str
    seat: int | None = None
    name: str | None = None
    action: dict[str, Any] | None = None
    balance: int | None = None
    deal: Dealt | None = None
    expire: bool | None = None
    undo: bool | None = None
    message: Message | None = None
    transfers: list[int] = Field(default_factory=list)


class Refund(Record):
    transfer: int
    source: Party = Field(alias="from")
    target: Party = Field(alias="to")
    chips: PositiveInt


class Void(Record):
    organiser: str | None = None
    note: str | None = None
    refunds: list[Refund]


class Hand(Record):
    hand: int
    game: str
    table: int
    status: Literal["live", "finished", "void"]
    started_at: str
    ended_at: str | None = None
    minimum: PositiveInt
    options: list[str] = Field(default_factory=list)
    mpc: str | None = None
    seats: list[Seated] = Field(min_length=1)
    rules: dict[str, Any]
    commitment: Hex
    secret: Hex | None = None
    salt: str | None = None
    scripted_deck: list[str] | None = None
    result: dict[str, Any] | None = None
    void: Void | None = None
    log: list[Step]


class Side(Record):
    character: int | None = None
    name: str | None = None
    purse: Literal["pot", "house", "grants"] | None = None
    balance: int | None = None


class Transfer(Record):
    transfer: int
    at: str
    reason: Reason = Field(strict=False)
    chips: PositiveInt
    source: Side = Field(alias="from")
    target: Side = Field(alias="to")
    hand: int | None = None
    step: int | None = None
    cause: Literal["deal", "expire"] | None = None
    message: Message | None = None
    organiser: str | None = None
    note: str | None = None
    reverses: int | None = None
    reversed_by: int | None = None
