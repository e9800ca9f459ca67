"""A stand-in for X's API, with real Chat encryption for every account. It refuses what X would refuse.

Against a real process, over HTTP on loopback:

    x = FakeX()                                   # x.dealer is the dealer's account, @dealer
    arin, doyun = x.user("arin"), x.user("doyun")
    x.write_secrets(home / "secrets")             # as if `rpbot login x` had been run
    with x.serve() as origin:                     # start rpbot with RPBOT_X_API=origin
        x.wait_until_polled()                     # anything said before its first poll is history
        post = arin.post("@dealer 바카디 두 잔")    # x.replies_to(post) lists the answers
        group = arin.make_group(doyun, x.dealer)
        arin.say(group, "바카디, 두 잔. 순서는 저, 도윤.")
        print(arin.wait_for(group, "두 잔").text)  # the next dealer message that contains this
        doyun.whisper("잔액")                      # the first one is a message request
        doyun.wait_for(doyun.private)
        x.advance(300)                            # Date headers and event times jump five minutes

In one process, without sockets and on virtual time:

    x = FakeX(clock=lambda: 1_800_000_000.0)      # stands still except for x.advance(); or pass your own
    platform = connect(secrets, notebook, meter, session=x.session(), clock=x.now)

Accounts (`User`; `x.dealer` is one too, for the person who uses it in the app)
    id, handle, private (the 1:1 with the dealer), post, make_group, say, whisper, add, remove, edit,
    delete, react, mark_read, rotate_key, reset_pin; sees(chat) and hears(chat) (the dealer's texts
    alone), which decrypt as an app would and show a message sent twice twice; wait_for.
    x.user(handle, format="v0" | "v1", followed=, has_keys=). By default an account writes v1 and the
    dealer follows it, so its posts are on the home timeline. The dealer can add a member only to a
    group whose key was last changed by a v0 app; elsewhere call host.add(group, mpc).

Counting
    x.requests (a Counter by route), x.billed (a Counter by item), x.bill (dollars, by x.prices),
    x.refusals (a Counter of (route, status)). A read is billed once per item per UTC day.
    x.limits[route] = [(calls, seconds), ...]. x.credit = dollars left before 402, or None.

Faults. Routes: inbox, events, send, conversation, requests, accept, key_change, key_history,
add_member, public_keys, home, mentions, reply, own_posts, users, me, token.
    x.fail(route, fault, times=1, chat=None)      # route "*" is any; times=None lasts until x.mend()
        an HTTP status; DROPPED (no answer, nothing done); LOST (done, but no answer); ERRORS (200 with
        errors); EMPTY (an empty page that is not the last); Failure(code) (for send)
    x.before(route, action), x.after(route, action)  # run once around the next such call: kill here
    x.expire_tokens(), x.revoke(), user.blocks_dealer, chat.admins_add_only,
    user.say(..., spoil="signature" | "ciphertext" | "key" | "plain" | "envelope")
    x.quirks: what only the real X can settle; see `Quirks`.
"""

from tests.fake_x.accounts import Seen, User
from tests.fake_x.chats import Chat
from tests.fake_x.gate import DROPPED, EMPTY, ERRORS, LOST, Failure
from tests.fake_x.service import FakeX, Quirks

__all__ = ["DROPPED", "EMPTY", "ERRORS", "LOST", "Chat", "Failure", "FakeX", "Quirks", "Seen", "User"]
