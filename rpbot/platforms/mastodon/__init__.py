"""Dealing on Mastodon, where a table is a thread of direct posts. See docs/mastodon.md."""

from rpbot.platforms.mastodon.credentials import is_logged_in
from rpbot.platforms.mastodon.live import live_checks
from rpbot.platforms.mastodon.login import log_in
from rpbot.platforms.mastodon.platform import connect

__all__ = ["connect", "is_logged_in", "live_checks", "log_in"]
