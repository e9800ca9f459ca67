import logging

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rpbot.model.alerts import AlertKind
from rpbot.model.platform import Stale, Trouble, Unavailable, Undeliverable
from rpbot.runtime.packing import split
from rpbot.store.outbox import Delivery, Kind
from tests.runtime.bench import DOWN, NETWORK, A, B, Crash


def test_a_conversations_lines_go_as_one_message(bench):
    lines = [bench.queue("하나"), bench.queue("다른 방", B), bench.queue("둘")]
    bench.link.step()
    assert (bench.platform.texts(A), bench.platform.texts(B)) == (["하나\n둘"], ["다른 방"])
    assert [bench.store.outbox.get(line).delivered_at for line in lines] == [bench.now] * 3
    assert bench.store.parcels.get(NETWORK, A) is None


def test_lines_that_do_not_fit_are_split_between_lines(bench):
    bench.platform.characters = 7
    for text in ("aaa", "bbb", "cc\ndd", "e"):
        bench.queue(text)
    bench.link.step()
    assert bench.platform.texts() == ["aaa\nbbb", "cc\ndd\ne"]


def test_a_long_line_counts_as_delivered_only_when_whole(bench):
    bench.platform.characters = 5
    line = bench.queue("aaaa\nbbbb\ncccc")
    bench.platform.answers_lost.append(DOWN)
    bench.link.step()
    assert bench.state(line) is Delivery.PACKED
    bench.restart(after=5)
    bench.link.step()
    assert bench.platform.texts() == ["aaaa", "bbbb", "cccc"]
    assert bench.state(line) is Delivery.DELIVERED


@settings(derandomize=True, max_examples=200, database=None)
@given(st.text("가b \n", max_size=60).filter(str.strip), st.integers(1, 12))
def test_splitting_loses_no_word_and_overfills_no_message(text, room):
    pieces = split(text, room)
    assert all(piece.strip() and len(piece) <= room for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_asides_go_last_unless_they_ride_along(bench):
    bench.queue("잔액 B", B, Kind.ASIDE)
    bench.queue("잔액 A", A, Kind.ASIDE)
    bench.queue("차례")
    bench.link.step()
    assert [say.text for _at, say in bench.platform.said] == ["잔액 A\n차례", "잔액 B"]


def test_an_aside_never_pushes_play_into_a_later_message(bench):
    bench.platform.characters = 10
    bench.queue("rulesrules", kind=Kind.ASIDE)
    bench.queue("turn")
    bench.link.step()
    assert bench.platform.texts() == ["turn", "rulesrules"]


def test_an_invitation_keeps_its_place_in_the_order(bench):
    bench.queue("before")
    bench.queue("루시안", kind=Kind.INVITE)
    bench.queue("after")
    bench.link.step()
    assert ["account" in payload for payload in bench.platform.payloads] == [False, True, False]
    assert "루시안" in bench.platform.groups["A"]


@pytest.mark.parametrize("ending", [DOWN, Crash()])
def test_a_lost_answer_is_resent_as_the_same_bytes_and_shown_once(bench, ending):
    bench.queue("하나")
    bench.platform.answers_lost.append(ending)
    try:
        bench.link.step()
    except Crash:
        bench.restart()
    bench.queue("둘")
    bench.run(10)
    assert bench.platform.payloads[0] == bench.platform.payloads[1]
    assert bench.platform.texts() == ["하나", "둘"]


def test_a_line_that_was_never_prepared_can_still_be_withdrawn(bench):
    bench.platform.next_faults["prepare"] = [DOWN]
    line = bench.queue("지난 차례")
    bench.link.step()
    with bench.store.transaction():
        bench.store.outbox.drop([line])
    bench.run(60)
    assert bench.platform.payloads == []


def test_a_line_withdrawn_while_it_is_being_prepared_is_not_sent(bench, monkeypatch):
    bench.queue("echo")
    prompt = bench.queue("prompt")
    prepare = bench.platform.prepare

    def overtaken(outgoing, key):
        bench.store.outbox.drop([prompt])
        return prepare(outgoing, key)

    monkeypatch.setattr(bench.platform, "prepare", overtaken)
    bench.link.step()
    assert bench.platform.texts() == ["echo"]


def test_a_stale_payload_is_prepared_again_at_once(bench):
    bench.platform.next_faults["send"] = [Stale()]
    bench.queue("하나")
    bench.link.step()
    assert len(set(bench.platform.payloads)) == 2
    assert bench.platform.texts() == ["하나"]


def test_preparing_again_is_bounded(bench):
    bench.platform.lasting_faults[A] = Stale()
    line = bench.queue("하나")
    bench.link.step()
    assert bench.state(line) is Delivery.FAILED
    assert bench.platform.count("prepare") == 5


def test_a_refused_prompt_fails_and_the_operator_is_told(bench):
    bench.open_table()
    bench.platform.lasting_faults[A] = Undeliverable("blocked")
    bench.say("아린", "두 잔")
    bench.run(10)
    assert bench.store.outbox.unsent(NETWORK) == []
    assert [(each.kind, each.detail) for each in bench.store.alerts.standing()] == [
        (AlertKind.UNDELIVERABLE, "blocked")
    ]


def test_one_conversations_trouble_holds_up_no_other_and_keeps_its_order(bench):
    bench.platform.lasting_faults[A] = DOWN
    bench.queue("a1")
    bench.queue("b1", B)
    bench.link.step()
    assert bench.platform.texts(B) == ["b1"]
    bench.queue("a2")
    bench.run(100)
    tries = bench.platform.times("send")
    assert [tries[n + 1] - tries[n] for n in range(1, 5)] == [3, 6, 12, 24]
    del bench.platform.lasting_faults[A]
    bench.run(60)
    assert bench.platform.texts() == ["a1", "a2"]


def test_the_wait_that_the_platform_names_is_kept(bench):
    bench.platform.next_faults["send"] = [Unavailable(Trouble.RATE_LIMIT, wait=500)]
    bench.queue("하나")
    bench.run(499)
    assert bench.platform.texts() == []
    bench.run(2)
    assert bench.platform.texts() == ["하나"]


def test_a_message_that_alone_keeps_failing_is_given_up_after_15_minutes(bench):
    bench.platform.lasting_faults[A] = DOWN
    line = bench.queue("하나")
    bench.run(14 * 60)
    assert bench.state(line) is Delivery.PACKED
    bench.run(3 * 60)
    assert bench.state(line) is Delivery.FAILED


@pytest.mark.parametrize(
    ("calls", "error", "places"),
    [
        pytest.param("all", DOWN, [A], id="the network is down"),
        pytest.param("send", DOWN, [A, B], id="only sending is down"),
        pytest.param("send", Unavailable(Trouble.NO_CREDIT), [A], id="no credit"),
        pytest.param("send", Unavailable(Trouble.RATE_LIMIT, wait=60), [A], id="rate limit"),
    ],
)
def test_an_outage_gives_nothing_up(bench, calls, error, places):
    bench.platform.lasting_faults[calls] = error
    for place in places:
        bench.queue("하나", place)
    bench.run(3 * 3600)
    bench.platform.lasting_faults.clear()
    bench.platform.next_faults["send"] = [DOWN]
    bench.run(120)
    assert [bench.platform.texts(place) for place in places] == [["하나"]] * len(places)
    assert bench.alerts() == []


@pytest.mark.parametrize("call", ["prepare", "send", "chat"])
def test_a_bug_in_a_platform_is_survived_and_its_text_is_not_logged(bench, caplog, call):
    caplog.set_level(logging.DEBUG)
    cards = "♠A ♥7"
    bench.platform.next_faults[call] = [KeyError(cards)]
    bench.queue(cards)
    bench.run(60)
    assert bench.platform.texts() == [cards]
    assert "KeyError" in caplog.text
    assert "♠" not in caplog.text


def test_lines_settled_from_outside_leave_no_parcel_to_resend(bench):
    bench.platform.next_faults["send"] = [DOWN]
    old = bench.queue("복원 전")
    bench.link.step()
    bench.store.outbox.mark(old, Delivery.FAILED)
    bench.restart()
    bench.queue("복원 후")
    bench.link.step()
    assert bench.platform.texts() == ["복원 후"]
