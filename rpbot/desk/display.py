"""How the templates put the product's values into the operator's words."""

import re
import secrets
from collections.abc import Collection
from datetime import datetime
from random import Random
from typing import Any

from flask import Flask, request, url_for

from rpbot.audit import labels
from rpbot.dealer.state import Stage
from rpbot.desk import advice
from rpbot.desk.context import now, settings_or_defaults, store, zone
from rpbot.games import GAMES
from rpbot.i18n import N_, _, language
from rpbot.model import limits
from rpbot.model.alerts import AlertKind
from rpbot.model.cards import face
from rpbot.roster import role_label, title
from rpbot.speech.narrator import narrator_for
from rpbot.speech.voice import Voice

_ALERTS = {
    AlertKind.CALLED: N_("Organisers called"),
    AlertKind.SET_ASIDE: N_("Message set aside"),
    AlertKind.UNREADABLE: N_("Unreadable message"),
    AlertKind.UNDELIVERABLE: N_("Message not delivered"),
    AlertKind.NO_MPC: N_("No MPC"),
    AlertKind.NO_ACCOUNT: N_("Account not found"),
    AlertKind.CONNECTION: N_("Connection lost"),
    AlertKind.STALLED: N_("Table cannot be read"),
    AlertKind.LOGIN: N_("Login ended"),
    AlertKind.KEYS: N_("Chat keys changed"),
    AlertKind.NO_CREDIT: N_("Out of credit"),
    AlertKind.BUDGET: N_("Budget nearly spent"),
    AlertKind.UNREAD: N_("Messages left unread"),
    AlertKind.STORAGE: N_("Could not save"),
}
_STAGES = {
    Stage.ASKING: N_("Waiting for the host"),
    Stage.SEATING: N_("Seating the players"),
    Stage.INVITING: N_("Inviting the MPC"),
    Stage.AWAITING_MPC: N_("Waiting for the MPC"),
    Stage.GATHERING: N_("Waiting for players"),
    Stage.PLAYING: N_("Hand in play"),
    Stage.RESTING: N_("Between hands"),
}
# The words of the games' records. One that is not here is shown as the game wrote it.
_TERMS = {
    "dealer": N_("Dealer's side"),
    "mpc": "MPC",
    "tie": N_("Tie"),
    "winner": N_("Winner"),
    "cards": N_("Cards"),
    "score": N_("Score"),
    "stake": N_("Stake"),
    "pick": N_("Pick"),
    "out": N_("Out of the hand"),
    "left": N_("Withdrew"),
    "missed_bet": N_("No bet in time"),
    "missed_pick": N_("No pick in time"),
    "dealt": N_("First cards"),
    "morning": "아침",
    "noon": "점심",
    "evening": "저녁",
    "pass": N_("Pass"),
    "plays": N_("Cards that count"),
    "folded": N_("Folded"),
    "paid": N_("Put in"),
    "won": N_("Took"),
    "pots": N_("Pots"),
    "showdown": N_("Showdown"),
}
_CARD = re.compile("([♠♥♦♣](?:10|[2-9AJQK]))")


def equip(app: Flask) -> None:
    environment: Any = app.jinja_env
    environment.add_extension("jinja2.ext.i18n")
    environment.install_gettext_callables(_, None, newstyle=False)
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(
        chips=lambda chips: f"{chips:,}".replace("-", "−"),
        signed=lambda chips: f"{chips:+,}".replace("-", "−") if chips else "0",
        when=when,
        face=face,
        pieces=advice.pieces,
        around_cards=_CARD.split,
        alert=lambda kind: _(_ALERTS[kind]) if kind in _ALERTS else kind,
        stage=lambda stage: _(_STAGES[stage]),
        term=lambda key: _(_TERMS[key]) if key in _TERMS else key,
        role=role_label,
        with_handle=title,
        reason=labels.reason_label,
        status=labels.status_label,
        purse=labels.purse_label,
    )
    environment.tests["prefixed"] = str.startswith
    environment.globals.update(
        holds_cards=lambda game: GAMES[game].private_cards,
        alert_count=lambda: len(store().alerts.standing()),
        game_title=game_title,
        language=language.get,
        limits=limits,
        new_key=secrets.token_urlsafe,
        now=now,
        page_url=_page_url,
    )


def when(at: float, pattern: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromtimestamp(at, zone()).strftime(pattern)


def voice() -> Voice:
    """Seeded, so that a page reads the same each time it refreshes."""
    return Voice(settings_or_defaults().lines, Random(0))


def game_title(game: str, options: Collection[str] = ()) -> str:
    return narrator_for(game).title(voice(), options)


def _page_url(page: int) -> str:
    kept: dict[str, Any] = {
        name: request.args[name]
        for name in ("q", "who", "character", "since", "until")
        if name in request.args
    }
    return url_for(str(request.endpoint), **(request.view_args or {}), **kept, page=page)
