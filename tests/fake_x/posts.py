"""Posts, and X's rules for a bot's replies."""

import re

from tests.fake_x.gate import Refusal

MENTION = re.compile(r"(?<![A-Za-z0-9_])@([A-Za-z0-9_]{1,15})")


def weight(text):
    return sum(1 if ord(character) <= 0x10FF else 2 for character in re.sub(r"https?://\S+", "u" * 23, text))


class Posts:
    def __init__(self, x):
        self.x = x
        self.all = {}  # Oldest first.

    def publish(self, author, text, reply_to=None):
        number, milliseconds = self.x.stamp()
        mentioned = list(filter(None, map(self.x.find_user, MENTION.findall(text))))
        post = {"id": str(number), "author": author, "text": text, "at": milliseconds / 1000}
        self.all[post["id"]] = post | {"reply_to": reply_to, "mentioned": mentioned}
        self.x.changed.notify_all()
        return self.all[post["id"]]

    def publish_by_api(self, author, text, reply_to):
        if not text or weight(text) > 280:
            raise Refusal(400, "The text is empty or too long.")
        if reply_to and reply_to not in self.all:
            raise Refusal(403, "You attempted to reply to a post that is deleted or not visible to you.")
        if reply_to and author not in self.all[reply_to]["mentioned"]:
            raise Refusal(403, "You have not been mentioned or otherwise engaged by the author of this post.")
        repeats = any(post["author"] is author and post["text"] == text for post in self.all.values())
        if repeats and self.x.quirks.refuses_duplicate_posts:
            raise Refusal(403, "You are not allowed to create a post with duplicate content.")
        return self.publish(author, text, reply_to)
