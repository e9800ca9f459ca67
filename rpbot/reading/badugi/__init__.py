"""Reads 로우바둑이: a bet, or the cards to exchange."""

from rpbot.games.badugi.actions import Phase
from rpbot.model.readings import Scene
from rpbot.reading.badugi.draws import read_draw
from rpbot.reading.badugi.wagers import read_wager
from rpbot.reading.passage import Passage
from rpbot.reading.resolution import Finding


def read(passage: Passage, phase: str, scene: Scene) -> Finding:
    return read_draw(passage, scene.hand) if phase == Phase.DRAW else read_wager(passage)
