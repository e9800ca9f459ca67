"""The past: hands, each character's history, standings, the 정산, and their downloads."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue

from rpbot.audit import export, history, settlement, spreadsheet
from rpbot.audit.labels import figure_labels
from rpbot.audit.story import Story
from rpbot.audit.verify import verify
from rpbot.dealer.names import spoken_name
from rpbot.desk.chart import balance_chart
from rpbot.desk.context import now, settings, settings_or_defaults, store, zone
from rpbot.desk.display import voice, when
from rpbot.desk.forms import answer, character_numbered, chosen_character, page_number, period
from rpbot.desk.pages.roster import list_text
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.model.game import Deal, Entry, Expire, Move
from rpbot.speech.narrator import narrator_for
from rpbot.speech.voice import Cast, Name

pages = Blueprint("audit", __name__, url_prefix="/audit")


@pages.get("")
def hands() -> ResponseReturnValue:
    who = chosen_character()
    page = history.find_hands(
        store(), zone(), character=who.id if who else None, page=page_number(), **period()
    )
    return render_template("hands.html", page=page, who=who, name=list_text([who] if who else []))


@pages.get("/hands/<int:hand>")
def hand(hand: int) -> ResponseReturnValue:
    details = history.hand_details(store(), hand)
    cast = _cast(details.story)
    steps = [(step, _described(details.story, cast, step.entry)) for step in details.story.log]
    return render_template("hand.html", details=details, steps=steps, names=store().history.names())


def _cast(story: Story) -> Cast:
    roster, hand = store().roster, story.hand
    players = tuple(spoken_name(roster.get(player)) for player in hand.players)
    mpc = spoken_name(roster.get(hand.mpc)) if hand.mpc else None
    return Cast(players, Name(settings_or_defaults().community.dealer), mpc)


def _described(story: Story, cast: Cast, entry: Entry) -> str:
    if isinstance(entry, Move):
        action = narrator_for(story.hand.game).action(voice(), cast, entry.action)
        return f"{cast.players[entry.seat].text}: {action}"
    if isinstance(entry, Deal):
        return _("The cards were dealt")
    return _("Time ran out") if isinstance(entry, Expire) else _("The move before was taken back (정정)")


@pages.get("/characters/<int:character>")
def character(character: int) -> ResponseReturnValue:
    return render_template(
        "character.html",
        who=character_numbered(character),
        chips=store().ledger.chips(character),
        page=history.character_history(store(), zone(), character, page=page_number(), **period()),
        names=store().history.names(),
    )


@pages.get("/characters/<int:character>/chart.svg")
def chart(character: int) -> ResponseReturnValue:
    series = history.balance_series(store(), zone(), character, **period())
    svg = balance_chart([(when(at, "%m-%d %H:%M"), chips) for at, chips in series])
    # An image's own style sheet, and nothing else.
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
    return Response(svg, mimetype="image/svg+xml", headers=policy)


@pages.get("/standings")
def standings() -> ResponseReturnValue:
    page = settlement.standings(store(), zone(), page=page_number(), **period())
    return render_template("standings.html", page=page)


@pages.get("/settlement")
def reckoning() -> ResponseReturnValue:
    report = settlement.settlement(store(), zone(), **period())
    accounts = report.accounts
    page = history.paged(
        lambda limit, offset: accounts[offset : offset + limit], page_number(), history.PAGE_SIZE
    )
    return render_template("settlement.html", report=report, page=page, headings=figure_labels())


@pages.get("/verify")
def verify_page() -> ResponseReturnValue:
    too_large = _("The desk checks files of up to {megabytes} MB. Download fewer days at a time.")
    return render_template("verify.html", too_large=too_large.format(megabytes=limits.UPLOAD_BYTES // 2**20))


@pages.post("/verify")
def check_file() -> ResponseReturnValue:
    upload = request.files.get("file")
    if not (upload and upload.filename):
        raise UserError(_("Choose a file."))
    with TemporaryDirectory(prefix="rpbot-") as folder:
        upload.save(saved := Path(folder, "upload"))
        return answer(f"✓ {verify(saved, known_as=Path(upload.filename))}")


@pages.get("/history.<any(yaml, xlsx):ending>")
def download_history(ending: str) -> ResponseReturnValue:
    write = export.export_yaml if ending == "yaml" else spreadsheet.export_xlsx
    who, timezone = chosen_character(), settings().community.timezone
    only = who.id if who else None
    return _download(
        "history", ending, lambda path: write(store(), path, timezone, character=only, **period())
    )


@pages.get("/settlement.<any(yaml, xlsx):ending>")
def download_settlement(ending: str) -> ResponseReturnValue:
    write = export.export_settlement_yaml if ending == "yaml" else spreadsheet.export_settlement_xlsx
    timezone = settings().community.timezone
    return _download("settlement", ending, lambda path: write(store(), path, timezone, **period()))


def _download(subject: str, ending: str, write: Callable[[Path], object]) -> Response:
    """Sent from a nameless file, which goes when the response is closed, however the download ends."""
    name = f"rpbot-{subject}-{when(now(), '%Y-%m-%d')}.{ending}"
    with TemporaryDirectory(prefix="rpbot-") as folder:
        write(Path(folder, name))
        body = TemporaryFile()  # noqa: SIM115
        with Path(folder, name).open("rb") as written:
            shutil.copyfileobj(written, body)
    body.seek(0)
    return send_file(body, "application/octet-stream", as_attachment=True, download_name=name)
