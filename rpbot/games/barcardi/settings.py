"""The settings of `rules/barcardi.yaml`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rpbot.games.settings import Amount, CheckedRules, Seconds
from rpbot.i18n import _


class BarcardiRules(CheckedRules):
    max_players: int = Field(ge=2, le=10)
    max_bet: Amount | None
    bet_seconds: Seconds
    pick_seconds: Seconds
    missed_pick: Literal["refund", "lose"]
    tie_returns_stakes: bool

    @model_validator(mode="after")
    def _every_minimum_can_be_bet(self) -> Self:
        if self.max_bet is not None and self.max_bet < max(self.minimums):
            raise ValueError(_("max_bet must not be less than the largest of minimums"))
        return self
