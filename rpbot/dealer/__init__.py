"""A table's life, the same for every game and platform: opening, turns, clocks, questions, corrections."""

from rpbot.dealer.dealer import Dealer
from rpbot.dealer.house import Chance

__all__ = ["Chance", "Dealer"]
