import pytest

from rpbot.model.messages import Channel, Invite, Place, Say
from rpbot.model.platform import Stale, Trouble, Unavailable, Undeliverable
from tests.fake_x import DROPPED, ERRORS, LOST, Failure
from tests.x.rig import place


def test_every_member_reads_a_message_that_is_encrypted_even_in_the_outbox(rig):
    group = rig.table()
    payload = rig.draft(group, "cards ♠A ♥10")
    assert "cards" not in payload
    delivered = rig.send(payload)
    assert rig.arin.hears(group) == rig.doyun.hears(group) == ["cards ♠A ♥10"]
    assert delivered == rig.arin.sees(group)[-1].at


def test_a_message_that_fills_the_stated_room_goes_through(rig):
    group = rig.table()
    text = "🎲" * rig.platform.room(place(group))
    rig.say(group, text)
    assert rig.arin.hears(group) == [text]


@pytest.mark.parametrize("fault", [None, LOST, 503])
def test_the_first_private_reply_starts_one_key(rig, x, fault):
    chat = rig.arin.private
    rig.arin.whisper("안녕")
    rig.poll()
    if fault:
        x.fail("key_change", fault)
        with pytest.raises(Unavailable):
            rig.draft(chat, "♠A")
    rig.say(chat, "♠A")
    rig.arin.whisper("첫 장")
    assert (rig.arin.hears(chat), rig.texts(), len(chat.key_rows)) == (["♠A"], ["첫 장"], 1)


def test_a_failed_read_never_rotates_a_key(rig, x):
    rig.arin.rotate_key(rig.arin.private)
    rig.arin.whisper("안녕")
    x.fail("events", 503)
    with pytest.raises(Unavailable):
        rig.draft(rig.arin.private, "네")
    assert x.requests["key_change"] == 0


def test_the_dealer_never_writes_first(rig, x):
    with pytest.raises(Undeliverable, match="written first"):
        rig.draft(rig.arin.private, "♠A")
    assert x.requests["key_change"] == x.requests["send"] == 0


def test_someone_without_keys_or_who_blocked_the_dealer_cannot_be_reached(rig, x):
    keyless = x.user("keyless", has_keys=False)
    keyless.whisper("안녕")
    with pytest.raises(Undeliverable, match="not set up"):
        rig.draft(keyless.private, "♠A")
    rig.arin.whisper("안녕")
    rig.arin.blocks_dealer = True
    with pytest.raises(Undeliverable, match="recipient-not-messageable"):
        rig.say(rig.arin.private, "♠A")


@pytest.mark.parametrize("name", ["g1/../../me", "", "A"])
def test_an_id_that_is_not_one_of_xs_goes_into_no_address(rig, name):
    with pytest.raises(Undeliverable):
        rig.prepare(Say(Place(Channel.GROUP, name), "네"))


@pytest.mark.parametrize("drops_repeats", [True, False])
@pytest.mark.parametrize("fault", [LOST, DROPPED, 503, ERRORS, Failure(2)])
@pytest.mark.parametrize("restart", [True, False])
def test_a_send_without_a_clear_answer_shows_once(rig, x, fault, drops_repeats, restart):
    x.quirks.drops_repeats = drops_repeats
    group = rig.table()
    payload = rig.draft(group, "결과")
    x.fail("send", fault)
    with pytest.raises(Unavailable) as raised:
        rig.send(payload)
    assert raised.value.trouble is Trouble.NETWORK
    for _ in range(4):
        rig.doyun.say(group, "잡담")
    assert len(rig.texts()) == 4
    if restart:
        rig.restart()
    assert rig.send(payload) == rig.send(payload)
    assert rig.arin.hears(group) == ["결과"]


def test_a_crash_between_delivery_and_its_record(rig):
    group = rig.table()
    payload, notebook = rig.draft(group, "결과"), dict(rig.notebook.pages)
    rig.send(payload)
    rig.notebook.pages = notebook
    rig.restart()
    rig.send(payload)
    assert rig.arin.hears(group) == ["결과"]


def test_a_lost_answer_followed_by_a_key_change_is_not_called_stale(rig, x):
    group = rig.table()
    payload = rig.draft(group, "결과")
    x.fail("send", LOST)
    with pytest.raises(Unavailable):
        rig.send(payload)
    rig.arin.add(group, rig.mpc)
    rig.poll()
    rig.send(payload)
    assert rig.arin.hears(group) == ["결과"]


@pytest.mark.parametrize("status", [None, 400])
@pytest.mark.parametrize("polled", [True, False])
def test_a_stale_key_means_encrypting_again(rig, x, status, polled):
    x.quirks.stale_key_status = status
    group = rig.table()
    payload = rig.draft(group, "차례입니다")
    rig.arin.add(group, rig.mpc)
    rig.doyun.mark_read(group)
    if polled:
        rig.poll()
    with pytest.raises(Stale):
        rig.send(payload)
    rig.send(rig.draft(group, "차례입니다"))
    assert rig.mpc.hears(group) == rig.arin.hears(group) == ["차례입니다"]


def test_a_key_called_stale_with_no_newer_one_is_waited_for_rather_than_resent(rig, x):
    group = rig.table()
    x.fail("send", Failure(6))
    with pytest.raises(Unavailable):
        rig.say(group, "차례입니다")
    assert x.requests["send"] == 1
    x.advance(120)
    rig.say(group, "차례입니다")
    assert rig.arin.hears(group) == ["차례입니다"]


def test_a_player_who_reset_their_pin_gets_a_new_private_key(rig):
    rig.arin.whisper("안녕")
    rig.say(rig.arin.private, "하나")
    rig.arin.reset_pin()
    rig.say(rig.arin.private, "둘")
    assert rig.arin.hears(rig.arin.private) == ["하나", "둘"]
    assert rig.arin.private.sealed_to[rig.arin.id] == rig.arin.key_version


@pytest.mark.parametrize(
    ("fault", "trouble"),
    [
        (402, Trouble.NO_CREDIT),
        (429, Trouble.RATE_LIMIT),
        (Failure(4), Trouble.RATE_LIMIT),
        (Failure(12), Trouble.RATE_LIMIT),
    ],
)
def test_refusals_that_pass(rig, x, fault, trouble):
    group = rig.table()
    payload = rig.draft(group, "결과")
    x.fail("send", fault)
    with pytest.raises(Unavailable) as raised:
        rig.send(payload)
    assert raised.value.trouble is trouble
    rig.send(payload)
    assert rig.arin.hears(group) == ["결과"]


@pytest.mark.parametrize("fault", [400, 403, Failure(3), Failure(5), Failure(7), Failure(16)])
def test_refusals_that_last(rig, x, fault):
    group = rig.table()
    x.fail("send", fault)
    with pytest.raises(Undeliverable):
        rig.say(group, "결과")
    assert rig.arin.hears(group) == []


def test_a_send_after_the_dealers_pin_reset_waits_for_the_new_keys(rig, x):
    group = rig.table()
    payload = rig.draft(group, "결과")
    x.dealer.reset_pin()
    with pytest.raises(Unavailable) as raised:
        rig.send(payload)
    assert raised.value.trouble is Trouble.KEYS
    x.write_secrets(rig.secrets, tokens=False)
    with pytest.raises(Stale):
        rig.send(payload)


@pytest.fixture
def v0_group(rig):
    rig.arin.format = "v0"
    return rig.table(title="1번 테이블")


def test_the_mpc_is_added_and_everyone_reads_on(rig, x, v0_group):
    rig.invite(v0_group, rig.mpc)
    rig.send(rig.draft(v0_group, "입장했습니다"))
    assert rig.mpc.hears(v0_group) == rig.doyun.hears(v0_group) == ["입장했습니다"]
    rig.doyun.say(v0_group, "두 잔")
    batch = rig.poll()
    assert [message.text for message in batch.messages] == ["두 잔"]
    assert rig.mpc.id in batch.members[v0_group.id]
    rig.invite(v0_group, rig.mpc)
    assert x.requests["add_member"] == 1


@pytest.mark.parametrize("obstacle", ["newer signature", "admins only", "no keys", "comma in the title"])
def test_an_add_that_could_break_the_group_is_left_to_the_host(rig, x, v0_group, obstacle):
    mpc = x.user("keyless", has_keys=False) if obstacle == "no keys" else rig.mpc
    v0_group.admins_add_only = obstacle == "admins only"
    if obstacle == "newer signature":
        rig.doyun.rotate_key(v0_group)
    if obstacle == "comma in the title":
        v0_group.title = "a,b"
    with pytest.raises(Undeliverable):
        rig.invite(v0_group, mpc)
    assert x.requests["add_member"] == 0


def test_an_mpc_that_the_host_already_added_needs_no_invitation(rig, x):
    group = rig.table()
    rig.arin.add(group, rig.mpc)
    rig.invite(group, rig.mpc)
    assert x.requests["add_member"] == 0


def test_an_add_whose_answer_was_lost_is_not_repeated(rig, x, v0_group):
    payload = rig.prepare(Invite(place(v0_group), rig.mpc.id))
    x.fail("add_member", LOST)
    with pytest.raises(Unavailable):
        rig.send(payload)
    rig.send(payload)
    rig.say(v0_group, "입장")
    assert (x.requests["add_member"], rig.mpc.hears(v0_group)) == (1, ["입장"])


def test_an_add_that_waited_is_built_again_for_the_members_of_now(rig, x, v0_group):
    payload = rig.prepare(Invite(place(v0_group), rig.mpc.id))
    x.advance(60)
    with pytest.raises(Stale):
        rig.send(payload)
