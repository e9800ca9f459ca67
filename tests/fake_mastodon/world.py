"""Accounts, posts and who is told of them, by Mastodon's rules."""

import itertools
import re
import threading
from dataclasses import dataclass, field

# Not after a letter of any script, a digit, `_`, `=` or `/`.
MENTION = re.compile(r"(?<![=/\w])@([A-Za-z0-9_]+(?:[.-]+[A-Za-z0-9_]+)*(?:@[A-Za-z0-9.-]*[A-Za-z0-9])?)")
URL = re.compile(r"https?://[^\s<]+")
DEFAULT_POLICY = {
    "for_not_following": "accept",
    "for_not_followers": "accept",
    "for_new_accounts": "accept",
    "for_private_mentions": "filter",
    "for_limited_accounts": "filter",
}


@dataclass(eq=False)
class Post:
    id: str
    author: "User"
    visibility: str
    parent: "Post | None"
    mentions: list["User"]
    versions: list[tuple[float, str]]
    warning: str = ""
    boosts: "Post | None" = None
    deleted: bool = False

    @property
    def text(self):
        return self.versions[-1][1]

    @property
    def at(self):
        return self.versions[0][0]

    @property
    def ancestors(self):
        """Oldest first."""
        chain, post = [], self.parent
        while post:
            chain.append(post)
            post = post.parent
        return chain[::-1]

    def visible_to(self, user):
        if self.deleted:
            return False
        if user is self.author or user in self.mentions or self.visibility in ("public", "unlisted"):
            return True
        return self.visibility == "private" and self.author in user.following

    def __repr__(self):
        return f"<{self.visibility} by {self.author.handle}: {self.text!r}>"


@dataclass
class Notification:
    id: str
    at: float
    post: Post
    filtered: bool


@dataclass(eq=False, repr=False)
class User:
    world: "World"
    id: str
    handle: str  # Assign to it to rename the account.
    locked: bool = False
    gone: bool = False
    policy: dict = field(default_factory=DEFAULT_POLICY.copy)
    following: set = field(default_factory=set)
    blocks: set = field(default_factory=set)
    notifications: list = field(default_factory=list)

    def post(self, text, *, to=(), visibility="public", parent=None, **options):
        address = "".join(f"@{user.handle} " for user in to)
        return self.world.publish(self, address + text, visibility, parent, **options)

    def direct(self, to, text, **options):
        return self.post(text, to=to, visibility="direct", **options)

    def reply(self, parent, text, *, without=(), adding=(), visibility=None, **options):
        assert parent.visible_to(self), f"{self.handle} cannot see {parent}"
        everybody = dict.fromkeys([parent.author, *parent.mentions, *adding])
        to = [user for user in everybody if user is not self and user not in without]
        return self.post(text, to=to, visibility=visibility or parent.visibility, parent=parent, **options)

    def edit(self, post, text):
        """`text` replaces the whole post, mentions included."""
        self.world.edit(post, text)

    def sees(self, author=None):
        """Posts by `author`, else by the dealer, that this user can read. Oldest first."""
        author = author or self.world.dealer
        return [post for post in self.world.posts_by(author) if post.visible_to(self)]

    def __repr__(self):
        return f"@{self.handle}"


class World:
    def __init__(self, dealer, clock):
        self.lock = threading.RLock()
        self._clock = clock
        self._skipped = 0.0
        self._serial = itertools.count(1)
        self._notification_ids = itertools.count(95)  # Soon a digit longer, as text does not sort.
        self._due = []
        self.users = {}
        self.posts = {}
        self.notification_delay = 0.0
        self.dealer = self.user(dealer)

    def now(self):
        return self._clock() + self._skipped

    def advance(self, seconds):
        with self.lock:
            self._skipped += seconds

    def user(self, handle, *, locked=False):
        with self.lock:
            user = User(self, str(110_000 + next(self._serial)), handle, locked)
            self.users[user.id] = user
            return user

    def find(self, handle):
        known = (user for user in self.users.values() if not user.gone)
        return next((user for user in known if user.handle.lower() == handle.lower()), None)

    def mentioned_in(self, text):
        return list(dict.fromkeys(filter(None, map(self.find, MENTION.findall(text)))))

    def posts_by(self, author):
        with self.lock:
            return [post for post in self.posts.values() if post.author is author and not post.deleted]

    def publish(self, author, text, visibility, parent=None, *, delay=None, warning="", boosts=None):
        with self.lock:
            now = self.now()
            snowflake = str((int(now * 1000) << 16) + next(self._serial))
            mentions = self.mentioned_in(text)
            post = Post(snowflake, author, visibility, parent, mentions, [(now, text)], warning, boosts)
            self.posts[post.id] = post
            self._queue(post, mentions, self.notification_delay if delay is None else delay)
            return post

    def edit(self, post, text):
        with self.lock:
            post.versions.append((self.now(), text))
            before, post.mentions = post.mentions, self.mentioned_in(text)
            self._queue(post, [user for user in post.mentions if user not in before], 0)

    def run_background_jobs(self):
        now = self.now()
        ready = sorted((job for job in self._due if job[0] <= now), key=lambda job: job[0])
        self._due = [job for job in self._due if job[0] > now]
        for due, post, user in ready:
            verdict = _verdict(post, user)
            if verdict != "drop":
                notification = Notification(str(next(self._notification_ids)), due, post, verdict == "filter")
                user.notifications.append(notification)

    def _queue(self, post, users, delay):
        self._due += [(self.now() + delay, post, user) for user in users if user is not post.author]
        self.run_background_jobs()


def _verdict(post, user):
    if user.blocks & {post.author, *post.mentions}:
        return "drop"
    if post.author in user.following:
        return "accept"
    invited = any(
        above.author is user and above.visibility == "direct" and post.author in above.mentions
        for above in post.ancestors
    )
    verdicts = {user.policy["for_not_following"]}
    if post.visibility == "direct" and not invited:
        verdicts.add(user.policy["for_private_mentions"])
    return next(verdict for verdict in ("drop", "filter", "accept") if verdict in verdicts)


def counted_length(text):
    """A link is 23 characters, and a mention's domain is free."""
    text = URL.sub("x" * 23, text)
    return len(MENTION.sub(lambda mention: "@" + mention[1].partition("@")[0], text))
