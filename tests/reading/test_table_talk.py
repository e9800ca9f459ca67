"""The words that start, change and end play, beside their look-alikes.

In table_talk.txt, "# situation: meaning" heads the model-labelled messages of 아린 that mean it.

openings.txt holds hosts' openings and orders of play, model-written and model-labelled. The reader was mended
on its lines and its misses are left out, so they say nothing about new text.
"""

from pathlib import Path

import pytest

from rpbot.model.readings import Company, Request, Scene
from tests.reading.support import READER

NAMES = {1: ("아린",), 2: ("도윤",), 3: ("세라",), 4: ("가온",)}
SCENE = Scene(dealer=("하퍼",), mpc=("루시안",), others=("도윤", "세라"))


def cases(name):
    for block in Path(__file__).with_name(name).read_text(encoding="utf-8").split("\n\n"):
        heading, *texts = block.splitlines()
        situation, meaning = heading.removeprefix("# ").split(": ")
        yield from ((situation, text.replace("\\n", "\n"), meaning) for text in texts)


def terms(offer):
    order = ">".join(NAMES[seat.candidates[0]][0] if seat.candidates else seat.text for seat in offer.order)
    marks = {"random": offer.random_order, "order?": offer.order_unclear, "minimum?": offer.minimum_unclear}
    words = [*offer.games, *map(str, offer.minimums), order, *(mark for mark in marks if marks[mark])]
    return list(filter(None, words)) or ["opens"]


def heard(situation, text):
    if situation == "confirming":
        return {True: ["yes"], False: ["no"], None: []}[READER.answer(text, SCENE)]
    if situation == "after a bet":
        return ["corrects"] if READER.corrects(text, SCENE) else []
    request = READER.request(text, Scene(dealer=SCENE.dealer), hosting=situation in ("asked", "after a hand"))
    words = [request.value] if request and situation != "no table" else []
    if situation == "in a hand":
        return words
    has_played = situation == "after a hand"
    company = Company(1, NAMES, (*SCENE.dealer, *SCENE.mpc), (1, 2, 3) if has_played else ())
    offer = READER.opening(
        text, company, asked=situation == "asked" or (has_played and request is Request.AGAIN)
    )
    return words + terms(offer) if offer else words


@pytest.mark.parametrize(("situation", "text", "meaning"), [*cases("table_talk.txt"), *cases("openings.txt")])
def test_what_the_dealer_hears(situation, text, meaning):
    assert (" ".join(heard(situation, text)) or "nothing") == meaning
