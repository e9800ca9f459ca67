"""Granting and taking chips, reversing a transfer, and the daily allowance."""

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from rpbot.audit.history import PAGE_SIZE, paged
from rpbot.config import editing
from rpbot.dealer.cashier import Cashier
from rpbot.desk.context import desk, now, organiser, settings, settings_or_defaults, store
from rpbot.desk.forms import character_numbered, chosen_character, go, number, once, page_number, typed
from rpbot.desk.pages.roster import list_text, suggestions
from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.roster.cells import parse_chips
from rpbot.roster.finding import listed_characters
from rpbot.store.ledger import GRANTS

pages = Blueprint("chips", __name__, url_prefix="/chips")


@pages.get("")
def counter() -> ResponseReturnValue:
    chosen = chosen_character()
    return render_template(
        "chips.html",
        picker=suggestions(),
        chosen=list_text([chosen] if chosen else []),
        allowance=settings_or_defaults().community.daily_allowance,
        page=paged(store().history.latest_by_organisers, page_number(), PAGE_SIZE // 2),
        names=store().history.names(),
    )


@pages.post("")
def move() -> ResponseReturnValue:
    cashier, ledger, chips = Cashier(store()), store().ledger, parse_chips(typed("chips"))
    actions = {
        "grant": (cashier.grant, _("Granted {chips:,} chips each. Characters: {count:,}.")),
        "take": (cashier.take, _("Took {chips:,} chips each. Characters: {count:,}.")),
    }
    act, done = actions.get(typed("action")) or abort(400)
    with store().transaction():
        everyone = store().roster.everyone()
        named = listed_characters(everyone, typed("names"))
        if named and typed("everyone"):
            raise UserError(_("Either name the characters or tick “every player”, but not both."))
        characters = [who for who in everyone if who.plays] if typed("everyone") else named
        if not characters:
            raise UserError(_("Name at least one character."))
        before = ledger.balance(GRANTS)
        act(characters, chips, organiser(), typed("reason"), now(), once=f"desk:{once()}")
        moved = abs(ledger.balance(GRANTS) - before)
    repeated = _("That form had been sent already, so no more chips moved.")
    return go(url_for(".counter"), done.format(chips=chips, count=moved // chips) if moved else repeated)


@pages.post("/reverse")
def reverse() -> ResponseReturnValue:
    transfer = number("transfer")
    page = url_for(".counter")
    if typed("character"):
        page = url_for("audit.character", character=character_numbered(number("character")).id)
    Cashier(store()).reverse(transfer, organiser(), typed("reason"), now())
    return go(page, _("Transfer {transfer} is reversed.").format(transfer=transfer))


@pages.post("/allowance")
def set_allowance() -> ResponseReturnValue:
    editing.save(desk().home, "community", {"daily_allowance": str(parse_chips(typed("chips")))})
    Cashier(store()).pay_allowance(settings().community, now())
    return go(url_for(".counter"), _("Saved."))
