"""Lengths of time."""

HOUR_SECONDS = 60 * 60
DAY_SECONDS = 24 * HOUR_SECONDS
