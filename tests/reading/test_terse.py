"""Short commands, as players copy them from a prompt or type them on a phone."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from rpbot.games.badugi.actions import Discard, Wager
from rpbot.model.cards import Card
from rpbot.model.readings import Act, Doubt, Unclear
from rpbot.reading.corpus import read_line
from tests.reading.support import READER, SCENE, action, reading

HAND = ["AS", "4H", "KH", "7D"]
SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))


def cases():
    for line in Path(__file__).with_name("terse.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            heading, texts = line.split(" = ", 1)
            yield from ((*heading.split(), text.replace("⏎", "\n")) for text in texts.split(" ¶ "))


def in_brief(found):
    match found:
        case str():
            return found
        case {"discard": positions}:
            return "".join(map(str, positions)) or "pass"
        case {"count": count}:
            return f"n{count}"
        case {"leave": True}:
            return "leave"
    return "+".join(map(str, found.values()))


def holding(codes):
    return replace(SCENE, hand=tuple(map(Card, codes)))


@pytest.mark.parametrize(("phase", "expected", "text"), list(cases()))
def test_a_short_command_is_read_as_labelled(phase, expected, text):
    line = {"phase": phase, "text": text, "hand": HAND}
    assert in_brief(read_line(READER, line, dealer="하퍼", mpc="루시안 베일")) == expected


@pytest.mark.parametrize("hand", [HAND, ["4S", "3H", "2D", "AC"], ["2S", "2H", "TD", "3C"]])
@pytest.mark.parametrize("separator", ["", " ", ", ", "\n"])
@pytest.mark.parametrize("frame", ["{}", "교환: {}", "(한숨을 쉰다) {} 버릴게요."])
def test_cards_copied_from_the_dealers_line_are_the_ones_exchanged(hand, separator, frame):
    printed = [
        f"{mark}{SIGNS[card[1]]}{card[0].replace('T', '10')}" for mark, card in zip("①②③④", hand, strict=True)
    ]
    for count in range(1, 5):
        for places in combinations((1, 2, 3, 4), count):
            text = frame.format(separator.join(printed[place - 1] for place in places))
            found = action("draw", text, holding(hand))
            is_prose = frame.startswith("(")
            assert found == Discard(places) or (is_prose and isinstance(found, Doubt)), text


def test_a_list_that_ends_in_빼고_is_asked_with_both_readings():
    assert action("draw", "1, 2번 빼고") == Doubt(Unclear.WHICH, (Discard((1, 2)), Discard((3, 4))))


def test_figures_that_are_also_ranks_in_the_hand_are_asked_with_both_readings():
    found = action("draw", "교환: 3, 4", holding(["3S", "4H", "KD", "QC"]))
    assert found == Doubt(Unclear.WHICH, (Discard((3, 4)), Discard((1, 2))))


def test_a_bet_with_its_price_needs_no_confirming_but_one_in_prose_does():
    assert reading("action", "맥스 38") == Act(Wager.MAX, bare=True)
    assert reading("action", "(칩을 민다) 맥스 38") == Act(Wager.MAX, bare=False)
