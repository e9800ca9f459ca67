"""Default settings, words and lines; installed as `rpbot_rules`."""
