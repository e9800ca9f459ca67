"""Rate limits and failures reach the runtime in its own terms."""

import pytest
import responses

from rpbot.model.platform import Allowance, Feed, Trouble, Unavailable


def trouble(call, *arguments):
    with pytest.raises(Unavailable) as raised:
        call(*arguments)
    return raised.value.trouble, raised.value.wait


def leave_backlog(user, dealer):
    for number in range(25):
        user.direct([dealer], str(number))


def test_each_limit_is_reported_under_its_own_route(server, bot, table, arin, harper):
    server.advance(100)
    bot.say(table, "두 잔.")
    bot.poll(Feed.TIMELINE)
    assert bot.meter.allowances["mastodon.posts"][0] == Allowance(300, 299, 3 * 3600 - 100, 3 * 3600)
    assert bot.meter.allowances["mastodon.follows"][0].remaining == 400 - 3
    assert bot.meter.allowances["mastodon.calls"][0].resets_in == 200
    assert bot.meter.admitted["mastodon.calls"] == len(server.calls)
    assert bot.meter.admitted["mastodon.paging"] == sum("min_id" in call.query for call in server.calls)


def test_paging_is_counted_while_the_headers_show_the_general_limit(server, bot, arin, harper):
    server.advance(100)
    leave_backlog(arin, harper)
    bot.poll()
    assert bot.meter.allowances["mastodon.paging"][0] == Allowance(300, 299, 800, 900)


def test_a_quiet_poll_is_one_call_and_no_paging(server, bot, table):
    server.advance(200)
    bot.poll()
    calls = len(server.calls)
    server.exhaust("paging")
    bot.poll()
    assert len(server.calls) == calls + 1


@pytest.mark.parametrize(("limit", "wait"), [("calls", 300), ("paging", 900)])
def test_a_read_limit_says_how_long_to_wait_and_loses_nothing(server, bot, arin, harper, limit, wait):
    leave_backlog(arin, harper)
    server.exhaust(limit)
    assert trouble(bot.poll) == (Trouble.RATE_LIMIT, wait)
    assert bot.meter.allowances[f"mastodon.{limit}"][0].remaining == 0
    server.advance(wait)
    assert len(bot.texts()) == 25


def test_the_posting_limit_does_not_stop_reading(server, bot, table, opening, doyun):
    server.exhaust("posts")
    assert trouble(bot.say, table, "두 잔.") == (Trouble.RATE_LIMIT, 3 * 3600)
    doyun.reply(opening, "콜")
    assert bot.texts() == ["콜"]


def test_a_refusal_does_not_wait_for_a_limit_that_is_not_used_up(server, bot, table):
    headers = {
        "X-RateLimit-Limit": "300",
        "X-RateLimit-Remaining": "299",
        "X-RateLimit-Reset": "2099-01-01T00:00Z",
    }
    with responses.RequestsMock() as mock:
        mock.post(
            f"{server.origin}/api/v1/statuses", status=429, headers=headers, json={"error": "slow down"}
        )
        assert trouble(bot.say, table, "두 잔.") == (Trouble.RATE_LIMIT, None)


def test_no_call_is_made_past_the_meter(server, bot, table):
    bot.meter.closed.add("mastodon.posts")
    calls = len(server.calls)
    trouble(bot.say, table, "두 잔.")
    assert len(server.calls) == calls


@pytest.mark.parametrize(
    ("status", "expected"),
    [(401, Trouble.LOGIN), (403, Trouble.LOGIN), (502, Trouble.NETWORK), (301, Trouble.NETWORK)],
)
def test_failures_are_named_by_status(server, bot, table, status, expected):
    server.fail(status, times=2)
    assert trouble(bot.poll)[0] is expected
    assert trouble(bot.say, table, "두 잔.")[0] is expected


def test_a_page_that_is_not_json_is_a_network_fault(server, bot):
    server.fail(200)
    assert trouble(bot.poll)[0] is Trouble.NETWORK


def test_a_long_look_up_carries_on_after_the_limit(server, bot):
    users = {f"Guest{number}": server.user(f"guest{number}").id for number in range(12)}
    server.limits["calls"] = (10, 300)
    trouble(bot.platform.look_up, [*users, "nobody"])
    server.advance(300)
    assert bot.platform.look_up([*users, "nobody"]) == users
