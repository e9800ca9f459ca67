"""The world as Mastodon's JSON and HTML."""

import html
import re
from datetime import UTC, datetime

from tests.fake_mastodon.world import MENTION


def timestamp(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def account(user):
    name, _, domain = user.handle.partition("@")
    url = f"https://{domain or 'rp.example'}/@{name}"
    return {"id": user.id, "username": name, "acct": user.handle, "url": url}


def content(text, mentions):
    by_handle = {user.handle.lower(): account(user) for user in mentions}

    def link(mention):
        if not (target := by_handle.get(mention[1].lower())):
            return mention[0]
        anchor = f'<a href="{target["url"]}" class="u-url mention">@<span>{target["username"]}</span></a>'
        return f'<span class="h-card" translate="no">{anchor}</span>'

    paragraphs = re.split(r"\n\n+", MENTION.sub(link, html.escape(text.strip())))
    return "".join("<p>" + paragraph.replace("\n", "<br />") + "</p>" for paragraph in paragraphs)


def status(post):
    return {
        "id": post.id,
        "created_at": timestamp(post.at),
        "edited_at": timestamp(post.versions[-1][0]) if len(post.versions) > 1 else None,
        "visibility": post.visibility,
        "in_reply_to_id": post.parent and post.parent.id,
        "spoiler_text": post.warning,
        "reblog": post.boosts and status(post.boosts),
        "account": account(post.author),
        "mentions": [account(user) for user in post.mentions],
        "content": content(post.text, post.mentions),
    }


def history(post):
    return [
        {"created_at": timestamp(at), "content": content(text, post.mentions)} for at, text in post.versions
    ]


def notification(entry):
    return {
        "id": entry.id,
        "type": "mention",
        "created_at": timestamp(entry.at),
        "account": account(entry.post.author),
        "status": status(entry.post),
    }
