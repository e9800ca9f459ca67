"""Each post goes out once, and a hand reaches exactly one account."""

import pytest

from rpbot.model.messages import Channel, Place, Say
from rpbot.model.platform import Stale, Unavailable, Undeliverable

HAND = "♠A ♥2 ♦3 ♣9"


@pytest.fixture
def private(arin):
    return Place(Channel.PRIVATE, arin.id)


def readers(server, post):
    return {user.handle for user in server.users.values() if post.visible_to(user)} - {"harper"}


def test_a_name_holding_an_at_sign_mentions_nobody(server, bot, private):
    server.honours_allowed_mentions = False
    bot.say(private, f"@doyun 님(@sol)의 패: {HAND}")
    (post,) = server.dealer_posts()
    assert post.text == f"@arin ＠doyun 님(＠sol)의 패: {HAND}"
    assert readers(server, post) == {"arin"}


def test_a_hand_follows_the_account_not_the_handle(server, bot, private, arin, doyun, harper):
    arin.direct([harper], "왔어요")
    bot.poll()
    server.honours_allowed_mentions = False
    arin.handle, doyun.handle = "arin2", "arin"
    bot.say(private, HAND)
    assert readers(server, *server.dealer_posts()) == {"arin2"}
    assert doyun.notifications == []


@pytest.mark.parametrize("honoured", [True, False])
def test_a_handle_taken_over_after_preparing_is_caught(server, bot, private, arin, doyun, honoured):
    server.honours_allowed_mentions = honoured
    payload = bot.prepare(Say(private, HAND))
    arin.handle, doyun.handle = "arin2", "arin"
    with pytest.raises(Stale):
        bot.platform.send(payload)
    assert server.dealer_posts() == []
    assert len(server.posts) == (0 if honoured else 1)
    bot.say(private, HAND)
    assert readers(server, *server.dealer_posts()) == {"arin2"}


def test_a_misaddressed_post_is_deleted_even_if_the_first_delete_fails(server, bot, private, arin, doyun):
    server.honours_allowed_mentions = False
    payload = bot.prepare(Say(private, HAND))
    arin.handle, doyun.handle = "arin2", "arin"
    server.fail(503, "DELETE")
    with pytest.raises(Unavailable):
        bot.platform.send(payload)
    with pytest.raises(Stale):
        bot.platform.send(payload)
    assert server.dealer_posts() == []


def test_a_post_that_stays_up_is_not_called_undelivered(server, bot, private, arin, doyun):
    server.honours_allowed_mentions = False
    payload = bot.prepare(Say(private, HAND))
    arin.handle, doyun.handle = "arin2", "arin"
    server.fail(404, "DELETE")
    with pytest.raises(Undeliverable, match="did not delete"):
        bot.platform.send(payload)


def test_a_hand_that_the_server_made_public_is_deleted(server, bot, private, monkeypatch):
    publish = server.publish
    monkeypatch.setattr(
        server, "publish", lambda author, text, _asked, parent: publish(author, text, "public")
    )
    with pytest.raises(Undeliverable) as raised:
        bot.say(private, HAND)
    assert server.dealer_posts() == []
    assert "♠" not in str(raised.value)


def test_a_hand_that_reached_nobody_is_not_delivered(server, bot, private, arin):
    payload = bot.prepare(Say(private, HAND))
    arin.gone = True
    with pytest.raises(Undeliverable):
        bot.platform.send(payload)
    with pytest.raises(Undeliverable):
        bot.prepare(Say(private, HAND))
    assert server.dealer_posts() == []


def test_a_renamed_player_does_not_miss_the_prompt(server, bot, table, doyun):
    doyun.handle = "doyun2"
    with pytest.raises(Stale):
        bot.say(table, "도윤 님 차례입니다.")
    bot.say(table, "도윤 님 차례입니다.")
    assert readers(server, *server.dealer_posts()) == {"arin", "doyun2"}


def test_a_table_plays_on_without_a_deleted_account(server, bot, table, doyun):
    doyun.gone = True
    bot.say(table, "아린 님 차례입니다.")
    assert readers(server, *server.dealer_posts()) == {"arin"}


def test_a_deleted_parent_does_not_stop_the_post(server, bot, table, opening, doyun):
    opening.deleted = True
    bot.say(table, "도윤 님 차례입니다.")
    doyun.reply(*doyun.sees(), "콜")
    assert bot.hear().place == table


@pytest.mark.parametrize("later", [5, 2 * 3600])
@pytest.mark.parametrize("found_in", ["thread", "profile"])
def test_a_lost_answer_does_not_post_twice(server, bot, table, opening, later, found_in):
    server.lists_direct_posts = opening.deleted = found_in == "profile"
    payload = bot.prepare(Say(table, "*잔을 센다* <두 잔> & '콜'\n\n도윤 님 차례입니다."))
    server.lose_answers = 1
    with pytest.raises(Unavailable):
        bot.platform.send(payload)
    for number in range(45):
        server.dealer.post(f"공지 {number}")
    server.advance(later)
    bot.restart()
    delivered = {bot.platform.send(payload), bot.platform.send(payload)}
    (post,) = [post for post in server.dealer_posts() if post.visibility == "direct"]
    assert delivered == {post.at}


def test_the_idempotency_key_covers_a_post_that_the_search_cannot_recognise(server, bot, table):
    payload = bot.prepare(Say(table, "두 잔."))
    server.lose_answers = 1
    with pytest.raises(Unavailable):
        bot.platform.send(payload)
    server.dealer.edit(*server.dealer_posts(), "@arin @doyun 서버가 바꾼 글")
    bot.platform.send(payload)
    assert len(server.dealer_posts()) == 1


def test_an_earlier_post_with_the_same_words_is_not_taken_for_this_one(server, bot, table):
    bot.say(table, "아린 님 차례입니다.")
    payload = bot.prepare(Say(table, "아린 님 차례입니다."))
    server.fail(503, "POST")
    with pytest.raises(Unavailable):
        bot.platform.send(payload)
    bot.platform.send(payload)
    assert len(server.dealer_posts()) == 2


@pytest.mark.parametrize("limit", [500, 1000])
@pytest.mark.parametrize("filler", ["가", "http://a.b "])
def test_whatever_fills_the_room_fits(server, bot, table, limit, filler):
    server.max_characters = limit
    bot.restart()
    bot.poll()
    calls = len(server.calls)
    room = bot.platform.room(table)
    assert len(server.calls) == calls
    assert limit - 60 < room < limit
    bot.say(table, (filler * room)[:room])
    assert len(server.dealer_posts()) == 1


def test_a_post_that_the_server_will_never_take_is_undeliverable(bot, table):
    with pytest.raises(Undeliverable):
        bot.say(table, "가" * 501)
    with pytest.raises(Undeliverable):
        bot.say(Place(Channel.GROUP, "unknown"), "안녕하세요")
