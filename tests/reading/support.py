from rpbot.config import load_settings
from rpbot.model.cards import Card
from rpbot.model.readings import Act, Scene
from rpbot.reading import Reader
from rpbot.reading.odds.ballot import Outcome
from rpbot.reading.odds.chances import NoOdds

WORDS = load_settings().words
READER = Reader(WORDS)
RULES = Reader(WORDS, NoOdds())
SCENE = Scene(
    dealer=("하퍼", "@harper"),
    mpc=("루시안 베일", "루시안", "베일"),
    others=("도윤", "맥스"),
    hand=tuple(map(Card, ("AS", "7H", "KH", "3D"))),
)
GAME_OF_PHASE = {"bet": "barcardi", "pick": "barcardi", "action": "badugi", "draw": "badugi"}
NONE, ASK = Outcome.NONE, Outcome.ASK


class _Dictated:
    def __init__(self, beliefs):
        self._beliefs = beliefs

    def chances(self, ballot, ruled, trust):
        shares = {choice: self._beliefs.get(choice, 0) for choice in ballot.choices}
        total = sum(shares.values())
        return {c: shares[c] / total for c in sorted(shares, key=shares.get, reverse=True)} if total else {}


def believing(beliefs):
    """A reader whose odds are these, shared out among the choices on each ballot."""
    return Reader(WORDS, _Dictated(beliefs))


def reading(phase, text, scene=SCENE):
    return READER.move(GAME_OF_PHASE[phase], phase, text, scene)


def action(phase, text, scene=SCENE):
    found = reading(phase, text, scene)
    return found.action if isinstance(found, Act) else found
