"""No mention is lost, and each is read as it was typed."""

from random import Random

import pytest

from rpbot.model.messages import Channel, Message, Place
from rpbot.model.platform import Feed, Trouble, Unavailable
from rpbot.platforms.mastodon.shapes import Account
from rpbot.platforms.mastodon.text import plain_text


def test_first_start_plays_no_history(server, new_bot, arin, harper):
    arin.direct([harper], "어제 한 말")
    arin.direct([harper], "알림이 늦은 옛말", delay=30)
    server.advance(5)
    assert new_bot.texts() == []
    server.advance(60)
    arin.direct([harper], "지금 한 말")
    assert new_bot.texts() == ["지금 한 말"]


def test_a_direct_post_hidden_by_the_default_filter_is_read(server, bot, arin, harper):
    post = arin.direct([harper], "왔어요")
    assert harper.notifications[-1].filtered
    private = Place(Channel.PRIVATE, arin.id)
    assert bot.hear() == Message(post.id, private, arin.id, "왔어요", server.now(), handle="arin")


def test_a_restart_neither_repeats_nor_skips(bot, arin, harper):
    arin.direct([harper], "하나")
    assert bot.texts() == ["하나"]
    arin.direct([harper], "둘")
    bot.restart()
    assert bot.texts() == ["둘"]


def test_a_backlog_too_long_for_one_poll_is_read_whole_and_honestly(server, bot, arin, harper):
    posts = []
    for number in range(900):
        posts.append(arin.direct([harper], str(number)))
        server.advance(1)
    first, second = bot.poll(), bot.poll()
    assert [message.id for message in first.messages + second.messages] == [post.id for post in posts]
    assert first.read_through < second.messages[0].sent_at


@pytest.mark.parametrize("seed", range(3))
def test_read_through_is_kept_with_late_and_unordered_notifications(server, bot, arin, harper, seed):
    rng, posts, heard = Random(seed), [], []
    for _round in range(25):
        for _post in range(rng.choice([0, 1, 3, 30])):
            posts.append(arin.direct([harper], "콜", delay=rng.uniform(0, 9.9)))
            server.advance(rng.uniform(0, 0.3))
        server.advance(rng.choice([1, 5, 40]))
        batch = bot.poll()
        times = [message.sent_at for message in batch.messages]
        assert times == sorted(times)
        heard += [message.id for message in batch.messages]
        assert {post.id for post in posts if post.at <= batch.read_through} <= set(heard)
    server.advance(10)
    heard += [message.id for message in bot.poll().messages]
    assert sorted(heard) == [post.id for post in posts]


def test_a_notification_that_appears_below_one_already_read_is_found(server, bot, arin, harper):
    arin.direct([harper], "먼저")
    uncommitted = harper.notifications.pop()
    arin.direct([harper], "나중")
    assert bot.texts() == ["나중"]
    harper.notifications.append(uncommitted)
    server.advance(5)
    assert bot.texts() == ["먼저"]


def test_a_slow_server_gets_a_longer_grace_for_a_while(server, bot, arin, harper):
    def grace():
        return server.now() - bot.poll().read_through

    assert 10 <= grace() < 15
    arin.direct([harper], "늦은 말", delay=30)
    server.advance(30)
    assert bot.texts() == ["늦은 말"]
    assert 60 <= grace() < 65
    server.advance(11 * 60)
    assert 10 <= grace() < 15


def test_a_failed_poll_loses_nothing(server, bot, arin, harper):
    arin.edit(arin.direct([harper], "두 잔"), "@harper 여섯 잔")
    server.fail(502, "GET /api/v1/statuses")
    with pytest.raises(Unavailable) as raised:
        bot.poll()
    assert raised.value.trouble is Trouble.NETWORK
    assert bot.texts() == ["두 잔"]


def test_an_edit_made_before_or_after_the_read_changes_nothing(server, bot, arin, harper):
    post = arin.direct([harper], "두 잔")
    server.advance(2)
    arin.edit(post, "@harper 여섯 잔")
    message = bot.hear()
    assert (message.text, message.sent_at) == ("두 잔", post.at)
    arin.edit(post, "@harper 열 잔")
    assert bot.texts() == []


def test_a_post_edited_to_add_the_dealer_counts_from_the_edit(server, bot, arin, doyun):
    post = arin.direct([doyun], "두 잔")
    server.advance(100)
    arin.edit(post, "@harper @doyun 네 잔")
    message = bot.hear()
    assert (message.text, message.sent_at) == ("네 잔", server.now())


def test_an_edited_post_without_history_is_unreadable(server, bot, arin, harper):
    arin.edit(arin.direct([harper], "두 잔"), "@harper 여섯 잔")
    server.fail(404, "GET /api/v1/statuses")
    message = bot.hear()
    assert message.unreadable
    assert message.text == ""


def test_strangers_and_room_notices_are_dropped(server, bot, arin, harper):
    server.user("spam").direct([harper, arin], "바카디 두 잔")
    arin.direct([harper], "아린 님이 들어왔습니다", warning="conversation:members_changed:")
    assert bot.texts() == []


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("@doyun @HARPER\n두 잔", "두 잔"),
        ("@harper @doyun 순서는 @doyun @arin", "순서는 @doyun @arin"),
        ("@harper @doyun님부터 할게요", "@doyun님부터 할게요"),
        ("@harper두 잔", "두 잔"),
        ("@harper (잔을 민다)\n두 잔.\n\n<b>콜</b> & '끝'", "(잔을 민다)\n두 잔.\n\n<b>콜</b> & '끝'"),
        ("@harper 다음은 @arin@far.example 님", "다음은 @arin@far.example 님"),
        ("@harper", ""),
    ],
)
def test_html_becomes_what_was_typed_without_its_address(server, bot, arin, typed, read):
    server.user("arin@far.example")
    arin.direct([], typed)
    assert bot.texts() == [read]


def test_links_hashtags_and_rendered_marks_come_back_as_text():
    html = (
        '<p><a href="https://rp.example/@harper" class="u-url mention">@<span>harper</span></a>'
        ' <em>네 잔을 본다</em> <del>여섯 잔</del> <a href="/tags/x" class="mention hashtag">'
        '#<span>바카디</span></a> <a href="https://a.example/b"><span class="invisible">https://</span>'
        "<span>a.example/b</span></a></p>"
    )
    harper = Account(id="1", acct="harper", url="https://rp.example/@harper")
    assert plain_text(html, [harper]) == "@harper *네 잔을 본다* ~~여섯 잔~~ #바카디 https://a.example/b"


def test_recruitment_posts_come_from_home_once_the_roster_is_followed(server, bot, arin, doyun, harper):
    arin.post("옛 모집")
    server.advance(5)
    assert bot.texts(Feed.TIMELINE) == []
    post = arin.post("바카디 두 잔", visibility="private")
    doyun.post("", boosts=post)
    doyun.direct([harper], "비밀")
    harper.post("딜러의 말")
    (message,) = bot.poll(Feed.TIMELINE).messages
    assert (message.place, message.text) == (Place(Channel.TIMELINE, post.id), "바카디 두 잔")
    assert not message.mentions_dealer


def test_a_recruitment_post_that_mentions_the_dealer_comes_once(bot, arin, harper):
    bot.poll(Feed.TIMELINE)
    post = arin.post("바카디 두 잔", to=[harper])
    assert bot.texts(Feed.TIMELINE) == []
    message = bot.hear()
    assert (message.place, message.mentions_dealer) == (Place(Channel.TIMELINE, post.id), True)


def test_each_character_is_asked_once_and_no_refusal_stops_the_read(server, bot, arin, doyun, sol, harper):
    others = [server.user(f"extra{number}") for number in range(20)]
    bot.roster |= {user.id for user in others}
    doyun.blocks.add(harper)
    sol.locked = True
    server.fail(503, "POST /api/v1/accounts")
    for _poll in range(4):
        bot.poll(Feed.TIMELINE)
    assert harper.following == {arin, *others}
    assert sum(call.request.endswith("/follow") for call in server.calls) == 1 + 23
