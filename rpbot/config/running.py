"""The settings of the running bot. `rules/running.yaml` says what each one means."""

from typing import Annotated

from pydantic import Field, PositiveInt

from rpbot.config.schema import Section

Price = Annotated[float, Field(ge=0, le=100)]
# A minute without a read counts as downtime, which stops every clock.
ChatSeconds = Annotated[float, Field(ge=0.01, le=45)]
TimelineSeconds = Annotated[float, Field(ge=0, le=3600)]


class Prices(Section):
    post_read: Price
    mention_read: Price
    post_reply: Price
    user_read: Price
    chat_read: Price
    chat_send: Price


class Polling(Section):
    busy_seconds: ChatSeconds
    table_seconds: ChatSeconds
    idle_seconds: ChatSeconds
    timeline_seconds: Annotated[TimelineSeconds, Field(gt=0)]
    timeline_gap_seconds: TimelineSeconds


class Running(Section):
    daily_budget: float = Field(gt=0)
    stop_at_percent: int = Field(ge=1, le=100)
    prices: Prices
    polling: Polling
    limits: dict[str, dict[PositiveInt, PositiveInt]]  # By route: calls by window, in minutes.
