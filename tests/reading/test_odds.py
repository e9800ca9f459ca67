"""The packaged network."""

import numpy as np
import pytest

from rpbot.games.badugi.actions import Discard, Wager
from rpbot.games.barcardi.actions import Bet
from rpbot.model.readings import Act, Banter
from rpbot.reading import Reader
from rpbot.reading.odds.network import Network, Sheet, layer_sizes
from tests.reading.support import GAME_OF_PHASE, READER, RULES, SCENE, WORDS, action

STORY = "창밖으로 비가 내리고, 그는 오래도록 말이 없었다. "


@pytest.mark.parametrize("before", ["", STORY * 30], ids=["alone", "after a long story"])
@pytest.mark.parametrize(
    ("phase", "text", "move"),
    [
        ("bet", "열네 잔 파묻겠습니다", Bet(14)),
        ("action", "따당 후려치겠소", Wager.DOUBLE),
        ("draw", "킹 매장하겠습니다", Discard((3,))),
    ],
)
def test_a_promise_with_a_verb_in_no_list_is_a_move(phase, text, move, before):
    asked = (GAME_OF_PHASE[phase], phase, before + text, SCENE)
    assert RULES.move(*asked) == Banter()
    assert READER.move(*asked) == Act(move, bare=False)


@pytest.mark.parametrize("talk", ["저 사람 누구였더라?", "어제는 비가 왔었지.", "창문 좀 열어도 되나요?"])
def test_talk_after_a_move_does_not_make_it_doubtful(talk):
    assert action("action", f"콜. {talk}") == Wager.CALL
    assert action("bet", f"두 잔이요. {talk}") == Bet(2)


@pytest.mark.parametrize(
    ("key", "word", "text", "move"),
    [
        ("badugi.bets.call.names", "따봉", "(엄지를 세운다) 좋아, 따봉 할게요. 어디 봅시다.", Wager.CALL),
        ("badugi.bets.fold.verbs", "튀-", "(고개를 젓는다) 이 패로는 안 되겠네요. 저는 튈게요.", Wager.FOLD),
    ],
)
def test_a_communitys_word_counts_in_prose_with_no_fitting(key, word, text, move):
    reader = Reader({**WORDS, key: (*WORDS[key], word)})
    assert reader.move("badugi", "action", text, SCENE) == Act(move, bare=False)


def test_padding_and_other_members_change_no_score():
    """Fitting pads its batches and takes one member at a time, and reading does neither."""
    random = np.random.default_rng(0)
    weights = {}
    for name, size in layer_sizes(width=4, heads=3).items():
        weights |= {name: random.normal(size=(2, *size)), f"{name} bias": random.normal(size=(2, 1, size[1]))}
    letters, choices = random.normal(size=(2, 1, 8, 4)), (np.eye(2)[None], np.eye(2, 3)[None])
    says = np.zeros((1, 2, 8))
    says[0, 0, 2] = 1
    padded = Sheet((np.arange(8) < 5)[None, :, None], says, *choices)
    exact = Sheet(np.ones((1, 5, 1)), says[..., :5], *choices)
    second = Network({name: weight[1:] for name, weight in weights.items()}, np)
    together = Network(weights, np).scores(letters[:, :, :5], exact)
    assert second.scores(letters[1:], padded) == pytest.approx(together[1:])
    assert together[0] != pytest.approx(together[1])
