"""`rpbot demo` and `rpbot replay`: scripted conversations through the real dealer."""

from pathlib import Path
from typing import Annotated

import typer

from rpbot.cli import shared
from rpbot.cli.conversation import show_balances, show_lines
from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

app = typer.Typer()

Export = Annotated[
    Path | None, typer.Option("--export", metavar="FILE", help=N_("Write the ledger's YAML export here."))
]


@app.command(help=N_("Play a sample evening of both games. It needs no account or set-up."))
def demo(export: Export = None) -> None:
    from importlib.resources import as_file, files
    from tempfile import mkdtemp

    from rpbot.audit.export import export_yaml
    from rpbot.audit.verify import verify
    from rpbot.runtime.practice import Practice
    from rpbot.runtime.script import read_script

    with as_file(files("rpbot_data") / "demo.yaml") as path, Practice(read_script(path)) as practice:
        show_lines(practice, practice.play().transcript)
        show_balances(practice)
        export = export or Path(mkdtemp(prefix="rpbot-")) / "demo.yaml"
        export_yaml(practice.store, export, practice.settings.community.timezone)
    shared.say(f"\n{verify(export)}", colour="green")
    shared.say(_("The export is at {path}").format(path=export))
    shared.say(_("Next: `rpbot play` to try a table, or `rpbot init` to set up your community."))


@app.command(help=N_("Run a scripted conversation, on a virtual clock and a throw-away database."))
def replay(
    script: Annotated[Path, typer.Argument(metavar="SCRIPT", help=N_("A YAML file; see docs/commands.md."))],
    as_json: Annotated[
        bool, typer.Option("--json", help=N_("Print what the dealer said, and the balances, as JSON."))
    ] = False,
    export: Export = None,
) -> None:
    from rpbot.runtime.practice import Practice
    from rpbot.runtime.script import read_script

    # A script plays the same everywhere, unless a community's settings are asked for by name.
    home = shared.home().folder if shared.chosen_home.get() else None
    with Practice(read_script(script), source=str(script), home=home) as practice:
        practice.play()
        if export:
            from rpbot.audit.export import export_yaml

            if export.exists() and export.samefile(script):
                raise UserError(_("{path} is the script itself. Choose another name.").format(path=export))
            export_yaml(practice.store, export, practice.settings.community.timezone)
        if as_json:
            said = [{"at": line.at, "to": line.to, "text": line.text} for line in practice.said]
            shared.say_json({"said": said, "balances": practice.balances})
        else:
            show_lines(practice, practice.transcript)
            show_balances(practice)
