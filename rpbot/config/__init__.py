"""The packaged rules, words and lines, with a community's overrides."""

from rpbot.config.settings import Settings, load_settings

__all__ = ["Settings", "load_settings"]
