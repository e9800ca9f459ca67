"""A Mastodon server for tests: real HTTP on loopback, with a clock that can jump.

    with FakeMastodon() as server:                  # the dealer is `server.dealer`, @harper
        arin, doyun = server.user("arin"), server.user("doyun")
        server.log_in(secrets_folder)               # as `rpbot login mastodon` leaves things
        ...start the bot...
        server.wait_until_read()                    # its first poll plays no history
        arin.post("바카디 두 잔")                     # public; `to=[server.dealer]` mentions the dealer
        arin.direct([server.dealer, doyun], "바카디, 두 잔. 순서는 저, 도윤.")
        prompt = server.wait_for_post("두 잔", to=doyun)
        arin.reply(prompt, "두 잔.")                  # mentions everybody, as an app does
        doyun.reply(prompt, "네 잔.", without=[arin], visibility="public")
        arin.direct([server.dealer], "왔어요")         # a 1:1
        server.advance(300)                         # `Date`, post times and rate windows follow
        doyun.sees()                                # the dealer's posts that doyun can read

The dealer trusts a read only up to ten seconds ago. `wait_for_post` therefore steps the clock past that
(unless `hurry=False`), and `settle()` returns once the bot has read everything posted so far.

Switches:

    server.notification_delay = 8       later posts notify this many seconds late (or `delay=` on a post)
    server.dealer.policy                Mastodon's default filter, unless `log_in` accepted everything
    server.lose_answers = 1             the next post is stored, and its connection dropped
    server.fail(503, "POST /api/v1/statuses", times=2)
    server.exhaust("posts")             or "calls", "paging", "follows", "deletes": 429 until the window ends
    server.limits["posts"] = (5, 3600)  another allowance and window
    server.honours_allowed_mentions = False
    server.lists_direct_posts = False   profiles leave direct posts out, as on some forks
    server.max_characters = 1000

The dealer pages only through a backlog of twenty or more mentions, so "paging" bites only then.
`server.calls` lists every request with its status.
"""

from tests.fake_mastodon.server import FakeMastodon
from tests.fake_mastodon.world import Post, User

__all__ = ["FakeMastodon", "Post", "User"]
