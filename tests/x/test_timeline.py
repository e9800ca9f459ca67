import pytest

from rpbot.model.messages import Channel, Place, Say
from rpbot.model.platform import Feed, Unavailable, Undeliverable
from tests.fake_x import DROPPED, LOST


def reply(rig, post, text):
    return rig.prepare(Say(Place(Channel.TIMELINE, post), text))


def test_old_posts_are_not_played(cold, x):
    for _ in range(30):
        cold.arin.post("@dealer 지난달 바카디")
    assert cold.poll(Feed.TIMELINE).messages == ()
    assert x.billed == {"post_read": 1, "mention_read": 5}
    cold.arin.post("오늘")
    assert cold.texts(Feed.TIMELINE) == ["오늘"]


def test_posts_come_once_with_their_author_and_plain_text(rig, x):
    rig.doyun.followed = False
    rig.arin.post("바카디 <두 잔> & 관전")
    rig.arin.post("@dealer 바둑이")
    rig.doyun.post("@Dealer 나도")
    rig.doyun.post("안 보이는 글")
    x.dealer.post("딜러의 글")
    assert [(m.sender, m.handle, m.text, m.mentions_dealer) for m in rig.poll(Feed.TIMELINE).messages] == [
        (rig.arin.id, "arin", "바카디 <두 잔> & 관전", False),
        (rig.arin.id, "arin", "@dealer 바둑이", True),
        (rig.doyun.id, "doyun", "@Dealer 나도", True),
    ]
    assert rig.texts(Feed.TIMELINE) == []
    assert rig.meter.billed == x.billed


def test_a_failure_halfway_loses_no_post(rig, x):
    for number in range(90):
        rig.arin.post(str(number))
    x.fail("mentions", 503)
    with pytest.raises(Unavailable):
        rig.poll(Feed.TIMELINE)
    assert rig.texts(Feed.TIMELINE) == [str(number) for number in range(90)]


def test_after_a_long_stop_stale_posts_are_not_paid_for(rig, x):
    for _ in range(500):
        rig.arin.post("어제")
    x.advance(86_400)
    rig.arin.post("오늘")
    assert rig.texts(Feed.TIMELINE) == ["오늘"]
    assert x.billed["post_read"] <= 20


@pytest.mark.parametrize("refuses_duplicates", [True, False])
@pytest.mark.parametrize("fault", [LOST, DROPPED, 503])
def test_a_reply_shows_once(rig, x, fault, refuses_duplicates):
    x.quirks.refuses_duplicate_posts = refuses_duplicates
    post = rig.arin.post("@dealer 바카디")
    payload = reply(rig, post, "접수")
    x.fail("reply", fault)
    with pytest.raises(Unavailable):
        rig.send(payload)
    rig.restart()
    rig.send(payload)
    assert x.replies_to(post) == ["접수"]


def test_replies_that_x_will_not_take(rig, x):
    first, second = rig.arin.post("@dealer 바카디"), rig.doyun.post("@dealer 바카디")
    full = "가" * rig.platform.room(Place(Channel.TIMELINE, first))
    rig.send(reply(rig, first, full))
    for post, text in ((rig.arin.post("부르지 않은 글"), "접수"), (second, full), (second, full + "가")):
        with pytest.raises(Undeliverable):
            rig.send(reply(rig, post, text))
        assert x.replies_to(post) == []


def test_handles_are_looked_up_as_given_in_few_calls(rig, x):
    handles = ["ARIN", "@doyun", "아린", "a,b", "", *(f"nobody{number}" for number in range(150))]
    assert rig.platform.look_up(handles) == {"ARIN": rig.arin.id, "@doyun": rig.doyun.id}
    assert x.requests["users"] == 2
