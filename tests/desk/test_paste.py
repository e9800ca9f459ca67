"""Dealing by paste-in, and at the practice table."""

import re

import pytest

from rpbot.audit.verify import verify

CARD = "[♠♥♦♣](?:10|[2-9AJQK])"


def test_a_hand_of_barcardi_pays_by_the_house_rules(organiser, tmp_path):
    organiser.open_table("barcardi")
    sent = organiser.play("(잔을 밀며) 두 잔.", "네 잔 걸지.", "루시안.", "딜러에게.")
    assert sent[0][0] == "Invite the MPC"
    assert {heading for heading, _text in sent[1:]} == {"Send to the group"}
    mpc, dealer = (
        int(score) for score in re.search(r"MPC · Score (\d).*side · Score (\d)", hand(organiser)).groups()
    )
    expected = (22, 16) if mpc > dealer else (18, 23) if dealer > mpc else (18, 16)
    assert (organiser.chips()["아린"], organiser.chips()["도윤"]) == expected
    assert "sealed before the bets" in hand(organiser)
    assert len(organiser.get("/").texts(".felt .sides .card")) >= 4  # They stay out until the next hand.
    (tmp_path / "history.yaml").write_bytes(organiser.client.get("/audit/history.yaml").data)
    assert verify(tmp_path / "history.yaml").hands == 1


def hand(organiser):
    return organiser.get("/audit/hands/1").text


def test_private_cards_are_only_on_the_page_that_passes_them_on(organiser):
    organiser.open_table("badugi")
    sent = organiser.play("체크", "체크", "1번 3번", "패스")
    private = [(heading, re.findall(CARD, text)) for heading, text in sent if re.search(CARD, text)]
    assert [heading for heading, _cards in private[:3]] == [
        f"Send to {who}, in the 1:1 only" for who in ("아린 (@arin)", "도윤 (@doyun)", "아린 (@arin)")
    ]
    assert all("1:1" in heading for heading, _cards in private)
    for address in ("/", "/tables/1", "/audit/hands/1", "/audit/history.yaml"):
        assert not re.search(CARD, organiser.get(address).text), address
    organiser.play("삥", "다이")
    assert organiser.chips() == {"아린": 22, "도윤": 18, "세라": 40}


def test_shown_hands_stay_with_their_players_when_the_order_moves_on(organiser):
    organiser.open_table("badugi")
    sent = organiser.play(*["체크", "체크", "패스", "패스"] * 3, "체크", "체크")
    dealt = next(re.findall(CARD, text) for heading, text in sent if "아린" in heading)
    first, second = organiser.get("/").texts(".seats li")
    assert first.startswith("도윤")
    assert sorted(re.findall(CARD, second)) == sorted(dealt)


def test_the_clock_starts_when_the_prompt_is_marked_as_sent(organiser):
    organiser.open_table("barcardi")
    organiser.submit("/paste/1", "form.reply")
    organiser.wait(3600)
    assert organiser.get("/paste/1").texts(".clock") == ["Hand in play"]
    assert "Pass on the dealer's replies" in organiser.get("/").text
    assert organiser.submit("/paste/1", "form.reply").texts(".clock") == ["5:00"]
    organiser.wait(241)
    [(_heading, warning)] = organiser.pass_on()
    assert "1분" in warning


def test_a_slow_operator_costs_nobody_a_turn(organiser):
    organiser.open_table("barcardi")
    organiser.play()
    organiser.wait(7200)
    assert organiser.get("/paste/1").texts("#overdue h2") == ["Time is up"]
    assert "action accepted" in organiser.say("두 잔").text
    assert organiser.chips()["아린"] == 18
    organiser.pass_on()
    assert organiser.get("/paste/1").texts(".clock") == ["5:00"]


def test_a_late_entered_bet_can_still_be_questioned_and_confirmed(organiser):
    organiser.open_table("barcardi")
    organiser.play("몇 잔 걸게요")  # This uses up the turn's one extension.
    organiser.wait(7200)
    assert "asked to confirm" in organiser.say("(웃으며) 열다섯 잔 걸게요.").text
    organiser.play("네")
    assert organiser.chips()["아린"] == 5


def test_a_turn_expires_only_when_the_operator_confirms_and_only_at_that_table(organiser):
    organiser.import_rows("이름,칩\n하늘,20\n")
    organiser.open_table("barcardi")
    organiser.open_table("barcardi", names="세라, 하늘")
    organiser.play()
    organiser.play(table=2)
    organiser.wait(400)
    overdue = organiser.get("/paste/1")
    assert overdue.html.css_first("#overdue button").attributes["data-confirm"] == "End the turn of 아린?"
    for _twice in range(2):
        page = organiser.submit(overdue, "#overdue")
        organiser.pass_on()
    assert "시간이 다 되어 아린" in page.text
    assert organiser.get("/").texts(".to-act > b") == ["도윤", "세라"]


def test_a_form_sent_twice_acts_once(organiser):
    start = organiser.get("/paste")
    for _twice in range(2):
        opened = organiser.submit(start, "main form", game="badugi", minimum="2", names="아린\n도윤")
        assert opened.response.request.path == "/paste/1"
    organiser.play("체크", "체크", "패스")
    page = organiser.get("/paste/1")
    organiser.submit(page, "#say", text="패스")
    organiser.play("체크", "체크")
    organiser.submit(page, "#say", text="패스")
    assert organiser.get("/").texts(".to-act > b") == ["아린", "도윤"]


def test_only_the_lines_that_were_seen_are_marked_as_sent(organiser):
    organiser.open_table("barcardi")
    organiser.play()
    seen = organiser.say("잔액")
    organiser.say("두 잔")
    [remaining] = organiser.submit(seen, "form.reply").texts("form.reply .said")
    assert "도윤" in remaining
    assert "20잔을 가지고" not in remaining
    assert "잔액은" not in remaining


def test_a_message_waits_for_the_cards_to_be_passed_on(organiser):
    organiser.open_table("badugi")
    organiser.submit("/paste/1", "form.reply")
    refused = organiser.say("삥")
    assert (refused.status, "First pass on" in refused.text) == (400, True)


@pytest.mark.parametrize(
    ("entered", "cause"),
    [
        ({"names": "아린"}, "seats 2 to 10 players"),
        ({"names": "아린\n@ARIN"}, "each named once"),
        ({"names": "아린, 없는이"}, "Nobody on the roster is called “없는이”"),
        ({"names": "아린, 루시안 베일"}, "루시안 베일 님은 지금 모실 수 없습니다"),
        ({"minimum": "3"}, "one of 2, 4, 6"),
        ({"game": "poker"}, "Choose a game"),
    ],
)
def test_a_refused_opening_names_its_cause_and_opens_nothing(organiser, entered, cause):
    assert cause in organiser.open_table(**{"game": "barcardi", **entered}).text
    assert not organiser.get("/").texts(".felt")


def test_a_game_that_needs_an_mpc_says_so(newcomer):
    newcomer.import_rows("이름,칩\n아린,20\n도윤,20\n")
    assert "needs an MPC" in newcomer.open_table("barcardi").text


def test_one_character_cannot_sit_at_two_tables(organiser):
    organiser.open_table("badugi")
    assert "다른 테이블" in organiser.open_table("badugi", names="세라\n아린").text


@pytest.mark.parametrize(
    "entered", [{"text": " "}, {"text": "두" * 10_001}, {"text": "두 잔", "speaker": "3"}]
)
def test_a_message_needs_words_and_a_speaker_from_the_table(organiser, entered):
    organiser.open_table("barcardi")
    organiser.play()
    assert organiser.say(**entered).status == 400
    assert organiser.chips() == {"아린": 20, "도윤": 20, "세라": 40}


def test_a_table_that_closed_still_shows_what_was_never_sent(organiser):
    organiser.open_table("badugi after_morning")
    organiser.play("패스", "패스")
    organiser.say("다이")
    organiser.wait(3600)
    assert "Closed, with replies still to pass on" in organiser.get("/paste").text
    assert "한 판 더" in organiser.pass_on()[0][1]
    assert "Closed, with" not in organiser.get("/paste").text
    assert organiser.get("/paste?like=1").form("main form")[1]["names"] == ["아린\n도윤"]


def test_a_character_who_moved_account_plays_on_at_their_table(organiser):
    organiser.open_table("badugi")
    organiser.play("다이")
    organiser.submit("/roster/2", "form[action$=move]", handle="@doyun2")
    assert any("@doyun2" in heading for heading, _text in organiser.play("한 판 더"))


def test_the_practice_table_touches_no_real_chips(organiser):
    organiser.submit("/practice", "#start", game="barcardi")
    page = organiser.submit("/practice", "#say", text="여섯 잔 걸게요")
    assert page.texts(".pot b") == ["6"]
    for _warning_then_deadline in range(2):
        page = organiser.submit("/practice", "form[action$=wait]")
    assert "시간이 다 되어 도윤" in page.text
    assert organiser.chips() == {"아린": 20, "도윤": 20, "세라": 40}
    assert "No hand has been dealt yet" in organiser.get("/audit").text
    assert organiser.submit("/practice", "#start", game="badugi after_morning").texts(".felt h2") == [
        "에프터모닝 로우바둑이"
    ]
