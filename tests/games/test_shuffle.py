import hmac
from collections import Counter

import pytest

from rpbot.games.shuffle import commitment, deck, reshuffled
from rpbot.model.cards import DECK, Shuffle

SECRET = bytes(range(32))


def by_hmac(cards, salt):
    return tuple(sorted(cards, key=lambda card: hmac.digest(SECRET, (salt + card).encode(), "sha256")))


def test_the_commitment_is_sha256():
    assert commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_the_order_follows_the_published_recipe():
    shuffle = Shuffle(SECRET, "메시지-19")
    assert deck(shuffle) == by_hmac(DECK, "메시지-19")
    assert reshuffled(DECK[:20], shuffle, 2) == by_hmac(DECK[:20], "메시지-192")


def test_stacked_cards_move_to_the_top_and_the_rest_keep_their_order():
    rest = tuple(card for card in by_hmac(DECK, "1") if card not in ("9S", "TH"))
    assert deck(Shuffle(SECRET, "1", ("9S", "TH"))) == ("9S", "TH", *rest)


@pytest.mark.parametrize("stacked", [("AS", "AS"), ("1S",)])
def test_a_stacked_deck_cannot_add_a_card(stacked):
    with pytest.raises(ValueError):
        deck(Shuffle(SECRET, "1", stacked))


def test_consecutive_salts_put_every_card_on_top_about_equally_often():
    tops = Counter(deck(Shuffle(SECRET, str(salt)))[0] for salt in range(52 * 50))
    chi_squared = sum((tops[card] - 50) ** 2 / 50 for card in DECK)
    assert chi_squared < 88  # p = 0.001 at 51 degrees of freedom.
