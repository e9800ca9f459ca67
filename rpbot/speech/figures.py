"""Numbers as the dealer writes them."""

from rpbot.model.game import GameRules
from rpbot.speech.voice import Slot


def signed(chips: int) -> str:
    return f"+{chips}" if chips > 0 else f"−{-chips}" if chips else "±0"


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return " ".join(f"{count}{unit}" for count, unit in ((minutes, "분"), (rest, "초")) if count)


def minimums_offered(*games: GameRules) -> str:
    return "·".join(map(str, sorted({minimum for rules in games for minimum in rules.minimums})))


def table_size(rules: GameRules) -> dict[str, Slot]:
    """The slots `players` and `minimums`, which open every game's rules."""
    return {
        "players": "~".join(map(str, sorted({rules.min_players, rules.max_players}))),
        "minimums": minimums_offered(rules),
    }
