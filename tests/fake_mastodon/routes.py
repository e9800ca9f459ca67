"""The endpoints that the dealer uses."""

import secrets
import socket

from flask import Blueprint, abort, current_app, g, request

from tests.fake_mastodon import render
from tests.fake_mastodon.world import counted_length

IDEMPOTENCY_SECONDS = 3600

routes = Blueprint("routes", __name__)


def server():
    return current_app.config["SERVER"]


def form():
    return request.get_json(silent=True) or request.form


def viewer(scope):
    if g.token not in server().tokens:
        abort(401)
    user, scopes = server().tokens[g.token]
    if scope not in scopes:
        abort(403)
    return user


def visible_post(post_id, user):
    post = server().posts.get(post_id)
    return post if post and post.visible_to(user) else abort(404)


def existing_user(account_id):
    user = server().users.get(account_id)
    return user if user and not user.gone else abort(404)


def page(entries, usual, most):
    """Newest first. `min_id` gives the page just above it; `since_id`, the very newest."""
    size = min(request.args.get("limit", usual, int), most)
    above = request.args.get("min_id", request.args.get("since_id", 0, int), int)
    below = request.args.get("max_id", float("inf"), int)
    entries = sorted((each for each in entries if above < int(each.id) < below), key=lambda e: int(e.id))
    return (entries[:size] if "min_id" in request.args else entries[-size:])[::-1]


@routes.post("/api/v1/apps")
def register_app():
    app = {"client_id": secrets.token_urlsafe(), "client_secret": secrets.token_urlsafe()}
    server().apps[app["client_id"]] = app | {key: form()[key] for key in ("scopes", "redirect_uris")}
    return app


@routes.get("/oauth/authorize")
def authorize():
    """The dealer's account is signed in and agrees; the page is the code."""
    app = server().apps.get(request.args["client_id"]) or abort(401)
    scopes = set(request.args["scope"].split())
    proper = request.args["response_type"] == "code" and request.args["redirect_uri"] == app["redirect_uris"]
    if not proper or not scopes <= set(app["scopes"].split()):
        abort(400)
    code = secrets.token_urlsafe()
    server().codes[code] = (app, scopes)
    return code


@routes.post("/oauth/token")
def issue_token():
    app, scopes = server().codes.pop(form()["code"], None) or abort(400)
    if form()["grant_type"] != "authorization_code" or form()["redirect_uri"] != app["redirect_uris"]:
        abort(400)
    if any(form()[key] != app[key] for key in ("client_id", "client_secret")):
        abort(401)
    token = server().issue_token(server().dealer, scopes)
    return {"access_token": token, "token_type": "Bearer", "scope": " ".join(scopes)}


@routes.get("/api/v1/instance")
@routes.get("/api/v2/instance")
def instance():
    return {"configuration": {"statuses": {"max_characters": server().max_characters}}}


@routes.get("/api/v1/accounts/verify_credentials")
def own_account():
    user = viewer("read:accounts")
    return render.account(user) | {"following_count": len(user.following)}


@routes.get("/api/v1/accounts/lookup")
def look_up():
    viewer("read:accounts")
    return render.account(server().find(request.args["acct"]) or abort(404))


@routes.get("/api/v1/accounts/<account_id>")
def account(account_id):
    viewer("read:accounts")
    return render.account(existing_user(account_id))


@routes.get("/api/v1/accounts/<account_id>/statuses")
def account_posts(account_id):
    user = viewer("read:statuses")
    posts = user.sees(existing_user(account_id))
    if not server().lists_direct_posts:
        posts = [post for post in posts if post.visibility != "direct"]
    return [render.status(post) for post in page(posts, 20, 40)]


@routes.post("/api/v1/accounts/<account_id>/follow")
def follow(account_id):
    user, target = viewer("write:follows"), existing_user(account_id)
    if target is user or user in target.blocks:
        abort(403)
    if not target.locked:
        user.following.add(target)
    return {"id": target.id, "following": not target.locked, "requested": target.locked}


@routes.get("/api/v1/blocks")
def blocks():
    return [render.account(user) for user in viewer("read:blocks").blocks]


@routes.get("/api/v1/mutes")
def mutes():
    viewer("read:mutes")
    return []


@routes.get("/api/v2/notifications/policy")
def policy():
    return viewer("read:notifications").policy


@routes.patch("/api/v2/notifications/policy")
def set_policy():
    user = viewer("write:notifications")
    user.policy |= {key: form()[key] for key in user.policy if key in form()}
    return user.policy


@routes.get("/api/v1/notifications")
def notifications():
    user = viewer("read:notifications")
    everything = request.args.get("include_filtered") == "true"
    shown = [
        each for each in user.notifications if not each.post.deleted and (everything or not each.filtered)
    ]
    return [render.notification(each) for each in page(shown, 40, 80)]


@routes.get("/api/v1/timelines/home")
def home():
    user = viewer("read:statuses")
    posts = [post for author in (user, *user.following) for post in user.sees(author)]
    return [render.status(post) for post in page(posts, 20, 40)]


@routes.get("/api/v1/statuses/<post_id>/context")
def context(post_id):
    user = viewer("read:statuses")
    post = visible_post(post_id, user)
    below = [each for each in server().posts.values() if post in each.ancestors]
    return {
        key: [render.status(each) for each in posts if each.visible_to(user)]
        for key, posts in (("ancestors", post.ancestors), ("descendants", below))
    }


@routes.get("/api/v1/statuses/<post_id>/history")
def history(post_id):
    return render.history(visible_post(post_id, viewer("read:statuses")))


@routes.delete("/api/v1/statuses/<post_id>")
def delete(post_id):
    user = viewer("write:statuses")
    post = visible_post(post_id, user)
    if post.author is not user:
        abort(404)
    post.deleted = True
    return render.status(post)


@routes.post("/api/v1/statuses")
def publish():
    fake, user, body = server(), viewer("write:statuses"), form()
    parent = visible_post(body["in_reply_to_id"], user) if body.get("in_reply_to_id") else None
    key = request.headers.get("Idempotency-Key")
    post = fake.idempotent.get((user, key))
    if post and fake.now() - post.at < IDEMPOTENCY_SECONDS:
        return render.status(visible_post(post.id, user))

    text = body["status"]
    if not text.strip() or counted_length(text) > fake.max_characters:
        abort(422)
    if fake.honours_allowed_mentions and "allowed_mentions" in body:
        others = [each for each in fake.mentioned_in(text) if each.id not in body["allowed_mentions"]]
        if others:
            return {"error": "unexpected", "unexpected_accounts": list(map(render.account, others))}, 422
    post = fake.publish(user, text, body.get("visibility", "public"), parent)
    if key:
        fake.idempotent[user, key] = post
    if fake.lose_answers:
        fake.lose_answers -= 1
        request.environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
    return render.status(post)
