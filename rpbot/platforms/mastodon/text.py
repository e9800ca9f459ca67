"""From a post's HTML to what was typed, and from the dealer's words to a post that mentions nobody else."""

import re
from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser

from rpbot.platforms.mastodon.shapes import Account

URL_CHARACTERS = 23  # What the server counts for a link, however short.
# Some servers render these marks. They set off stage directions and retractions, so they are put back.
TYPED_MARKS = {"em": "*", "del": "~~"}


def plain_text(html: str, mentions: Iterable[Account]) -> str:
    page = LexborHTMLParser(html)
    # A link's label lacks the domain, so two accounts can share one.
    handles = {mention.url: mention.acct for mention in mentions if mention.url}
    for link in page.css("a.mention"):
        if handle := handles.get(link.attributes.get("href") or ""):
            link.replace_with(f"@{handle}")
    for tag, mark in TYPED_MARKS.items():
        for node in page.css(tag):
            node.insert_before(mark)
            node.insert_after(mark)
    for node in page.css("br"):
        node.replace_with("\n")
    for node in page.css("p"):
        node.insert_after("\n\n")
    return page.text().strip()


def without_address(text: str, dealer: str) -> str:
    """Drop the leading mentions. One that runs into a word or comma (`@arin님부터`) begins the sentence."""
    address = rf"(?:\s*(?:@[\w.@-]+(?=\s|$)|{_mention_of(dealer)}))*"
    return re.sub(f"^{address}", "", text, flags=re.ASCII | re.IGNORECASE).strip()


def names(text: str, handle: str) -> bool:
    return re.search(_mention_of(handle), text, flags=re.ASCII | re.IGNORECASE) is not None


def _mention_of(handle: str) -> str:
    return rf"@{re.escape(handle)}(?![\w@])"


def address_line(handles: Iterable[str]) -> str:
    return "".join(f"@{handle} " for handle in handles)


def address_length(handles: Iterable[str]) -> int:
    """The server does not count a mention's domain."""
    return len(address_line(handle.partition("@")[0] for handle in handles))


def defused(text: str, room: int) -> str:
    """Text of the same length that delivers the post to nobody, and that links cannot push past `room`."""
    text = text.replace("@", "＠")
    fits = len(text) + URL_CHARACTERS * text.count("://") <= room
    return text if fits else text.replace("://", "：//")


def fingerprint(text: str) -> str:
    """What stays of a post's text however the server formats it."""
    return re.sub(r"[\s*~_]", "", text).casefold()
