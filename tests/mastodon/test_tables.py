"""Threads of direct posts behave as groups."""

import pytest

from rpbot.model.messages import Channel, Invite, Place
from rpbot.model.platform import Feed, Undeliverable

DAY = 24 * 3600


def test_a_direct_thread_is_a_group_of_those_mentioned(server, bot, opening, arin, doyun, sol):
    batch = bot.poll()
    table = batch.messages[0].place
    assert table.channel is Channel.GROUP
    assert batch.members == {table.id: {arin.id, doyun.id}}
    assert bot.say(table, "아린 님 차례입니다.") == server.now()
    (prompt,) = doyun.sees()
    assert (prompt.text, prompt.parent) == ("@arin @doyun 아린 님 차례입니다.", opening)
    assert sol.sees() == []


def test_a_reply_that_drops_a_player_counts_and_the_answer_reaches_all(bot, table, opening, arin, doyun):
    arin.reply(opening, "두 잔", without=[doyun])
    assert bot.hear().place == table
    bot.say(table, "두 잔 받았습니다.")
    assert len(doyun.sees()) == 1


def test_a_public_reply_counts_and_is_answered_direct(bot, table, opening, doyun, sol):
    bot.poll(Feed.TIMELINE)
    doyun.reply(opening, "네 잔", visibility="public")
    assert bot.texts(Feed.TIMELINE) == []
    assert bot.hear().place == table
    bot.say(table, "네 잔 받았습니다.")
    assert [post.visibility for post in doyun.sees()] == ["direct"]
    assert sol.sees() == []


def test_a_reply_under_a_post_that_dropped_the_dealer_finds_its_table(
    bot, table, opening, arin, doyun, harper
):
    unseen = doyun.reply(opening, "먼저 해", without=[harper])
    arin.reply(unseen, "두 잔", adding=[harper], without=[doyun])
    assert bot.hear().place == table


def test_a_new_thread_of_the_same_people_is_the_same_group(bot, table, arin, doyun, sol, harper):
    doyun.direct([arin, harper], "콜")
    assert bot.hear().place == table
    doyun.direct([arin, sol, harper], "바둑이 두 잔")
    assert bot.hear().place != table


def test_a_reply_notified_before_the_opening_shares_its_group(server, bot, arin, doyun, harper):
    doyun.reply(arin.direct([harper, doyun], "바카디", delay=5), "좋아")
    first = bot.hear()
    server.advance(5)
    assert bot.hear().place == first.place


def test_only_the_opener_adds_members_and_only_characters(server, bot, table, opening, arin, doyun, sol):
    doyun.reply(opening, "구경해", adding=[sol])
    arin.reply(opening, "구경해", adding=[server.user("passerby")])
    assert bot.poll().members[table.id] == {arin.id, doyun.id}
    arin.reply(opening, "솔도 같이", adding=[sol])
    assert bot.poll().members[table.id] == {arin.id, doyun.id, sol.id}


def test_an_outsider_who_replies_does_not_speak_at_the_table(bot, table, opening, doyun, sol, harper):
    public = doyun.reply(opening, "네 잔", visibility="public")
    bot.poll()
    sol.reply(public, "나도 여섯 잔")
    assert bot.hear().place.channel is Channel.TIMELINE


def test_an_invited_mpc_is_addressed_from_then_on(server, bot, table, arin, doyun, harper):
    lucian = server.user("lucian")
    bot.say(table, "자리를 엽니다.")
    bot.send(Invite(table, lucian.id))
    bot.restart()
    bot.say(table, "루시안 님을 모십니다.")
    assert [post.text for post in lucian.sees()] == ["@arin @doyun @lucian 루시안 님을 모십니다."]
    doyun.direct([arin, harper], "콜")
    assert bot.poll().members == {table.id: {arin.id, doyun.id, lucian.id}}

    bot.live.clear()
    doyun.direct([arin, harper], "이번엔 바둑이")
    assert bot.poll().members == {table.id: {arin.id, doyun.id}}


def test_an_mpc_that_does_not_exist_cannot_be_invited(bot, table):
    with pytest.raises(Undeliverable):
        bot.send(Invite(table, "404"))


def test_a_one_to_one_is_a_thread_apart_even_when_answered_publicly(bot, table, arin):
    private = Place(Channel.PRIVATE, arin.id)
    bot.say(private, "♠A ♥2 ♦3 ♣9")
    (hand,) = arin.sees()
    assert hand.parent is None
    arin.reply(hand, "네 번째", visibility="public")
    assert bot.hear().place == private
    bot.say(private, "♣4")
    assert arin.sees()[-1].visibility == "direct"


@pytest.mark.parametrize(("asked", "answered"), [("public", "unlisted"), ("private", "direct")])
def test_a_recruitment_post_is_answered_no_more_widely_than_it_was_posted(bot, arin, harper, asked, answered):
    post = arin.post("바카디 두 잔, @doyun 같이 할래?", to=[harper], visibility=asked)
    bot.say(bot.hear().place, "적어 두었습니다.")
    (answer,) = arin.sees()
    assert (answer.parent, answer.visibility, answer.mentions) == (post, answered, [arin])


def test_a_table_may_be_opened_under_its_recruitment_post(bot, arin, doyun, harper):
    post = arin.post("바카디 두 잔", to=[harper])
    bot.poll()
    arin.reply(post, "순서는 저, 도윤", adding=[doyun], visibility="direct")
    assert bot.hear().place.channel is Channel.GROUP


def test_the_notebook_stops_growing_but_keeps_a_live_table(server, bot, table, arin, doyun, sol, harper):
    sizes = []
    for day in range(24):
        arin.direct([harper, sol, server.user(f"guest{day:02}")], "바둑이 두 잔")
        bot.say(bot.hear().place, "엽니다.")
        server.advance(DAY)
        sizes.append(len(bot.notebook.pages))
    assert sizes[3] < sizes[10] == sizes[-1]
    bot.say(table, "다시 시작합니다.")
    assert len(doyun.sees()) == 1


def test_another_dealer_account_does_not_inherit_the_cursors(server, bot, arin, tmp_path):
    server.dealer = server.user("vesper")
    arin.direct([server.dealer], "옛말")
    server.advance(5)
    server.log_in(tmp_path)
    bot.restart()
    assert bot.texts() == []
