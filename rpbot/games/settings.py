"""Bounds that the settings of every game share."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.game import GameRules
from rpbot.model.units import DAY_SECONDS

Amount = Annotated[int, Field(ge=1, le=limits.CHIPS)]
Seconds = Annotated[int, Field(ge=1, le=DAY_SECONDS)]


class CheckedRules(GameRules):
    minimums: tuple[Amount, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _seats_make_a_range(self) -> Self:
        if self.min_players > self.max_players:
            raise ValueError(_("min_players must not be more than max_players"))
        return self
