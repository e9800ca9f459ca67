"""`rpbot roster`: import, list and edit the characters."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rpbot.cli import shared
from rpbot.i18n import N_, _
from rpbot.model import limits

if TYPE_CHECKING:
    from rpbot.roster import Plan

app = typer.Typer(help=N_("Import, list and edit the characters."), no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="CHARACTER", help=N_("A name, an alias or an @handle."))]


@app.command("import", help=N_("Add and update characters from an .xlsx, .csv or .tsv file."))
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("The sheet: 이름, 아이디, 칩, 별명."))],
    dry_run: Annotated[bool, typer.Option("--dry-run", help=N_("Only show what would change."))] = False,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help=N_("Which of a workbook's sheets is the roster."))
    ] = None,
    by: shared.By = None,
) -> None:
    from rpbot.roster import apply_plan, plan_import, read_file
    from rpbot.store import Store

    with file.open("rb") as source:
        listing = read_file(source.read(limits.UPLOAD_BYTES + 1), file.name, sheet)
    leave_no_home = dry_run and not shared.home().database.exists()
    with Store.open() if leave_no_home else shared.open_store(create=True) as store:
        plan = plan_import(store, listing)
        if not dry_run:
            apply_plan(store, plan, shared.organiser(by), time.time())
    _show_plan(plan)
    if dry_run:
        shared.say(_("This was a preview; nothing was changed."))


def _show_plan(plan: "Plan") -> None:
    from rpbot.roster import Outcome, title

    told = ((change.after, change.details()) for change in plan.changes)
    lines = [f"{title(character)}: {'; '.join(details)}" for character, details in told if details]
    if lines := lines + plan.notes():
        shared.say("\n".join(lines))
    counts = {outcome.value: plan.count(outcome) for outcome in Outcome}
    shared.say(_("{new:,} new, {changed:,} changed, {same:,} unchanged.").format(**counts), bold=True)


@app.command("list", help=N_("Print each character's name, handle and chips."))
def list_() -> None:
    from rpbot.roster import role_label
    from rpbot.store.roster import Role

    with shared.open_store() as store, store.snapshot():
        rows = [
            (
                character.name,
                f"@{character.handle}" if character.handle else "-",
                store.ledger.chips(character.id),
                ", ".join(character.aliases),
                "" if character.role is Role.PLAYER else role_label(character.role),
                _("opted out") if character.opted_out else "",
            )
            for character in store.roster.everyone()
        ]
    headings = (_("Name"), _("Handle"), _("Chips"), _("Aliases"), _("Role"), "")
    shared.show_table(headings, rows, numbers=[2])


@app.command(help=N_("Add other names that players may call a character by."))
def alias(
    character: Who,
    aliases: Annotated[list[str], typer.Argument(metavar="ALIAS...", help=N_("One or more aliases."))],
    remove: Annotated[bool, typer.Option("--remove", help=N_("Remove these aliases instead."))] = False,
) -> None:
    from rpbot import roster

    with shared.open_store() as store, store.transaction():
        found = shared.character(store, character)
        wanted = roster.aliases_without(found, aliases) if remove else (*found.aliases, *aliases)
        found = roster.edit(store, found.id, aliases=wanted)
    shared.say(f"{roster.title(found)}: {', '.join(found.aliases) or '-'}")


@app.command(help=N_("Change a character's name, role or spoken form."))
def edit(
    character: Who,
    name: Annotated[str | None, typer.Option(help=N_("The new name."))] = None,
    role: Annotated[str | None, typer.Option(help=N_("player, staff, mpc or organiser."))] = None,
    spoken: Annotated[str | None, typer.Option(help=N_("How a Latin name sounds, in Hangul."))] = None,
) -> None:
    from rpbot import roster

    new_role = None if role is None else roster.parse_role(role)
    with shared.open_store() as store:
        found = roster.edit(
            store, shared.character(store, character).id, name=name, role=new_role, spoken=spoken
        )
    shared.say(f"{roster.title(found)}: {roster.role_label(found.role)}")


@app.command(help=N_("Move a character, with their chips and history, to another account."))
def move(
    character: Who,
    handle: Annotated[str, typer.Argument(metavar="HANDLE", help=N_("The new @handle or profile address."))],
) -> None:
    from rpbot import roster

    with shared.open_store() as store:
        moved = roster.move(store, shared.character(store, character).id, handle)
    shared.say(_("{name} is now played by @{handle}.").format(name=moved.name, handle=moved.handle))


@app.command(help=N_("Take characters off the roster and take back their chips. The records keep them."))
def remove(
    characters: Annotated[
        list[str], typer.Argument(metavar="CHARACTER...", help=N_("A name, an alias or an @handle."))
    ],
    reason: shared.Reason,
    by: shared.By = None,
) -> None:
    from rpbot import roster

    with shared.open_store() as store, store.transaction():
        found = [shared.character(store, name) for name in characters]
        done = roster.remove(store, [who.id for who in found], shared.organiser(by), reason, time.time())
    shared.say(", ".join(map(roster.title, found)))
    shared.say(done, bold=True)


@app.command(help=N_("Erase the text of a player's quoted messages. The ledger stays as it is."))
def erase(
    character: Who,
    removed: Annotated[bool, typer.Option("--removed", help=N_("They are no longer on the roster."))] = False,
) -> None:
    from rpbot import roster
    from rpbot.roster.finding import one_character

    with shared.open_store() as store:
        among = [who for who in store.roster.past_and_present() if who.removed == removed]
        found = one_character(among, character)
        count = roster.erase(store, found.id)
    done = _(
        "Messages of {name} erased: {count:,}. Earlier exports, and the backups in {folder}, still hold "
        "them: delete those too, or wait for the daily backups to rotate out."
    )
    shared.say(done.format(name=found.name, count=count, folder=shared.home().backups))


@app.command("opt-out", help=N_("Stop the dealer from answering a player, as 수신 거부 does."))
def opt_out(
    character: Who,
    undo: Annotated[bool, typer.Option("--undo", help=N_("Opt them in again."))] = False,
) -> None:
    from rpbot import roster

    with shared.open_store() as store:
        found = roster.set_opted_out(store, shared.character(store, character).id, not undo)
    shared.say(f"{roster.title(found)}: {_('opted out') if found.opted_out else _('opted in')}")
