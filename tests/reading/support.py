from rpbot.config import load_settings
from rpbot.model.cards import Card
from rpbot.model.readings import Act, Scene
from rpbot.reading import Reader

WORDS = load_settings().words
READER = Reader(WORDS)
SCENE = Scene(
    dealer=("하퍼", "@harper"),
    mpc=("루시안 베일", "루시안", "베일"),
    others=("도윤", "맥스"),
    hand=tuple(map(Card, ("AS", "7H", "KH", "3D"))),
)
GAME_OF_PHASE = {"bet": "barcardi", "pick": "barcardi", "action": "badugi", "draw": "badugi"}


def reading(phase, text, scene=SCENE):
    return READER.move(GAME_OF_PHASE[phase], phase, text, scene)


def action(phase, text, scene=SCENE):
    found = reading(phase, text, scene)
    return found.action if isinstance(found, Act) else found
