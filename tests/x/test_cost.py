"""What X is asked for and bills, by the fake's own count."""

import random

import pytest

from rpbot.model.platform import Feed, Stale, Unavailable
from tests.fake_x import DROPPED, ERRORS, LOST
from tests.x.rig import place


def test_a_turn_costs_one_event_read_and_one_send(rig, x):
    group = rig.table()
    billed, requests = x.billed.copy(), x.requests.copy()
    for _ in range(10):
        rig.arin.say(group, "콜")
        assert rig.texts() == ["콜"]
        rig.say(group, "받았습니다")
        assert rig.texts() == []
    assert x.billed - billed == {"chat_read": 10, "chat_send": 10}
    assert x.requests - requests == {"inbox": 20, "events": 10, "send": 10}
    assert rig.meter.billed == x.billed


@pytest.mark.parametrize("links", ["sound", "skipping", None])
def test_a_message_just_before_the_dealers_own_is_not_stepped_over(rig, x, links):
    x.quirks.links = links
    group = rig.table()
    for number in range(3):
        rig.arin.say(group, f"끼어들기 {number}")
        rig.say(group, "차례입니다")
        assert rig.texts() == [f"끼어들기 {number}"]


def test_without_links_each_message_still_takes_one_call_and_is_billed_once(rig, x):
    x.quirks.links = None
    group = rig.table()
    billed, calls = x.billed["chat_read"], x.requests["events"]
    for _ in range(10):
        rig.arin.say(group, "콜")
        assert rig.texts() == ["콜"]
        rig.say(group, "받았습니다")
        assert rig.texts() == []
    assert (x.billed["chat_read"] - billed, x.requests["events"] - calls) == (20, 20)


def test_receipts_do_not_multiply_requests(rig, x):
    group = rig.table()
    for _ in range(2):
        before = x.requests["events"]
        rig.say(group, "차례입니다")
        for user in (rig.arin, rig.doyun):
            user.mark_read(group)
        rig.arin.say(group, "콜")
        assert rig.texts() == ["콜"]
    assert x.requests["events"] - before == 1


def test_conversations_with_nobody_from_the_roster_are_not_read(rig, x):
    rig.roster.add(x.dealer.id)
    rig.stranger.say(rig.stranger.make_group(x.dealer, rig.mpc), "바카디")
    rig.mpc.rotate_key(rig.mpc.private)
    rig.mpc.whisper("사적인 이야기")
    rig.stranger.whisper("광고")
    billed = x.billed.copy()
    assert [rig.texts() for _ in range(9)] == [[]] * 9
    assert (x.billed, x.requests["events"], x.requests["accept"], x.requests["requests"]) == (billed, 0, 0, 2)


def test_what_someone_wrote_long_before_joining_the_roster_is_not_played(rig):
    rig.mpc.rotate_key(rig.mpc.private)
    rig.mpc.whisper("사적인 이야기")
    rig.poll(after=200)
    rig.roster.add(rig.mpc.id)
    rig.mpc.whisper("잔액")
    assert rig.texts() == ["잔액"]


def test_strangers_mentions_are_paid_for_only_up_to_a_daily_allowance(rig, x):
    told = []
    for _ in range(5):
        for _ in range(200):
            rig.stranger.post("@dealer 광고")
        told += rig.poll(Feed.TIMELINE).unread
    assert [each.what for each in told] == ["Too many mentions by strangers"]
    assert x.billed["mention_read"] <= 150
    rig.arin.post("@dealer 바카디 두 잔")
    assert [post.mentions_dealer for post in rig.poll(Feed.TIMELINE).messages] == [True]
    rig.poll(Feed.TIMELINE, after=86_400)
    rig.stranger.post("@dealer 다음 날")
    assert rig.texts(Feed.TIMELINE) == ["@dealer 다음 날"]


@pytest.mark.parametrize("seed", range(6))
def test_through_faults_and_restarts_every_promise_holds_and_every_line_shows_once(rig, x, seed):
    rng = random.Random(seed)
    groups = [rig.table(), rig.table()]
    rig.stranger.whisper("광고")
    said, read, outbox, lines = {}, [], [], {group: [] for group in groups}

    def poll(after):
        batch = rig.poll(after=after)
        read.extend(message.id for message in batch.messages if not message.unreadable)
        for sent, (where, at) in said.items():
            promised = max(batch.read_through, batch.ahead.get(where, 0))
            assert sent in read or where in batch.behind or at > promised

    def flush():
        while outbox:
            line = outbox[0]
            line["payload"] = line.get("payload") or rig.draft(line["group"], line["text"])
            try:
                rig.send(line["payload"])
                outbox.pop(0)
            except Stale:
                line["payload"] = None

    for step in range(150):
        user, group, luck = rng.choice([rig.arin, rig.doyun]), rng.choice(groups), rng.random()
        try:
            if luck < 0.3:
                chat = rng.choice([group, user.private])
                sent = user.say(chat, "콜") if chat.is_group else user.whisper("패스")
                said[sent] = place(chat), chat.rows[-1].at
            elif luck < 0.4:
                rng.choice([user.rotate_key, user.mark_read])(group)
            elif luck < 0.55:
                route = rng.choice(["inbox", "events", "events", "send", "send", "requests", "accept"])
                x.fail(route, rng.choice([500, 429, 402, 401, LOST, DROPPED, ERRORS]))
            elif luck < 0.6:
                rig.restart()
            elif luck < 0.75:
                outbox.append({"group": group, "text": str(step)})
                lines[group].append(str(step))
                flush()
            else:
                poll(rng.choice([0, 1, 5, 40, 700]))
        except Unavailable:
            pass
    x.mend()
    poll(100)
    flush()
    assert sorted(read) == sorted(said)
    assert {group: rig.arin.hears(group) for group in groups} == lines
