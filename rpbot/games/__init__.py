"""The games, as pure functions from commands to events and chip flows."""

from collections.abc import Mapping
from types import MappingProxyType

from rpbot.games.badugi.game import Badugi
from rpbot.games.barcardi.game import Barcardi
from rpbot.model.game import AnyGame

_REGISTERED: tuple[AnyGame, ...] = (Barcardi(), Badugi())

GAMES: Mapping[str, AnyGame] = MappingProxyType({game.key: game for game in _REGISTERED})
