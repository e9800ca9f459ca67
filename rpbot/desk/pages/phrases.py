"""The dealer's lines, with a preview, and the words that a community adds to what the dealer understands."""

import re
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rpbot.config import editing, load_settings
from rpbot.config.phrases import replace_line, slots_of
from rpbot.desk.context import desk, settings
from rpbot.desk.display import game_title
from rpbot.desk.forms import answer, go, tidy, typed
from rpbot.games import GAMES
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.speech.voice import Voice

_SAMPLES = {
    **dict.fromkeys(("player", "host", "name"), "아린"),
    **dict.fromkeys(("mpc", "side"), "루시안"),
    **dict.fromkeys(("chips", "stake", "price"), "4"),
    **dict.fromkeys(("minimum", "ante"), "2"),
    "players": "아린, 도윤",
    "order": "아린 → 도윤",
    "balance": "20",
    "pot": "12",
    "minutes": "5",
    "net": "+4",
}
# The lists that name a thing. The rest are grammar, which takes the notation of docs/reading.md.
_EVERYDAY = re.compile(r".*\.(names|nouns|sides\.\w+|options\.\w+)|amounts\.(units|all_in)")
_PLAIN_WORD = re.compile(r"[^\W_]+(?: [^\W_]+)*")
_EXAMPLES = 5

pages = Blueprint("phrases", __name__, url_prefix="/setup")


class WordList(NamedTuple):
    key: str
    examples: list[str]
    added: list[str]


def _file_titles(keys: Mapping[str, object]) -> dict[str, str]:
    common = {
        "table": _("Every game"),
        "sheet": _("Rule sheet"),
        "amounts": _("Chips"),
        "requests": _("Requests"),
    }
    files = dict.fromkeys(key.partition(".")[0] for key in keys)
    return {file: game_title(file) if file in GAMES else common.get(file, file) for file in files}


def _line_key(key: str) -> tuple[str, str]:
    if key not in settings().lines:
        abort(404)
    file, _dot, inner = key.partition(".")
    return f"lines/{file}", inner


def _sampled(variant: str) -> str:
    slots = {slot: _SAMPLES.get(slot, f"〈{slot}〉") for slot in slots_of(variant)}
    return Voice({"": (variant,)}, Random(0)).line("", **slots)


@pages.get("/lines")
def lines() -> ResponseReturnValue:
    in_force, packaged, wanted = settings().lines, load_settings().lines, typed("q").casefold()
    found = {key: texts for key, texts in in_force.items() if wanted in " ".join([key, *texts]).casefold()}
    edited = {key for key in found if found[key] != packaged[key]}
    return render_template("lines.html", lines=found, files=_file_titles(found), edited=edited)


@pages.get("/lines/<key>")
def line(key: str) -> ResponseReturnValue:
    _line_key(key)
    variants, packaged = settings().lines[key], load_settings().lines[key]
    return render_template(
        "line.html",
        key=key,
        variants=variants,
        edited=variants != packaged,
        slots=sorted(slots_of(packaged[0])),
        samples=list(map(_sampled, variants)),
    )


@pages.post("/lines/<key>")
def edit_line(key: str) -> ResponseReturnValue:
    (file, inner), packaged = _line_key(key), load_settings().lines[key]
    # Not trimmed: some lines are joined to others by a space of their own.
    entered = tuple(text.replace("\r\n", "\n") for text in request.form.getlist("variant") if tidy(text))
    variants = packaged if typed("action") == "reset" else entered
    if any(len(variant) > limits.MESSAGE_CHARACTERS for variant in variants):
        raise UserError(
            _("A line can have at most {limit:,} characters.").format(limit=limits.MESSAGE_CHARACTERS)
        )
    checked = {key: packaged}
    replace_line(checked, key, variants, _("Not saved"))
    if typed("action") == "preview":
        return answer("\n\n".join(map(_sampled, checked[key])))
    editing.save(desk().home, file, {inner: list(checked[key])})
    return go(url_for(".line", key=key), _("Saved."))


def _word_lists() -> dict[str, WordList]:
    packaged, lists = load_settings().words, {}
    for key, words in settings().words.items():
        examples = [
            word for word in (each.strip("^$") for each in packaged[key]) if _PLAIN_WORD.fullmatch(word)
        ]
        added = [word for word in words if word not in packaged[key]]
        if added or (examples and _EVERYDAY.fullmatch(key)):
            lists[key] = WordList(key, examples[:_EXAMPLES], added)
    return lists


@pages.get("/words")
def words() -> ResponseReturnValue:
    lists = _word_lists()
    return render_template("words.html", lists=list(lists.values()), files=_file_titles(lists))


@pages.post("/words")
def add_word() -> ResponseReturnValue:
    found = _word_lists().get(typed("key")) or abort(400)
    word = " ".join(typed("word").split())
    if typed("action") == "remove":
        added = [each for each in found.added if each != typed("word")]
    elif _PLAIN_WORD.fullmatch(word) and len(word) <= limits.NAME_CHARACTERS:
        added = list(dict.fromkeys([*found.added, word]))
    else:
        problem = _("Add one word or phrase at a time: letters, digits and spaces, at most {limit} of them.")
        raise UserError(problem.format(limit=limits.NAME_CHARACTERS))
    file, _dot, inner = found.key.partition(".")
    editing.save(desk().home, f"words/{file}", {inner: added})
    return go(url_for(".words"), _("Saved."))
