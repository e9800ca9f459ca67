"""The parts of Mastodon's answers that the dealer reads."""

from pydantic import AwareDatetime, BaseModel, ConfigDict

DIRECT = "direct"


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)


class Account(Shape):
    """An account, or a mention of one."""

    id: str
    acct: str  # The handle; it has `@domain` only for an account on another server.
    url: str | None = None


class Dated(Shape):
    created_at: AwareDatetime

    @property
    def time(self) -> float:
        return self.created_at.timestamp()


class Version(Dated):
    """One entry of a post's edit history."""

    content: str = ""


class Entry(Dated):
    """One item of a feed."""

    id: str


class Status(Entry):
    account: Account
    visibility: str
    content: str = ""
    spoiler_text: str | None = None
    mentions: tuple[Account, ...] = ()
    in_reply_to_id: str | None = None
    edited_at: AwareDatetime | None = None
    reblog: object = None

    @property
    def mentioned(self) -> set[str]:
        return {mention.id for mention in self.mentions}


class Notification(Entry):
    type: str
    status: Status | None = None


class Context(Shape):
    ancestors: tuple[Entry, ...] = ()  # Oldest first.
    descendants: tuple[Status, ...] = ()


class PostLimits(Shape):
    max_characters: int = 500


class Configuration(Shape):
    statuses: PostLimits = PostLimits()


class Instance(Shape):
    configuration: Configuration = Configuration()


def id_order(identifier: str) -> tuple[int, str]:
    """Ids are opaque strings that sort by length, then by characters."""
    return len(identifier), identifier
