"""Recruitment posts: the home timeline and mentions in, replies out."""

import html
from collections.abc import Iterator

from rpbot.i18n import _
from rpbot.model.messages import Channel, Message, Place
from rpbot.model.platform import Batch, Trouble, Unavailable, Unread, Watch
from rpbot.platforms.x.api import Api, Json, Params, Refused, Reply
from rpbot.platforms.x.notes import Notes
from rpbot.platforms.x.wire import format_time, parse_time

POST_CHARACTERS = 140  # 280 by X's count, in which no character weighs more than two.
POST_FIELDS = {"tweet.fields": "created_at,entities,referenced_tweets,note_tweet", "expansions": "author_id"}
PAGE_SIZES = (20, 50)
OLDEST_USEFUL_SECONDS = 6 * 3600  # After a long stop, older recruitment is not worth its price.
STRANGER_MENTIONS_A_DAY = 100


class Timeline:
    def __init__(self, api: Api, notes: Notes) -> None:
        self._api = api
        self._notes = notes
        self._user = f"/2/users/{api.account}"

    def poll(self, watch: Watch) -> Batch:
        home = f"{self._user}/timelines/reverse_chronological"
        first, posts = self._read("home", home, "post_read", {"exclude": "replies,retweets"}, smallest=1)
        through, now = first.complete_through, first.answered_at
        # Past their allowance strangers are not paid for; followed players still show on the home timeline.
        paid_for = self._notes.get_today("stranger mentions", now) or 0
        patience = STRANGER_MENTIONS_A_DAY - paid_for
        unread: tuple[Unread, ...] = ()
        if patience > 0:
            mentions = self._read(
                "mentions",
                f"{self._user}/mentions",
                "mention_read",
                {},
                smallest=5,
                watch=watch,
                patience=patience,
            )[1]
            paid_for += _count_strangers(mentions, watch)
            self._notes.put_today("stranger mentions", now, paid_for)
            if paid_for >= STRANGER_MENTIONS_A_DAY:
                unread = (Unread(_("Too many mentions by strangers")),)
            posts += mentions
        else:
            self._notes.put("mentions", {"newest": None, "started": now})
        unique = {post.id: post for post in posts if post.sender != self._api.account}
        in_order = sorted(unique.values(), key=lambda post: (post.sent_at, int(post.id)))
        return Batch(through, tuple(in_order), unread=unread)

    def _read(
        self,
        route: str,
        path: str,
        item: str,
        filters: Params,
        *,
        smallest: int,
        watch: Watch | None = None,
        patience: int = 0,
    ) -> tuple[Reply, list[Message]]:
        state = self._notes.get(route)
        params, sizes = {**POST_FIELDS, **filters}, PAGE_SIZES if state else (smallest,)
        if state:
            params |= (
                {"since_id": state["newest"]}
                if state["newest"]
                else {"start_time": format_time(state["started"])}
            )
        pages: list[Reply] = []
        posts: list[Message] = []
        for page in self._api.pages(route, path, sizes, params):
            pages.append(page)
            self._api.meter.bill(item, [row["id"] for row in page.rows])
            if state is None:  # The first look only finds where history ends.
                break
            found = list(self._posts(page, summoned=route == "mentions"))
            useful = [post for post in found if post.sent_at >= page.answered_at - OLDEST_USEFUL_SECONDS]
            posts += useful
            if len(useful) < len(found) or (watch and _count_strangers(posts, watch) >= patience):
                break
        state = state or {"newest": None, "started": pages[0].asked_at}
        ids = (row["id"] for page in pages for row in page.rows)
        self._notes.put(route, state | {"newest": max(ids, key=int, default=state["newest"])})
        return pages[0], posts

    def _posts(self, page: Reply, *, summoned: bool) -> Iterator[Message]:
        handles = {user["id"]: user["username"] for user in page.body.get("includes", {}).get("users", ())}
        for row in page.rows:
            if _refers_to(row, "retweeted"):
                continue
            mentioned = {mention.get("id") for mention in row.get("entities", {}).get("mentions", ())}
            yield Message(
                row["id"],
                Place(Channel.TIMELINE, row["id"]),
                row["author_id"],
                html.unescape((row.get("note_tweet") or row.get("note_post") or row)["text"]),
                parse_time(row["created_at"]),
                handles.get(row["author_id"]),
                mentions_dealer=summoned or self._api.account in mentioned,
            )

    def reply(self, post: str, text: str, *, maybe_sent: bool) -> float:
        if maybe_sent and (earlier := self._find_reply(post)):
            self._api.meter.bill("post_reply", [earlier["id"]])
            return parse_time(earlier["created_at"])
        try:
            answer = self._api.post(
                "reply", "/2/tweets", {"text": text, "reply": {"in_reply_to_tweet_id": post}}
            )
        except Refused as refusal:
            if maybe_sent and refusal.is_duplicate:  # It went through, and was not listed yet.
                return self._api.wire.now()
            raise
        if not answer.body.get("data"):
            raise Unavailable(Trouble.NETWORK, "reply: no post in the answer")
        self._api.meter.bill("post_reply", [answer.body["data"]["id"]])
        return answer.answered_at

    def _find_reply(self, post: str) -> Json | None:
        params = {"since_id": post, "tweet.fields": "created_at,referenced_tweets"}
        for page in self._api.pages("own_posts", f"{self._user}/tweets", (5, 100), params):
            self._api.meter.bill("post_read", [row["id"] for row in page.rows])
            for row in page.rows:
                if _refers_to(row, "replied_to") == post:
                    return row
        return None


def _refers_to(row: Json, how: str) -> str | None:
    references = row.get("referenced_tweets") or row.get("referenced_posts") or ()
    return next((reference["id"] for reference in references if reference["type"] == how), None)


def _count_strangers(posts: list[Message], watch: Watch) -> int:
    return sum(post.sender not in watch.roster for post in posts)
