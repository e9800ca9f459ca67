"""Everywhere that a private card or a secret could get out."""

import logging
import re
import sys

from rpbot.model.messages import Channel
from tests.simulation.phrasebook import CARD, HEX
from tests.simulation.timeline import Violation, require

_CARD_CODE = re.compile(r"\b[2-9ATJQK][SHDC]\b")


def _has_cards(text):
    return CARD.search(text) or _CARD_CODE.search(text)


class Privacy(logging.Handler):
    def __init__(self):
        super().__init__()
        self.secrets = set()  # Those that players may never see, or not yet.

    def check_line(self, place, text, hand):
        """`hand` is the last one dealt at the line's table."""
        if cards := set(CARD.findall(text)):
            private = place.channel is Channel.PRIVATE
            allowed = hand and (
                hand.held.get(place.id) if private else place == hand.group and hand.face_up()
            )
            require(cards <= (allowed or set()), "leak", f"cards were said in {place.id}")
        self._check_secrets(text, place.id)

    def check_overview(self, tables):
        self._check_bare(repr(tables), "the overview")

    def check_export(self, text, live):
        """`live` are the hands in play. Their records, and their transfers', name no card and no secret."""
        for hand in live:
            records = [
                record for record in text.split("\n- ") if re.search(rf"\bhand: {hand.record.id}\b", record)
            ]
            require(records, "export", f"live hand {hand.record.id} is missing")
            require(not any(map(_has_cards, records)), "leak", "cards are in the export")
            require(hand.record.secret.hex() not in text, "leak", "a secret is in the export")

    def emit(self, record):
        if record.levelno >= logging.ERROR:
            raise Violation("exception", record.getMessage()) from sys.exception()
        self._check_bare(record.getMessage(), "the log")

    def _check_bare(self, text, where):
        require(not _has_cards(text), "leak", f"cards are in {where}")
        self._check_secrets(text, where)

    def _check_secrets(self, text, where):
        require(self.secrets.isdisjoint(HEX.findall(text)), "leak", f"a secret is in {where}")
