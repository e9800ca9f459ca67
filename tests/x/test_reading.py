import pytest

from rpbot.model.messages import Message
from rpbot.model.platform import Trouble, Unavailable
from tests.fake_x import DROPPED, EMPTY, ERRORS
from tests.x.rig import place


@pytest.mark.parametrize("maker", ["v0", "v1"])
@pytest.mark.parametrize("speaker", ["v0", "v1"])
def test_a_new_group_is_read_in_either_format(rig, x, maker, speaker):
    rig.arin.format = maker
    group = rig.arin.make_group(rig.doyun, x.dealer)
    sent = rig.doyun.say(group, "(잔을 밀며) 두 잔 & 타이 🎲", format=speaker)
    batch = rig.poll()
    at = rig.arin.sees(group)[0].at
    assert batch.messages == (Message(sent, place(group), rig.doyun.id, "(잔을 밀며) 두 잔 & 타이 🎲", at),)
    assert batch.members == {group.id: {rig.arin.id, rig.doyun.id, x.dealer.id}}
    assert rig.texts() == []


@pytest.mark.parametrize("newer_fields", [True, False])
def test_history_is_not_played_but_old_conversations_work_from_their_next_message(cold, x, newer_fields):
    x.quirks.newer_fields = newer_fields
    group = cold.arin.make_group(cold.doyun, x.dealer)
    cold.arin.say(group, "지난달")
    cold.doyun.rotate_key(cold.doyun.private)
    cold.doyun.whisper("지난달")
    cold.arin.whisper("지난달의 요청")
    assert [batch.messages for batch in cold.start()] == [(), ()]
    assert x.billed["chat_read"] == 0
    assert cold.texts() == []
    cold.arin.say(group, "하나")
    cold.doyun.whisper("둘")
    cold.arin.whisper("셋")
    assert cold.texts() == ["하나", "둘", "셋"]
    for user, chat in ((cold.arin, group), (cold.doyun, cold.doyun.private), (cold.arin, cold.arin.private)):
        cold.say(chat, "네")
        assert user.hears(chat) == ["네"]


def test_a_long_backlog_after_a_restart_comes_whole_and_in_order(rig, x):
    group = rig.table()
    for number in range(60):
        rig.arin.say(group, str(number))
        if number == 30:
            rig.doyun.rotate_key(group)
    x.advance(86_400)
    rig.restart()
    x.fail("events", EMPTY)
    assert rig.texts() == [str(number) for number in range(60)]


def test_more_conversations_than_fit_on_a_page(rig, x):
    for number in range(103):
        user = x.user(f"player{number}")
        rig.roster.add(user.id)
        user.whisper(str(number))
    assert rig.texts() == [str(number) for number in range(103)]
    for user in list(x.users.values())[-103:]:
        user.whisper("또")
    assert len(rig.texts()) == 103


def test_the_dealer_account_and_onlookers_are_not_play(rig, x):
    group = rig.table()
    rig.arin.add(group, rig.mpc)
    x.dealer.say(group, "사람이 앱에서 쓴 2잔")
    rig.say(group, "2잔, 타이")
    rig.mpc.say(group, "구경합니다")
    rig.doyun.say(group, "콜")
    assert rig.texts() == ["콜"]


def test_edits_deletions_reactions_and_receipts_change_nothing(rig):
    group = rig.table()
    first = rig.arin.say(group, "두 잔")
    rig.arin.edit(group, first, "네 잔")
    assert rig.texts() == ["두 잔"]
    rig.arin.edit(group, first, "여섯 잔", replaces=True)
    rig.doyun.react(group, first)
    rig.doyun.mark_read(group)
    rig.arin.delete(group, first)
    assert rig.texts(after=300) == []


def test_an_edit_served_in_place_of_its_message_is_the_first_text_seen(rig):
    group = rig.table()
    first = rig.arin.say(group, "두 잔")
    rig.arin.edit(group, first, "네 잔", replaces=True)
    rig.arin.edit(group, first, "여섯 잔")
    assert rig.texts() == ["네 잔"]


def test_a_message_that_an_app_posted_twice_counts_once(rig):
    group = rig.table()
    rig.arin.say(group, "콜", times=2)
    rig.arin.say(group, "콜")
    assert rig.texts() == ["콜", "콜"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        ("signature", "signature"),
        ("ciphertext", "decrypted"),
        ("key", "valid key"),
        ("plain", "unencrypted"),
        ("envelope", "form"),
    ],
)
def test_a_bad_message_is_reported_and_its_neighbours_are_read(rig, spoil, reason):
    group = rig.table()
    bad = rig.arin.say(group, "올인", spoil=spoil)
    rig.doyun.say(group, "다음")
    spoiled, sound = rig.poll().messages
    assert (spoiled.id, spoiled.sender, spoiled.text) == (bad, rig.arin.id, "")
    assert reason in spoiled.unreadable
    assert (sound.text, sound.unreadable) == ("다음", None)


@pytest.mark.parametrize("takes_fields", [True, False])
def test_a_garbled_message_is_reported_with_its_sender_if_x_will_say(rig, x, takes_fields):
    x.quirks.event_fields = takes_fields
    rig.arin.say(rig.table(), "콜", spoil="envelope")
    [garbled] = rig.poll().messages
    assert garbled.unreadable
    assert garbled.sender == (rig.arin.id if takes_fields else "")


def test_plain_text_is_not_taken_once_a_private_conversation_has_a_key(rig):
    rig.arin.whisper("처음")
    assert rig.texts() == ["처음"]
    rig.say(rig.arin.private, "네")
    rig.arin.say(rig.arin.private, "올인", spoil="plain")
    assert rig.poll().messages[0].unreadable


def test_a_message_copied_from_another_group_is_unreadable(rig):
    one, other = rig.table(), rig.table()
    rig.arin.say(one, "올인")
    other.rows.append(other_row := one.rows.pop())
    other.newest, one.newest = other_row, one.rows[-1]
    assert [bool(message.unreadable) for message in rig.poll().messages] == [True]


def test_a_key_whose_signature_is_false_is_not_used(rig, x):
    group = rig.table()
    real_sign = rig.arin.sdk

    class Forger:
        prepare_conversation_key_change = staticmethod(real_sign.prepare_conversation_key_change)
        sign = staticmethod(rig.stranger.sdk.sign)

    rig.arin._sdks.append(Forger)
    rig.arin.rotate_key(group)
    rig.doyun.say(group, "콜")
    assert "valid key" in rig.poll().messages[0].unreadable


def test_what_was_said_before_the_dealer_joined_is_passed_over(rig, x):
    group = rig.arin.make_group(rig.doyun)
    rig.doyun.say(group, "딜러 부르자")
    rig.arin.add(group, x.dealer)
    rig.arin.say(group, "바카디")
    assert [(message.text, message.unreadable) for message in rig.poll().messages] == [("바카디", None)]


def test_a_senders_new_keys_are_fetched_before_a_message_is_called_unreadable(rig):
    group = rig.table()
    rig.doyun.reset_pin()
    rig.doyun.say(group, "새 폰")
    assert rig.texts() == ["새 폰"]


def test_a_page_without_its_key_event(cold, x):
    group = cold.arin.make_group(x.dealer)
    cold.arin.say(group, "지난달")
    x.quirks.pages_bring_keys = False
    cold.start()
    cold.arin.say(group, "오늘")
    assert cold.texts() == ["오늘"]


def test_a_key_made_by_a_member_who_left_still_serves(rig, x):
    group = rig.mpc.make_group(rig.arin, x.dealer)
    rig.mpc.remove(group, rig.mpc)
    rig.arin.say(group, "둘만 남았네")
    assert rig.texts() == ["둘만 남았네"]


def test_after_a_pin_reset_nothing_is_lost_while_the_login_is_renewed(rig, x):
    group = rig.table()
    x.dealer.reset_pin()
    rig.arin.rotate_key(group)
    rig.arin.say(group, "콜")
    for _ in range(2):
        with pytest.raises(Unavailable) as raised:
            rig.poll()
        assert raised.value.trouble is Trouble.KEYS
    x.write_secrets(rig.secrets, tokens=False)
    assert rig.texts() == ["콜"]


def test_member_changes_are_reported_without_a_message(rig, x):
    group = rig.table()
    rig.arin.add(group, rig.mpc)
    assert rig.mpc.id in rig.poll().members[group.id]
    rig.poll(after=3600)
    rig.poll()
    rig.arin.remove(group, rig.mpc)  # By now the group has dropped out of the listing.
    assert rig.poll(after=300).members[group.id] == {rig.arin.id, rig.doyun.id, x.dealer.id}
    assert x.requests["conversation"] == 0


def test_a_message_that_does_not_notify_is_found_by_the_slow_timer(rig):
    group = rig.table()
    rig.arin.say(group, "조용히", notify=False)
    assert rig.texts(after=240) == ["조용히"]


def test_the_newest_message_can_be_played_at_once(rig, x):
    group = rig.table()
    x.advance(10.5)
    rig.arin.say(group, "콜")
    batch = rig.poll(after=0)
    assert batch.read_through < batch.messages[0].sent_at <= batch.ahead[place(group)]


def test_read_through_allows_for_a_slow_answer(rig, x):
    group = rig.table()
    began = x.now()
    x.after("inbox", lambda: rig.arin.say(group, "목록 직후") and x.advance(12))
    batch = rig.poll(after=0)
    assert batch.messages == ()
    assert batch.read_through < began
    assert rig.texts() == ["목록 직후"]


@pytest.mark.parametrize("fault", [500, 503, 403, 404, 429, DROPPED, ERRORS])
def test_one_conversation_failing_holds_up_no_other_and_loses_nothing(rig, x, fault):
    broken, sound = rig.table(), rig.table()
    rig.arin.say(broken, "하나")
    rig.arin.say(sound, "둘")
    x.fail("events", fault, times=None, chat=broken)
    batch = rig.poll()
    assert ([m.text for m in batch.messages], batch.behind) == (["둘"], {place(broken)})
    assert place(broken) not in batch.ahead
    assert rig.poll(after=1000).behind == {place(broken)}
    x.mend()
    rig.restart()
    batch = rig.poll(after=61)
    assert ([m.text for m in batch.messages], batch.behind) == (["하나"], set())


def test_a_new_group_whose_first_read_fails_is_not_forgotten(rig, x):
    rig.arin.say(rig.arin.make_group(x.dealer), "바카디")
    x.fail("public_keys", 503, times=2)
    assert rig.poll().behind
    assert rig.poll(after=2000).behind
    assert rig.texts() == ["바카디"]


def test_a_message_announced_but_not_yet_served_is_waited_for(rig, x):
    group = rig.table()
    x.advance(30)
    x.quirks.events_lag = 8
    rig.arin.say(group, "콜")
    assert rig.poll(after=5).behind == {place(group)}
    assert rig.texts(after=5) == ["콜"]


def test_a_message_deleted_before_it_was_read_is_not_waited_for_long(rig, x):
    group = rig.table()
    rig.arin.say(group, "콜")
    group.rows.pop()
    assert rig.poll().behind
    assert not rig.poll(after=30).behind
    reads = x.requests["events"]
    rig.poll()
    assert x.requests["events"] == reads


@pytest.mark.parametrize("quirk", ["inbox_filter", "newer_fields"])
def test_an_inbox_without_the_newer_features(rig, x, quirk):
    setattr(x.quirks, quirk, False)
    group = rig.table()
    rig.say(group, "차례입니다")
    rig.arin.say(group, "콜")
    assert rig.texts() == ["콜"]
    assert x.refusals["inbox", 400] <= 2


@pytest.mark.parametrize("followed", [True, False])
def test_a_first_private_message_is_accepted_from_either_request_box(rig, followed):
    rig.arin.followed = followed
    rig.arin.whisper("안녕")
    rig.arin.whisper("잔액")
    batch = rig.poll()
    assert [(m.place, m.text) for m in batch.messages] == [
        (place(rig.arin.private), t) for t in ("안녕", "잔액")
    ]
    assert not rig.arin.private.is_request


def test_a_request_accepted_without_an_answer_is_still_read(rig, x):
    rig.arin.whisper("안녕")
    x.fail("accept", "lost")
    assert rig.texts() + rig.texts() == ["안녕"]


def test_unread_requests_hold_back_the_promise_but_not_open_tables(rig, x):
    group = rig.table()
    rig.stranger.whisper("광고")
    rig.poll()
    sent_at = x.now()
    rig.doyun.whisper("안녕")
    batch = rig.poll(after=10)
    assert batch.messages == ()
    assert batch.read_through < sent_at < batch.ahead[place(group)]
    assert rig.texts(after=25) == ["안녕"]
