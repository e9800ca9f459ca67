"""What the runtime relies on, asked of every platform in the same words."""

from functools import partial

import pytest

from rpbot.model.messages import Channel, Invite, Place, Say
from rpbot.model.platform import Feed, Trouble, Unavailable
from rpbot.runtime.networks import network_names
from tests.contract.driver import Driver
from tests.contract.scenes import LocalScene, MastodonScene, XScene

ROSTER = ["arin", "doyun", "sol", "lucian"]
SCENES = {"local": LocalScene, "x": partial(XScene, format="v0"), "mastodon": MastodonScene}
# The local platform has no past, no connection to lose and no process to outlive.
on_networks = pytest.mark.parametrize("scene", network_names(), indirect=True)


@pytest.fixture(params=["local", *network_names()])
def scene(request, monkeypatch):
    monkeypatch.delenv("RPBOT_X_API", raising=False)
    with SCENES[request.param]([*ROSTER, "stranger"]) as scene:
        yield scene


class Dealer(Driver):
    def __init__(self, scene, secrets):
        self.scene = scene
        scene.log_in(secrets)
        super().__init__(partial(scene.connect, secrets), set(map(scene.account, ROSTER)))

    def poll(self, feed=Feed.CHAT):
        self.scene.advance(self.scene.settling_seconds + 1)
        return super().poll(feed)

    def everything(self):
        return [message for feed in Feed for message in self.poll(feed).messages]


@pytest.fixture
def dealer(scene, tmp_path):
    dealer = Dealer(scene, tmp_path)
    dealer.everything()
    return dealer


@pytest.fixture
def group(scene):
    return scene.group("arin", "doyun")


@pytest.fixture
def table(dealer, group):
    group.say("arin", "바카디")
    place = dealer.hear().place
    dealer.live.add(place)
    return place


def test_handles_are_answered_as_they_were_asked(scene, dealer):
    assert dealer.platform.look_up(["arin", "sol"]) == {h: scene.account(h) for h in ("arin", "sol")}


def test_a_groups_messages_come_oldest_first_with_its_members(scene, dealer, group):
    sent = []
    for handle, text in [("arin", "바카디"), ("doyun", "좋아"), ("arin", "두 잔")]:
        scene.advance(1)
        group.say(handle, text)
        sent.append((scene.account(handle), text, pytest.approx(scene.now(), abs=0.1)))
    batch = dealer.poll()
    assert [(each.sender, each.text, each.sent_at) for each in batch.messages] == sent
    assert len({each.id for each in batch.messages}) == 3
    (place,) = {each.place for each in batch.messages}
    assert place.channel is Channel.GROUP
    assert batch.members[place.id] & dealer.roster == {scene.account("arin"), scene.account("doyun")}


def test_a_read_vouches_for_what_has_settled_and_never_for_the_future(scene, dealer, group, table):
    group.say("doyun", "네 잔")
    batch = dealer.poll()
    assert batch.messages[0].sent_at <= batch.read_through <= scene.now()
    assert all(batch.read_through <= through <= scene.now() for through in batch.ahead.values())
    assert not batch.behind


@pytest.mark.parametrize("text", ['<b>두 잔</b> & "타이" &amp;', "(잔을 밀며)\n네 잔 🥃", "♠A ♥10, 1e3잔"])
def test_text_stays_text_both_ways(dealer, group, table, text):
    group.say("doyun", text)
    assert dealer.texts() == [text]
    dealer.say(table, text)
    assert group.heard("arin") == group.heard("doyun") == [text]


def test_two_groups_are_two_places(scene, dealer, group, table):
    other = scene.group("arin", "sol")
    other.say("arin", "바둑이")
    dealer.say(dealer.hear().place, "둘째")
    dealer.say(table, "첫째")
    assert (group.heard("arin"), other.heard("arin"), other.heard("doyun")) == (["첫째"], ["둘째"], [])


def test_a_private_message_reaches_one_account_whomever_it_names(scene, dealer, group, table):
    scene.whisper("arin", "왔어요")
    place = dealer.hear().place
    assert place == Place(Channel.PRIVATE, scene.account("arin"))
    dealer.say(place, "몰래 @doyun ♠A")
    assert scene.whispered("arin") == ["몰래 @doyun ♠A"]
    assert scene.whispered("doyun") == group.heard("doyun") == []


def test_a_post_says_whether_it_may_be_answered(scene, dealer):
    scene.post("doyun", "바둑이 네 잔")
    post = scene.post("arin", "바카디 두 잔", to_dealer=True)
    posts = {each.sender: each for each in dealer.everything()}
    unasked, asking = posts[scene.account("doyun")], posts[scene.account("arin")]
    assert {unasked.place.channel, asking.place.channel} == {Channel.TIMELINE}
    assert (unasked.text, unasked.mentions_dealer, asking.mentions_dealer) == ("바둑이 네 잔", False, True)
    dealer.say(asking.place, "적어 두었습니다.")
    assert scene.replies_to(post) == ["적어 두었습니다."]


def test_a_strangers_conversations_are_not_reported(scene, dealer):
    scene.whisper("stranger", "잔액")
    scene.group("stranger", "arin").say("stranger", "바카디, 두 잔.")
    assert dealer.texts() == []


def test_the_dealers_own_messages_do_not_come_back(dealer, table):
    dealer.say(table, "2잔, 타이")
    assert dealer.everything() == []


def test_a_payload_is_shown_once_however_often_it_is_sent(scene, dealer, group, table):
    payload = dealer.prepare(Say(table, "두 잔"))
    assert group.heard("doyun") == []
    delivered_at = dealer.platform.send(payload)
    assert delivered_at == pytest.approx(scene.now(), abs=1)
    scene.advance(30)
    assert dealer.platform.send(payload) == delivered_at
    dealer.say(table, "두 잔")  # The same words in a new payload are a new message.
    assert group.heard("doyun") == ["두 잔", "두 잔"]


@pytest.mark.parametrize("character", ["가", "🥃"])
def test_what_fills_the_room_arrives_whole(dealer, group, table, character):
    text = character * dealer.platform.room(table)
    dealer.say(table, text)
    assert group.heard("doyun") == [text]


def test_an_invited_account_hears_what_follows(scene, dealer, group, table):
    assert dealer.platform.venue.adds_members
    dealer.send(Invite(table, scene.account("lucian")))
    dealer.say(table, "어서 오십시오.")
    assert group.heard("lucian") == group.heard("doyun") == ["어서 오십시오."]


def test_a_sound_connection_fails_no_check(scene, dealer):
    assert [each for each in dealer.platform.checks({"루시안": scene.account("lucian")}) if not each.ok] == []


@on_networks
def test_history_from_before_the_first_poll_is_left_out(scene, group, tmp_path):
    scene.post("arin", "바카디 두 잔", to_dealer=True)
    scene.whisper("arin", "잔액")
    group.say("arin", "바카디, 두 잔.")
    dealer = Dealer(scene, tmp_path)
    assert dealer.everything() + dealer.everything() == []
    group.say("arin", "계세요?")
    assert dealer.texts() == ["계세요?"]


@on_networks
def test_a_handle_that_does_not_exist_is_left_out(scene, dealer):
    assert dealer.platform.look_up(["nobody", "ARIN"]) == {"ARIN": scene.account("arin")}


@on_networks
def test_a_failed_read_and_a_restart_lose_nothing(scene, dealer, group, table):
    group.say("doyun", "네 잔")
    scene.break_reads(times=1)
    with pytest.raises(Unavailable) as failure:
        dealer.poll()
    assert failure.value.trouble is Trouble.NETWORK
    dealer.restart()
    assert (dealer.texts(), dealer.texts()) == (["네 잔"], [])


@on_networks
def test_a_read_that_was_never_stored_comes_again_the_same(dealer, group, table):
    group.say("doyun", "네 잔")
    pages = dict(dealer.notebook.pages)
    first = dealer.hear()
    dealer.notebook.pages = pages
    dealer.restart()
    assert dealer.hear() == first


@on_networks
@pytest.mark.parametrize("hours_down", [0, 2])
def test_a_lost_answer_is_not_sent_twice_even_after_a_restart(scene, dealer, group, table, hours_down):
    payload = dealer.prepare(Say(table, "두 잔"))
    scene.lose_answer()
    with pytest.raises(Unavailable), dealer.notebook.call():
        dealer.platform.send(payload)
    shown_at = scene.now()
    scene.advance(hours_down * 3600)
    dealer.restart()
    assert dealer.platform.send(payload) == pytest.approx(shown_at, abs=1)
    assert group.heard("doyun") == ["두 잔"]
