"""The settings that belong to no one game. Their files in `rules/` say what each one means."""

import re
from datetime import time
from typing import Annotated, Any, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, StringConstraints

from rpbot.config.schema import Section
from rpbot.i18n import _
from rpbot.model import limits

CharacterName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_CHARACTERS)
]
Minutes = Annotated[int, Field(ge=1, le=24 * 60)]


class Hours(NamedTuple):
    opens: time
    closes: time

    def include(self, moment: time) -> bool:
        if self.opens < self.closes:
            return self.opens <= moment < self.closes
        return moment >= self.opens or moment < self.closes

    def __str__(self) -> str:
        return f"{self.opens:%H:%M}-{self.closes:%H:%M}"


_CLOCK = r"\s*([01]?[0-9]|2[0-4])(?::([0-5][0-9])|시)?\s*"


def _hours(value: Any) -> Hours:
    found = re.fullmatch(f"{_CLOCK}[-~–]{_CLOCK}", str(value))
    if not found:
        raise ValueError(_('must be null or a range such as "20:00-02:00"'))
    open_hour, open_minute, close_hour, close_minute = (int(part or 0) for part in found.groups())
    return Hours(time(open_hour % 24, open_minute), time(close_hour % 24, close_minute))


def _zone(value: Any) -> ZoneInfo:
    try:
        return ZoneInfo(str(value))
    except (KeyError, ValueError, OSError):
        raise ValueError(_("must be a time zone such as Asia/Seoul")) from None


class Community(Section):
    dealer: CharacterName
    dealer_aliases: tuple[CharacterName, ...]
    timezone: Annotated[ZoneInfo, BeforeValidator(_zone)]
    daily_allowance: int = Field(ge=0, le=limits.CHIPS)


class TableRules(Section):
    recruitment_hours: float = Field(gt=0, le=7 * 24)
    require_recruitment: bool
    tables_per_character: int = Field(ge=1, le=100)
    opening_hours: Annotated[Hours, BeforeValidator(_hours)] | None
    mpc_wait_minutes: Minutes
    presence_minutes: Minutes
    idle_minutes: Minutes
    warnings: int = Field(ge=0, le=1)
    side_replies: int = Field(ge=0, le=100)
    call_pause_minutes: Minutes
