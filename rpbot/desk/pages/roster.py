"""The characters: finding them, importing a sheet after a preview, and editing one."""

from importlib.resources import files
from typing import NamedTuple

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rpbot import roster
from rpbot.audit.history import PAGE_SIZE, paged
from rpbot.dealer.names import every_name
from rpbot.desk.context import desk, now, organiser, store
from rpbot.desk.forms import character_numbered, go, page_number, typed
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.roster.finding import references
from rpbot.runtime.homemaking import SAMPLE_ROSTER
from rpbot.store.roster import Character, Role

_SUGGESTED = 24

pages = Blueprint("roster", __name__, url_prefix="/roster")


class Suggestions(NamedTuple):
    characters: list[tuple[Character, str]]  # Each with the text that names them and nobody else.
    more: bool


def _matching(everyone: list[Character], text: str) -> list[Character]:
    wanted = text.casefold()
    return [who for who in everyone if wanted in "\n".join(every_name(who)).casefold()] if text else everyone


def suggestions(text: str = "") -> Suggestions:
    everyone = store().roster.everyone()
    found = [who for who in _matching(everyone, text) if who.plays]
    shown = found[:_SUGGESTED]
    return Suggestions(list(zip(shown, references(everyone, shown), strict=True)), len(found) > len(shown))


def list_text(characters: list[Character]) -> str:
    return "\n".join(references(store().roster.everyone(), characters)) if characters else ""


@pages.get("")
def everyone() -> ResponseReturnValue:
    return _listing("roster.html")


def _listing(template: str) -> str:
    with store().snapshot():
        found = _matching(store().roster.everyone(), typed("q"))
        page = paged(lambda limit, offset: found[offset : offset + limit], page_number(), PAGE_SIZE)
        chips = {who.id: store().ledger.chips(who.id) for who in page.items}
    return render_template(template, page=page, chips=chips, count=len(found))


@pages.get("/remove")
def remove_page() -> ResponseReturnValue:
    return _listing("remove.html")


@pages.post("/remove")
def remove() -> ResponseReturnValue:
    characters = request.form.getlist("character", type=int)
    if not characters:
        raise UserError(_("Tick at least one character."))
    return go(url_for(".everyone"), roster.remove(store(), characters, organiser(), typed("reason"), now()))


@pages.get("/suggestions")
def suggest() -> ResponseReturnValue:
    return render_template("suggestions.html", picker=suggestions(typed("q")))


@pages.get("/import")
def import_page() -> ResponseReturnValue:
    return render_template("import.html")


@pages.get("/sample.csv")
def sample() -> ResponseReturnValue:
    headers = {"Content-Disposition": f"attachment; filename={SAMPLE_ROSTER}"}
    return Response((files("rpbot_data") / SAMPLE_ROSTER).read_bytes(), headers=headers, mimetype="text/csv")


@pages.post("/import")
def read_sheet() -> ResponseReturnValue:
    upload = request.files.get("file")
    if upload and upload.filename:
        listing = roster.read_file(upload.read(), upload.filename, typed("sheet") or None)
    elif typed("rows"):
        listing = roster.read_pasted(request.form["rows"])  # Untrimmed: a first cell may be empty.
    else:
        raise UserError(_("Choose a file, or paste some rows."))
    return go(url_for(".preview", key=desk().previews.put(roster.plan_import(store(), listing))))


def _previewed(key: str) -> roster.Plan:
    plan = desk().previews.get(key)
    if plan is None:
        raise UserError(_("That preview has been imported already, or has expired. Look at the roster."))
    return plan


@pages.get("/import/<key>")
def preview(key: str) -> ResponseReturnValue:
    plan = _previewed(key)
    told = [
        change for change in plan.changes if change.outcome is not roster.Outcome.SAME or change.details()
    ]
    page = paged(lambda limit, offset: told[offset : offset + limit], page_number(), 4 * PAGE_SIZE)
    return render_template("preview.html", plan=plan, page=page, counts=_counts(plan))


@pages.post("/import/<key>")
def confirm(key: str) -> ResponseReturnValue:
    plan = _previewed(key)
    roster.apply_plan(store(), plan, organiser(), now())
    desk().previews.remove(key)
    return go(
        url_for(".everyone"),
        _("{new:,} new, {changed:,} changed, {same:,} unchanged.").format(**_counts(plan)),
    )


def _counts(plan: roster.Plan) -> dict[str, int]:
    return {outcome.value: plan.count(outcome) for outcome in roster.Outcome}


@pages.get("/<int:character>")
def edit_page(character: int) -> ResponseReturnValue:
    return render_template("character_edit.html", who=character_numbered(character), roles=list(Role))


@pages.post("/<int:character>")
def edit(character: int) -> ResponseReturnValue:
    role, opted_out = roster.parse_role(typed("role")), bool(typed("opted_out"))
    with store().transaction():
        edited = roster.edit(
            store(),
            character,
            name=typed("name"),
            aliases=[typed("aliases")],
            role=role,
            spoken=typed("spoken"),
        )
        # The player may have changed it since the page was shown, and an untouched box must not undo that.
        if opted_out not in (bool(typed("shown_opted_out")), edited.opted_out):
            roster.set_opted_out(store(), character, opted_out)
    return go(url_for(".edit_page", character=character), _("Saved."))


@pages.post("/<int:character>/move")
def move(character: int) -> ResponseReturnValue:
    moved = roster.move(store(), character, typed("handle"))
    done = _("{name} is now played by @{handle}.").format(name=moved.name, handle=moved.handle)
    return go(url_for(".edit_page", character=character), done)


@pages.post("/<int:character>/erase")
def erase(character: int) -> ResponseReturnValue:
    done = _("Messages erased: {count:,}.").format(count=roster.erase(store(), character))
    return go(url_for(".edit_page", character=character), done)
