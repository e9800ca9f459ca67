"""Nobody's talk runs up the bill, silences another group or goes unread in silence."""

import pytest

from rpbot.platforms.x import rations
from tests.fake_x.gate import DAY
from tests.x.rig import place

LAST_PAGE = 100


def flood(rig, user, group, count, *, at_once=25):
    """Return all that was reported as unread."""
    told = []
    for _ in range(count // at_once):
        for _ in range(at_once):
            user.say(group, "광고", spoil="plain")
        told += rig.poll().unread
    return told


@pytest.mark.parametrize("at_once", [25, 500])
@pytest.mark.parametrize("talker", ["stranger", "doyun"])
def test_talk_in_a_players_group_is_paid_for_only_up_to_a_daily_ration(rig, x, talker, at_once):
    group = rig.arin.make_group(rig.stranger, rig.doyun, x.dealer)
    [told] = flood(rig, getattr(rig, talker), group, 500, at_once=at_once)
    assert group.id in told.what
    assert rig.arin.id in told.members
    assert x.billed["chat_read"] <= 200 + LAST_PAGE
    calls = x.requests["events"]
    rig.restart()
    assert (flood(rig, rig.stranger, group, 25), x.requests["events"]) == ([], calls)
    rig.poll(after=DAY)
    rig.arin.say(group, "바카디")
    assert rig.texts() == ["바카디"]


@pytest.mark.parametrize("maker", ["player", "dealer", "outsider", "untold"])
def test_one_noisy_group_silences_no_other(rig, x, maker):
    noisy = rig.stranger.make_group(rig.arin, x.dealer)
    assert len(flood(rig, rig.stranger, noisy, 300, at_once=300)) == 1
    people = {"player": rig.doyun, "dealer": x.dealer, "outsider": rig.mpc}
    host = people.pop(maker, None) or people.pop("player")
    group = host.make_group(rig.arin, *people.values())
    if maker == "untold":
        group.admins = []
    rig.arin.say(group, "바카디")
    assert rig.texts() == ["바카디"]


def test_a_stranger_gains_little_by_making_more_groups(rig, x):
    table, told = rig.table(), []
    for _ in range(8):
        told += flood(rig, rig.stranger, rig.stranger.make_group(rig.arin, x.dealer), 50)
    assert x.billed["chat_read"] <= 200
    assert "all the groups that they run" in told[-1].what
    rig.arin.say(table, "콜")
    rig.arin.say(x.dealer.make_group(rig.arin, rig.doyun), "바둑이")
    assert rig.texts() == ["콜", "바둑이"]


def test_a_group_opens_a_table_after_ordinary_chatter_and_again_after_more(rig, x):
    group = rig.arin.make_group(rig.doyun, rig.stranger, x.dealer)
    for _ in range(2):
        assert flood(rig, rig.stranger, group, 75) + flood(rig, rig.doyun, group, 75) == []
        rig.arin.say(group, "바카디")
        assert rig.texts() == ["바카디"]
        rig.live = [group]
        assert flood(rig, rig.doyun, group, 250) == []
        rig.live = []


def test_all_groups_without_a_table_leave_reads_for_those_with_one(rig, x, monkeypatch):
    monkeypatch.setattr(rations, "ALL_CHATTER", 60)
    table, told = rig.table(), []
    for _ in range(6):
        told += flood(rig, rig.doyun, rig.arin.make_group(rig.doyun, x.dealer), 25)
    assert [each.what for each in told] == ["Too much talk in all the groups with no table"]
    assert x.billed["chat_read"] < 100
    rig.arin.say(table, "콜")
    assert rig.texts() == ["콜"]


def test_near_the_budget_only_tables_and_private_messages_are_read(rig, x):
    table, lounge = rig.table(), rig.table()
    rig.live, rig.saving = [table], True
    assert rig.poll().unread == ()
    rig.arin.say(lounge, "잡담")
    rig.arin.say(table, "콜")
    rig.doyun.whisper("잔액")
    batch = rig.poll()
    assert [message.text for message in batch.messages] == ["콜", "잔액"]
    assert ["budget" in each.what for each in batch.unread] == [True]
    rig.saving = False
    rig.arin.say(lounge, "바카디")
    assert rig.texts() == ["바카디"]


def test_the_read_that_uses_up_a_tables_ration_is_finished(rig):
    table = rig.table()
    rig.arin.add(table, rig.stranger)
    flood(rig, rig.stranger, table, 495, at_once=99)
    rig.doyun.say(table, "콜")
    for _ in range(30):
        rig.stranger.say(table, "광고", spoil="plain")
    assert rig.texts() == ["콜"]


@pytest.mark.parametrize(("backlog", "buried"), [(25, False), (700, True)])
def test_a_flooded_table_waits_for_the_stranger_to_go_and_loses_no_bet_in_silence(rig, x, backlog, buried):
    table = rig.table()
    rig.arin.add(table, rig.stranger)
    [told] = flood(rig, rig.stranger, table, 500)
    assert "at the table" in told.what
    billed = x.billed["chat_read"]
    rig.doyun.say(table, "콜")
    flood(rig, rig.stranger, table, backlog)
    assert (rig.poll().behind, x.billed["chat_read"]) == ({place(table)}, billed)
    rig.arin.remove(table, rig.stranger)
    batch = rig.poll()
    assert not batch.behind
    expected = ("", "", True) if buried else (rig.doyun.id, "콜", False)
    assert [(each.sender, each.text, bool(each.unreadable)) for each in batch.messages] == [expected]
