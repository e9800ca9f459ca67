"""The settings of `rules/badugi.yaml`."""

from pydantic import Field

from rpbot.games.settings import CheckedRules, Seconds

# Eight hands leave 20 cards between the deck and the discards, so an exchange can always be served.
MOST_SEATS = 8


class BadugiRules(CheckedRules):
    max_players: int = Field(ge=2, le=MOST_SEATS)
    ante_seeds: int = Field(ge=1, le=100)
    pot_includes_call: bool
    max_raises: int | None = Field(ge=0, le=100)
    bet_seconds: Seconds
    exchange_seconds: Seconds
    rotate_seats: int = Field(ge=0, lt=MOST_SEATS)
