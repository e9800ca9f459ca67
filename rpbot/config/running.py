"""The settings of the running bot. `rules/running.yaml` says what each one means."""

from pydantic import Field

from rpbot.config.schema import Section


class Running(Section):
    daily_budget: float = Field(gt=0)
