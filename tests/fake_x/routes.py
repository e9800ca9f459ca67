"""X's routes, as the dealer's token sees them."""

import html
import re
from datetime import UTC, datetime
from itertools import islice, takewhile

from flask import g, request

from tests.fake_x import codec
from tests.fake_x.gate import EMPTY, Failure, Refusal, problem

ROUTES = []
CHAT = "/2/chat/conversations/<chat>"
NEWER_FIELDS = {"newest_event_id", "admin_settings", "pending_member_ids"}


def route(method, path, scope):
    """The function's name is the route's name in counts, limits and faults."""

    def register(view):
        ROUTES.append((method, path, scope, view))
        return view

    return register


def iso(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def listed(name):
    return request.args.get(name, "").split(",")


def start_time():
    return datetime.fromisoformat(request.args.get("start_time", "1970-01-01T00:00:00Z")).timestamp()


def page(items, key, *, default, least=1, most=100):
    """One page of items that come in falling order of `key`."""
    size = int(request.args.get("max_results", default))
    if not least <= size <= most:
        raise Refusal(400, f"max_results must be between {least} and {most}.")
    below = int(request.args.get("pagination_token", 10**30))
    if g.fault == EMPTY:
        return [], {
            "result_count": 0,
            "has_more": True,
            "next_token": str(below - ("pagination_token" not in request.args)),
        }
    found = list(islice((item for item in items if key(item) < below), size + 1))
    meta = {"result_count": len(found[:size]), "has_more": len(found) > size}
    return found[:size], meta | ({"next_token": str(key(found[size - 1]))} if len(found) > size else {})


def answer(rows, meta, **more):
    return {"data": rows, "meta": meta, **more} if rows else {"meta": meta}


def profile(user):
    return {"id": user.id, "name": user.handle, "username": user.handle}


@route("GET", "/2/users/me", "users.read")
def me(x):
    x.charge("user_read", [x.dealer.id], x.now())
    return {"data": profile(x.dealer)}


@route("GET", "/2/users/by", "users.read")
def users(x):
    names = listed("usernames")
    if len(names) > 100 or not all(re.fullmatch("[A-Za-z0-9_]{1,15}", name) for name in names):
        raise Refusal(400, "usernames is not valid.")
    found = [profile(user) for user in map(x.find_user, names) if user]
    x.charge("user_read", [user["id"] for user in found], x.now())
    errors = [problem("Not Found Error", "resource-not-found") for name in names if not x.find_user(name)]
    return {name: rows for name, rows in (("data", found), ("errors", errors)) if rows}


@route("GET", "/2/users/<account>/public_keys", "dm.read")
def public_keys(x, account):
    user = x.users.get(account)
    if user is None:
        return {"errors": [problem("Not Found Error", "resource-not-found")]}
    chats = [
        chat for chat in x.chats.values() if any(row.sender == account for row in chat.key_rows.values())
    ]
    departed = chats and not any(account in chat.members for chat in x.chats.values())
    rows = [] if departed else user.public_keys
    if user is x.dealer and "juicebox_config" in listed("public_key.fields"):
        rows = [row | {"juicebox_config": {"token_map": [], "max_guess_count": 20}} for row in rows]
    x.charge("user_read", [account] if rows else [], x.now())
    return {"data": rows}


def timeline(x, account, wanted, item, least):
    if account != x.dealer.id:
        raise Refusal(403, "Not this token's account.")
    since, start = int(request.args.get("since_id", 0)), start_time()
    recent = takewhile(
        lambda post: int(post["id"]) > since and post["at"] >= start, reversed(x.posts.all.values())
    )
    posts, meta = page(filter(wanted, recent), lambda post: int(post["id"]), default=10, least=least)
    x.charge(item, [post["id"] for post in posts], x.now())
    del meta["has_more"]
    if not posts:
        return {"meta": meta}
    authors = (
        {"users": [profile(post["author"]) for post in posts]} if "author_id" in listed("expansions") else {}
    )
    meta |= {"newest_id": posts[0]["id"], "oldest_id": posts[-1]["id"]}
    return answer([render_post(post) for post in posts], meta, includes=authors)


def render_post(post):
    optional = {
        "author_id": post["author"].id,
        "created_at": iso(post["at"]),
        "entities": post["mentioned"]
        and {"mentions": [{"id": u.id, "username": u.handle} for u in post["mentioned"]]},
        "referenced_tweets": post["reply_to"] and [{"type": "replied_to", "id": post["reply_to"]}],
    }
    asked = listed("tweet.fields") + listed("expansions")
    always = {
        "id": post["id"],
        "text": html.escape(post["text"], quote=False),
        "edit_history_tweet_ids": [post["id"]],
    }
    return always | {name: value for name, value in optional.items() if value and name in asked}


@route("GET", "/2/users/<account>/timelines/reverse_chronological", "tweet.read")
def home(x, account):
    def wanted(post):
        return post["author"].followed and not (post["reply_to"] and "replies" in listed("exclude"))

    return timeline(x, account, wanted, "post_read", least=1)


@route("GET", "/2/users/<account>/mentions", "tweet.read")
def mentions(x, account):
    return timeline(x, account, lambda post: x.dealer in post["mentioned"], "mention_read", least=5)


@route("GET", "/2/users/<account>/tweets", "tweet.read")
def own_posts(x, account):
    return timeline(x, account, lambda post: post["author"] is x.dealer, "post_read", least=5)


@route("POST", "/2/tweets", "tweet.write")
def reply(x):
    body = request.json
    post = x.posts.publish_by_api(
        x.dealer, body.get("text"), body.get("reply", {}).get("in_reply_to_tweet_id")
    )
    x.charge("post_reply", [post["id"]], x.now())
    return {"data": {"id": post["id"], "text": post["text"]}}, 201


def render_chat(x, chat):
    asked = listed("chat_conversation.fields") + listed("expansions")
    if not x.quirks.newer_fields and NEWER_FIELDS & set(asked):
        raise Refusal(400, "chat_conversation.fields is not valid.")
    optional = {
        "type": "group" if chat.is_group else "direct",
        "updated_at": iso((chat.newest or chat.rows[0]).at),
        "newest_event_id": chat.newest and str(chat.newest.id),
        "group_name": chat.title,
        "member_ids" if chat.is_group else "participant_ids": chat.members,
        "admin_ids": chat.admins,
        "admin_settings": chat.is_group and {"add_member": chat.admins_add_only},
    }
    return {"id": chat.path_id} | {name: value for name, value in optional.items() if value and name in asked}


def active_chats(x, *, requests):
    chats = [chat for chat in x.chats.values() if chat.newest and chat.is_request == requests]
    return sorted((chat for chat in chats if x.dealer.id in chat.members), key=lambda chat: -chat.newest.id)


@route("GET", "/2/chat/conversations", "dm.read")
def inbox(x):
    asked = set(listed("chat_conversation.fields"))
    if ("start_time" in request.args and not x.quirks.inbox_filter) or (
        asked & NEWER_FIELDS and not x.quirks.newer_fields
    ):
        raise Refusal(400, "One or more parameters is not valid.")
    start = start_time()
    recent = takewhile(lambda chat: chat.newest.at >= start, active_chats(x, requests=False))
    chats, meta = page(recent, lambda chat: chat.newest.id, default=200, most=1000)
    meta["has_message_requests"] = any(chat.is_request for chat in x.chats.values())
    return answer([render_chat(x, chat) for chat in chats], meta)


@route("GET", CHAT, "dm.read")
def conversation(x, chat):
    return {"data": render_chat(x, chat)}


@route("GET", f"{CHAT}/events", "dm.read")
def events(x, chat):
    asked = listed("chat_message_event.fields")
    if any(asked) and not x.quirks.event_fields:
        raise Refusal(400, "chat_message_event.fields is not valid.")
    lag = x.quirks.events_lag
    served = (row for row in reversed(chat.rows) if not lag or row.at + lag <= x.now())
    rows, meta = page(served, lambda row: row.id, default=10)
    x.charge("chat_read", [row.id for row in rows], x.now())
    needed = {row.key_version for row in rows if x.quirks.pages_bring_keys} & set(chat.key_rows)
    if needed:
        meta["conversation_key_events"] = [chat.key_rows[version].encoded for version in needed]
    described = [
        {"id": str(row.id), "conversation_id": chat.id, "sender_id": row.sender}
        | {"created_at": iso(row.at), "encoded_event": row.encoded}
        for row in rows
    ]
    given = {"id", "encoded_event", *asked}
    return answer([{name: row[name] for name in row if name in given} for row in described], meta)


@route("GET", f"{CHAT}/keys", "dm.read")
def key_history(x, chat):
    rows = chat.key_rows.items()
    return {
        "data": [{"key_version": v, "conversation_id": chat.id, "encoded_event": r.encoded} for v, r in rows]
    }


@route("POST", f"{CHAT}/messages", "dm.write")
def send(x, chat):
    if isinstance(g.fault, Failure):
        row = chat.failure(x.dealer, request.json["message_id"], g.fault.code)
    else:
        row = chat.post_message(x.dealer, request.json)
    x.charge("chat_send", [row.id] if row.kind == codec.MESSAGE else [], x.now())
    return {"data": {"encoded_message_event": row.encoded}}, 201


@route("POST", f"{CHAT}/keys", "dm.write")
def key_change(x, chat):
    row = chat.change_key(x.dealer, request.json, chat.members, signatures=1)
    x.charge("chat_send", [row.id], x.now())
    return {"data": {"conversation_id": chat.path_id, "sequence_id": str(row.id)}}


@route("POST", f"{CHAT}/members", "dm.write")
def add_member(x, chat):
    x.charge("chat_send", [chat.add_members(x.dealer, request.json).id], x.now())
    return {}


@route("GET", "/2/chat/message_requests", "dm.read")
def requests(x):
    known = request.args.get("inbox_type", "you_may_know") == "you_may_know"
    pending = [
        chat for chat in active_chats(x, requests=True) if x.users[chat.newest.sender].followed == known
    ]
    chats, meta = page(pending, lambda chat: chat.newest.id, default=20, most=50)
    rows = [
        {
            "conversation_id": chat.path_id,
            "sender_id": chat.newest.sender,
            "has_more_events": len(chat.rows) > 1,
        }
        | {"message_events": [chat.newest.encoded]}
        for chat in chats
    ]
    return answer(rows, meta)


@route("POST", "/2/chat/message_requests/<chat>/accept", "dm.write")
def accept(x, chat):
    if not chat.is_request:
        raise Refusal(404)
    chat.is_request = False
    return {"data": {"accepted": True}}
