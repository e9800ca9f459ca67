from collections import Counter
from itertools import combinations, permutations

import pytest
from pokerkit import BadugiHand

from rpbot.games.badugi.ranking import playing_cards, strength
from rpbot.model.cards import DECK
from tests.games.oracles import pokerkit_cards


def test_all_hands_order_as_pokerkit_orders_them():
    hands = Counter()
    for hand in combinations(DECK, 4):
        theirs = BadugiHand.from_game(pokerkit_cards(hand))
        hands[theirs.entry.index, len(theirs.cards), strength(hand)] += 1
    # One strength to each of PokerKit's classes, rising with them.
    strengths = [ours for *_, ours in sorted(hands)]
    assert [index for index, *_ in sorted(hands)] == list(range(1092))
    assert strengths == sorted(set(strengths))
    sizes = Counter()
    for (_, size, _), count in hands.items():
        sizes[size] += count
    assert sizes == {4: 17_160, 3: 154_440, 2: 96_252, 1: 2_873}


@pytest.mark.parametrize(
    ("hand", "plays"),
    [
        pytest.param("2D 2S 8D JH", "2 8 J", id="keeping the lowest first would miss it"),
        pytest.param("AC AD 2H 3H", "A 2", id="three suits and three ranks, yet two cards"),
        pytest.param("KS 3S 7S 9S", "3", id="four of a suit"),
        pytest.param("KC 2D AH TS", "A 2 T K", id="a made hand"),
    ],
)
def test_the_cards_that_play_do_not_depend_on_their_order(hand, plays):
    for order in permutations(hand.split()):
        assert [card[0] for card in playing_cards(order)] == plays.split()
        assert strength(order) == strength(hand.split())
