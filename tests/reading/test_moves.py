"""What the corpus's labels leave out: bareness, the reason for a doubt, and the people in the room."""

from dataclasses import replace

import pytest

from rpbot.games.badugi.actions import Chips, Discard, Wager
from rpbot.games.barcardi.actions import Bet, Pick, Side
from rpbot.model.readings import Act, Banter, Doubt, Scene, Unclear
from rpbot.reading import Reader
from tests.reading.support import RULES, SCENE, WORDS, action, reading


@pytest.mark.parametrize(
    ("phase", "text", "move"),
    [
        ("bet", "올인", Bet("all")),
        ("bet", "40잔", Bet(40)),
        ("bet", "[40잔]", Bet(40)),
        ("bet", "루시안 4잔", Bet(4, Side.MPC)),
        ("bet", "[6잔] [딜러]", Bet(6, Side.DEALER)),
        ("bet", "정정 40잔", Bet(40)),
        ("bet", "정정. 올인!", Bet("all")),
        ("bet", "@harper 40잔", Bet(40)),
        ("bet", "@harper@masto.example @doyun 40잔", Bet(40)),
        ("pick", "루시안에게", Pick(Side.MPC)),
        ("pick", "하퍼에게", Pick(Side.DEALER)),
        ("pick", "딜러에게.", Pick(Side.DEALER)),
        ("action", "콜.", Wager.CALL),
        ("action", "콜이요", Wager.CALL),
        ("action", "4잔", Chips(4)),
        ("draw", "3번", Discard((3,))),
    ],
)
def test_nothing_but_the_action_is_bare(phase, text, move):
    assert reading(phase, text) == Act(move, bare=True)


@pytest.mark.parametrize(
    ("phase", "text", "move"),
    [
        ("bet", "(칩을 민다) 올인", Bet("all")),
        ("bet", "40잔 걸게요", Bet(40)),
        ("bet", "에라 모르겠다, 올인", Bet("all")),
        ("action", "콜. 까 봐.", Wager.CALL),
        ("action", "받겠소", Wager.CALL),
    ],
)
def test_anything_more_is_prose(phase, text, move):
    assert reading(phase, text) == Act(move, bare=False)


@pytest.mark.parametrize(
    ("phase", "text", "reason", "options"),
    [
        ("bet", "두세 잔만 걸게~", Unclear.WHICH, (Bet(2), Bet(3))),
        ("bet", "타이에 4~6잔", Unclear.WHICH, (Bet(4, Side.TIE), Bet(6, Side.TIE))),
        ("bet", '"두 잔." (칩 다섯 개를 민다.)', Unclear.WHICH, (Bet(2), Bet(5))),
        ("bet", "두 잔 걸게. 딜러 아니면 타이.", Unclear.WHICH, (Bet(2, Side.DEALER), Bet(2, Side.TIE))),
        ("bet", "루시안에게 걸게요", Unclear.AMOUNT, (Pick(Side.MPC),)),
        ("bet", "타이!", Unclear.AMOUNT, (Pick(Side.TIE),)),
        ("bet", "딜러에 적당히 걸게요", Unclear.AMOUNT, (Pick(Side.DEALER),)),
        ("bet", "적당히 걸게요", Unclear.AMOUNT, ()),
        ("pick", "딜러 아니면 타이로 할게", Unclear.WHICH, (Pick(Side.DEALER), Pick(Side.TIE))),
        ("pick", "저쪽에 걸게요", Unclear.SIDE, ()),
        ("action", "하프나 풀로 갈게", Unclear.WHICH, (Wager.HALF, Wager.FULL)),
        ("action", "레이즈!", Unclear.SIZE, ()),
        ("draw", "하트 한 장 버릴게요", Unclear.CARDS, ()),
        ("draw", "킹이나 7 버려", Unclear.WHICH, (Discard((3,)), Discard((2,)))),
        ("draw", "3", Unclear.WHICH, (Discard((3,)), Discard((4,)))),
        ("draw", "스페이드 킹 바꿔 줘", Unclear.NOT_HELD, ()),
        ("draw", "5번 교환", Unclear.NOT_HELD, ()),
    ],
)
def test_a_doubt_carries_its_reason_and_its_options(phase, text, reason, options):
    assert reading(phase, text) == Doubt(reason, options)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("6잔 걸게", Chips(6)),
        ("콜 4잔", Wager.CALL),
        ("4잔 콜이요", Wager.CALL),
        ("하프, 열두 잔.", Wager.HALF),
        ("하프… 아니, 6잔 걸게", Chips(6)),
        ("정정, 하프. 12잔.", Wager.HALF),
    ],
)
def test_an_amount_is_a_bet_unless_a_bet_is_named(text, move):
    assert action("action", text) == move


@pytest.mark.parametrize(
    "text", ["(도윤이 칩 여덟 개를 민다.)", "도윤 님은 두 잔이요", "도윤, 두 잔 걸어", "@doyun 너 두 잔 걸어"]
)
def test_another_players_move_is_not_the_writers(text):
    assert reading("bet", text) == Banter()


def test_a_player_who_shares_a_name_with_a_bet_does_not_hide_it():
    assert action("action", "맥스.") == Wager.MAX
    assert action("action", "맥스 님, 잘 봐요. 콜.") == Wager.CALL


@pytest.mark.parametrize("mpc", ["Mr. Grey (MPC)", "세라 ✨", "K", "윤"])
def test_any_name_can_be_picked(mpc):
    name = mpc.replace(" ✨", "")
    assert action("pick", f"{name}에게 걸게요", Scene(mpc=(mpc,))) == Pick(Side.MPC)


def test_without_a_hand_no_card_is_held():
    assert reading("draw", "킹 버려", replace(SCENE, hand=())) == Doubt(Unclear.NOT_HELD)
    assert reading("draw", "제일 높은 거 버려", replace(SCENE, hand=())) == Doubt(Unclear.CARDS)


def test_a_community_adds_its_own_words():
    added = {"badugi.bets.call.names": ("고(go", "따봉"), "badugi.bets.fold.verbs": ("튀-",)}
    reader = Reader({**WORDS, **{key: WORDS[key] + words for key, words in added.items()}})
    for text, wager in (("따봉이요", Wager.CALL), ("튈게요", Wager.FOLD)):
        assert action("action", text) != wager
        assert reader.move("badugi", "action", text, SCENE).action == wager


def test_a_new_games_names_need_only_its_word_file():
    reader = Reader({**WORDS, "seotda.names": ("섯다",), "seotda.options.three_cards": ("석장 섯다",)})
    offer = reader.recruitment("석장 섯다 두 잔 하실 분")
    assert (offer.games, offer.minimums, offer.options) == (("seotda",), (2,), {"three_cards"})


@pytest.mark.parametrize(
    ("text", "stake"),
    [
        ("스물하고도 한 잔 건다", 21),
        ("백하고도 스무 잔", 120),
        ("(칩을 나열하고 세 잔을 건다)", 3),
        ("여 섯 잔", 6),
        ("두 잔 ※ 잔액 18잔", 2),
        ("스물다섯짠 간다", 25),
        ("(모두 세 잔을 꺼내 건다)", 3),
    ],
)
def test_a_numeral_in_pieces_is_read_whole(text, stake):
    assert action("bet", text) == Bet(stake)


@pytest.mark.parametrize(
    "text",
    ["십여 잔 걸겠소", "20여 잔 걸게", "십에서 이십 잔 건다", "열 잔 안짝으로 걸지", "이것이 내 판돈이오"],
)
def test_a_rough_amount_or_a_word_like_a_numeral_is_no_stake(text):
    assert not isinstance(reading("bet", text), Act)


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("7보다 큰 카드는 버릴게요", (3,)),
        ("7 이상은 다 버릴게요", (2, 3)),
        ("3 이하 교환할게요", (1, 4)),
        ("3 이상 7 이하 버릴게요", (2, 4)),
        ("딱 하나, 세 번째 버릴게요", (3,)),
        ("첫째부터 셋째까지 바꿀게요", (1, 2, 3)),
        ("짝수 번째 카드 바꿀게요", (2, 4)),
        ("7 빼고 빨간 카드는 다 버릴게요", (3, 4)),
        ("일곱 킹 에이스 셋 다 버릴게요", (1, 2, 3)),
    ],
)
def test_cards_are_named_by_a_bound_a_run_or_an_exception(text, places):
    assert RULES.move("badugi", "draw", text, SCENE).action == Discard(places)


def test_a_side_may_be_named_as_the_others_opponent():
    assert action("pick", "하퍼의 상대에게 걸겠소") == Pick(Side.MPC)
    assert action("bet", "루시안 맞은편에 두 잔 걸게요") == Bet(2, Side.DEALER)
    assert action("bet", "루시안 맞은편에 앉아 두 잔을 건다") != Bet(2, Side.DEALER)


@pytest.mark.parametrize("text", ["홀수 카드 버릴게요", "하트 7 이상 버릴게요", "7 넘는 검은 카드 버릴게요"])
def test_cards_that_could_be_several_sets_are_asked_for(text):
    assert isinstance(reading("draw", text), Doubt)


@pytest.mark.parametrize(
    ("text", "move"),
    [("하~프", Wager.HALF), ("따~당입니다", Wager.DOUBLE), ("콜~어디 한번 봅시다", Wager.CALL)],
)
def test_a_tilde_draws_out_a_word_but_does_not_join_two(text, move):
    assert RULES.move("badugi", "action", text, SCENE).action == move


@pytest.mark.parametrize("call", ["하퍼~", "하퍼…", "루시안~"])
def test_a_name_called_before_a_stake_is_no_pick(call):
    assert RULES.move("barcardi", "bet", f"{call} 최소로 걸게요", SCENE).action == Bet("min")


@pytest.mark.parametrize("amount", ["열한 잔", "7잔", "스무 칩"])
def test_the_copula_after_a_unit_is_no_number(amount):
    account = RULES.explain("barcardi", "bet", f"{amount}이오. 편도 미리 말해 두지.", SCENE)
    assert [mention.words for clause in account.clauses for mention in clause.mentions] == [amount]


def test_a_northern_promise_commits():
    assert action("draw", "킹 버리갔어.") == Discard((3,))
