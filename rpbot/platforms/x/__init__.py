"""X: recruitment posts, and tables in encrypted X Chat. docs/x.md explains the design."""

from rpbot.platforms.x.credentials import is_logged_in
from rpbot.platforms.x.live import live_checks
from rpbot.platforms.x.login import log_in
from rpbot.platforms.x.platform import connect

__all__ = ["connect", "is_logged_in", "live_checks", "log_in"]
