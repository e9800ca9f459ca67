"""What a table remembers between messages. This JSON is part of the database's format.

An `int` named as a line is a row of the outbox, which knows whether and when it was delivered.
"""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, Field

from rpbot.model.game import Seat


class Stage(StrEnum):
    ASKING = "asking"  # For the game, the minimum or the order.
    SEATING = "seating"  # All three are known and have yet to be checked.
    INVITING = "inviting"  # The dealer is adding the MPC.
    AWAITING_MPC = "awaiting_mpc"  # The host was asked to.
    GATHERING = "gathering"  # Some players cannot yet be sent private cards.
    PLAYING = "playing"
    RESTING = "resting"  # Between hands.


class Clock(BaseModel):
    prompt_line: int
    seconds: int
    card_lines: list[int] = Field(default_factory=list)  # These too must arrive before it starts.
    question_lines: dict[Seat, int] = Field(default_factory=dict)  # A seat's first question buys it time.
    warning_line: int | None = None


class Pause(BaseModel):
    by: str
    reason: str
    until: float | None  # `None` holds the table until an organiser acts.


class LastMove(BaseModel):
    """The move that 정정 would replace."""

    seat: Seat
    action: dict[str, Any]
    spent: int
    from_prose: bool


class Confirmation(BaseModel):
    cost: int
    from_prose: bool
    reminded: bool = False


class Question(BaseModel):
    """The last thing that a player was asked back."""

    line: int | None  # None once the turn's questions are used up.
    corrects: bool
    meant: list[dict[str, Any]]  # The actions that the player may have meant.
    count: int  # Of questions in a row.
    guessed: bool = False  # Nothing in `meant` counts without a yes.
    confirmation: Confirmation | None = None  # When `meant` is one guess or large bet that waits for a yes.


class Progress(BaseModel):
    """The table's side of a live hand; the game's side is the hand's log."""

    hand: int
    commitment_line: int
    turn: int | None = None  # The number of the turn that has been prompted.
    since: float = 0.0  # Nothing sent earlier can answer it.
    withheld: str | None = None  # The deal's announcement, until every first hand has been delivered.
    card_lines: dict[Seat, int] = Field(default_factory=dict)
    receipt_lines: dict[Seat, int] = Field(default_factory=dict)  # Dropped if the cards overtake them.
    notice_line: int | None = None  # A correction's echo or a pause's end: no move counts before it.
    last_move: LastMove | None = None
    last_phases: dict[Seat, str] = Field(default_factory=dict)
    questions: dict[Seat, Question] = Field(default_factory=dict)
    spoke_early: set[Seat] = Field(default_factory=set)
    called_organiser: set[Seat] = Field(default_factory=set)
    leaving: set[Seat] = Field(default_factory=set)


class TableState(BaseModel):
    host: int
    active_at: float
    stage: Stage = Stage.ASKING
    game: str | None = None
    minimum: int | None = None
    options: set[str] = Field(default_factory=set)
    order: list[int] = Field(default_factory=list)  # Characters, for the next hand.
    last_order: list[int] = Field(default_factory=list)  # As last seated, before it moved on.
    hands_begun: int = 0
    away: set[int] = Field(default_factory=set)  # Sitting out until they write again.
    players: list[int] = Field(default_factory=list)  # By seat, in the hand being seated or played.
    absent: list[int] = Field(default_factory=list)  # Those of them who are being gathered.
    mpc: int | None = None
    mpc_settled: bool = False  # It has joined, or play has stopped waiting for it.
    invitation_line: int | None = None
    salt: str = ""  # The platform's id of the last message accepted.
    clock: Clock | None = None
    pause: Pause | None = None
    progress: Progress | None = None
