"""A table with throw-away chips, where one person speaks for everyone. Nothing here reaches the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, render_template, session, url_for
from flask.typing import ResponseReturnValue

from rpbot.desk.context import desk, settings
from rpbot.desk.display import game_title
from rpbot.desk.felt import felts
from rpbot.desk.forms import go, number, typed
from rpbot.desk.pages.paste import variants
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.runtime.practice import NETWORK, Practice
from rpbot.runtime.script import PRIVATE, parse_script

_PLAYERS = ("아린", "도윤", "세라", "하늘", "이솔", "민준", "유리", "시우", "다온", "태오")
_GROUP, _MPC = "연습", "루시안 베일"
_LATEST_LINES = 40
_SECONDS_A_MESSAGE = 5

pages = Blueprint("practice", __name__, url_prefix="/practice")


@contextmanager
def _practice() -> Iterator[Practice]:
    with desk().practice_lock:
        practice = desk().practices.get(session.get("practice"))
        if practice is None:
            raise UserError(_("That practice table has been put away. Start a new one."))
        yield practice


@pages.get("")
def table() -> ResponseReturnValue:
    with desk().practice_lock:
        practice = desk().practices.get(session.get("practice"))
        if practice is None:
            return render_template("practice.html", variants=variants())
        return render_template(
            "practice.html",
            variants=variants(),
            practice=practice,
            table=next(iter(felts(practice.store).values()), None),
            players=[who for who in practice.store.roster.everyone() if who.plays],
            lines=practice.transcript[-_LATEST_LINES:],
        )


@pages.post("")
def start() -> ResponseReturnValue:
    if typed("game") not in variants():
        raise UserError(_("Choose a game."))
    game, options = variants()[typed("game")]
    rules = settings().games[game]
    players, minimum = _PLAYERS[: rules.min_players], min(rules.minimums)
    cast = {
        "characters": dict.fromkeys(players, min(20 * minimum, limits.CHIPS)),
        "mpcs": [_MPC],
        "groups": {_GROUP: players},
        "rules": {"table": {"opening_hours": None, "require_recruitment": False}},
    }
    practice = Practice(parse_script(cast), home=desk().home.folder, checks_presence=False)
    opening = f"{game_title(game, options)}, 미니멈 {minimum}잔. 순서는 {', '.join(players)}."
    practice.say(players[0], _GROUP, opening)
    with desk().practice_lock:
        desk().practices.remove(session.get("practice"))
        session["practice"] = desk().practices.put(practice)
    return go(url_for(".table"))


@pages.post("/say")
def say() -> ResponseReturnValue:
    with _practice() as practice:
        speaker = {who: name for name, who in practice.characters.items()}.get(number("speaker"))
        if speaker is None:
            raise UserError(_("Choose who said it."))
        text = typed("text")[: limits.MESSAGE_CHARACTERS + 1]  # One too many, which the dealer refuses.
        to = PRIVATE if typed("where") == "private" else _GROUP
        said = practice.say(speaker, to, text, at=practice.elapsed + _SECONDS_A_MESSAGE)
    return go(url_for(".table"), "" if said else _("(The dealer says nothing.)"))


@pages.post("/wait")
def wait() -> ResponseReturnValue:
    with _practice() as practice:
        if (due := practice.store.tables.next_due(NETWORK)) is not None:
            practice.run_until(due - practice.start)
    return go(url_for(".table"))
