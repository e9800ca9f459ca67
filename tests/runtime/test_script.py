import pytest

from rpbot.model.errors import UserError
from rpbot.runtime.practice import Practice
from rpbot.runtime.script import parse_script

OPENING = (30, "아린", "A", "바카디, 두 잔. 순서는 저, 도윤.")
HAND = [
    OPENING,
    (60, "아린", "A", "(잔을 밀며) 두 잔."),
    (70, "도윤", "A", "네 잔 걸지."),
    (80, "아린", "A", "루시안."),
    (90, "도윤", "A", "딜러에게."),
]


def script(messages=(), **keys):
    cast = {
        "mpcs": ["루시안 베일"],
        "characters": {"아린": 20, "도윤": 20},
        "groups": {"A": ["아린", "도윤"]},
    }
    said = [dict(zip(("at", "from", "to", "text"), message, strict=True)) for message in messages]
    return parse_script(cast | {"messages": said} | keys)


def played(messages=(), **keys):
    with Practice(script(messages, **keys)) as practice:
        return practice.play().said, practice.balances


def test_a_hand_is_paid_by_the_scripted_deck_and_answered_at_once():
    said, balances = played(HAND, decks=["9S 2D KH 3C"])
    assert balances == {"아린": 22, "도윤": 16}
    assert [(line.at, line.to) for line in said] == [(at, "A") for at, *_rest in HAND]


def test_a_script_with_decks_or_a_seed_always_plays_the_same_and_one_without_is_shuffled():
    assert played(HAND, decks=["9s, 2d, ♥K, 10C"]) == played(HAND, decks=["9S 2D KH TC"])
    assert played(HAND, seed=1) == played(HAND, seed=1) != played(HAND, seed=2)
    assert played(HAND) != played(HAND)


def test_the_clock_runs_on_to_until_and_strikes_on_the_second():
    said, _balances = played([OPENING], until=400)
    assert [line.at for line in said] == [30, 270, 330]


@pytest.mark.parametrize(("at", "chips"), [(330, 18), (330.001, 20)])
def test_a_message_at_the_very_deadline_is_in_time(at, chips):
    assert played([OPENING, (at, "아린", "A", "두 잔")])[1]["아린"] == chips


def test_messages_count_in_the_order_of_their_times():
    assert played(HAND[::-1], seed=1) == played(HAND, seed=1)


def test_strangers_the_mpc_and_the_dealer_move_nothing():
    others = [(40, sender, "A", "네 잔") for sender in ("행인", "루시안 베일", "하퍼")]
    said, balances = played([OPENING, *others], groups={"A": ["하퍼", "아린", "도윤", "루시안 베일"]})
    assert (len(said), balances) == (1, {"아린": 20, "도윤": 20})


def test_only_a_post_that_mentions_the_dealer_is_answered():
    posts = [
        (0, "아린", "timeline", "바카디 두 잔 하실 분?"),
        (5, "도윤", "timeline", "@모건 바카디 네 잔 하실 분?"),
    ]
    assert [(line.at, line.to) for line in played(posts, dealer="모건")[0]] == [(5, "timeline")]


def test_a_word_of_a_name_is_an_alias_unless_two_share_it():
    with Practice(script(characters={"아린 로젠": 20, "도윤 로젠": 20})) as practice:
        assert [who.aliases for who in practice.store.roster.everyone()] == [
            ("아린",),
            ("도윤",),
            ("루시안", "베일"),
        ]


def test_staff_and_organisers_have_their_roles():
    said, balances = played(
        [(0, "도윤", "private", "[소지금 추가/10/아린]"), OPENING],
        staff=["도윤"],
        organisers=["총괄"],
        groups={"A": ["아린", "도윤", "총괄"]},
    )
    assert balances["아린"] == 30
    assert said[0].to == "private:도윤"
    assert "총괄계" in said[1].text


@pytest.mark.parametrize(("start", "opens"), [("2027-03-01 20:30", True), ("2027-03-01T20:30+00:00", False)])
def test_start_is_in_the_communitys_zone_unless_it_says_otherwise(start, opens):
    said, _balances = played([OPENING], start=start, rules={"table": {"opening_hours": "20:00-23:00"}})
    assert ("SHA-256" in said[0].text) == opens


def test_a_practice_can_go_a_step_at_a_time():
    with Practice(script()) as practice:
        practice.say(*OPENING[1:])
        [answer] = practice.say("아린", "A", "여섯 잔", at=10)
        assert "6잔" in answer.text
        assert practice.balances == {"아린": 14, "도윤": 20}
        assert [line.at for line in practice.run_until(260)] == [250]
        assert practice.elapsed == 260


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"decks": ["9S 1X"]}, "decks.1: 1X"),
        ({"decks": ["9S 9s"]}, "9S is in the deck twice"),
        ({"characters": {"아린": -1}}, "characters.아린"),
        ({"characters": {"아린": 10**30}}, "characters.아린"),
        ({"mpcs": ["아린"]}, "아린 is the name of two"),
        ({"groups": {"private": []}}, "cannot be called private"),
        ({"start": "어제"}, "start: must be a date"),
        ({"until": "inf"}, "until"),
        ({"mesages": []}, "mesages: there is no such key"),
        ({"rules": {"poker": {}}}, "poker: there is no such key"),
        ({"rules": {"table": {"warnings": 7}}}, "warnings: must be at most 1"),
        ({"messages": [(0, "아린", "B", "안녕")]}, "messages.1.to: there is no place called B"),
        ({"messages": [(-1, "아린", "A", "안녕")]}, "messages.1.at"),
    ],
)
def test_a_bad_script_is_refused_with_its_place(keys, named):
    with pytest.raises(UserError, match=named):
        played(**keys)


def test_whoever_is_called_the_organisers_account_is_it():
    said, balances = played(HAND, groups={"A": ["아린", "도윤", "총괄계"]})
    assert "총괄계" in said[0].text and balances == {"아린": 20, "도윤": 20}


def test_a_minimum_above_the_largest_bet_is_not_offered():
    said, _balances = played(
        [(0, "아린", "A", "바카디 6잔. 순서는 저, 도윤.")], rules={"barcardi": {"max_bet": 5}}
    )
    assert "2·4잔 중에서" in said[0].text
