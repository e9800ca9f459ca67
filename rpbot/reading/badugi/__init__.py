"""Reads 로우바둑이: a bet, or the cards to exchange."""

from rpbot.games.badugi.actions import Phase
from rpbot.model.readings import Scene
from rpbot.reading.badugi.ballot import ballot
from rpbot.reading.badugi.draws import read_draw
from rpbot.reading.badugi.leftovers import whole_or_asked
from rpbot.reading.badugi.terse import read_terse
from rpbot.reading.badugi.wagers import read_wager
from rpbot.reading.passage import Passage
from rpbot.reading.resolution import Finding

__all__ = ["ballot", "read", "read_terse"]


def read(passage: Passage, phase: str, scene: Scene) -> Finding:
    if phase == Phase.DRAW:
        return whole_or_asked(passage, read_draw(passage, scene.hand))
    return read_wager(passage)
