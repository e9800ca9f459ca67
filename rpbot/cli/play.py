"""`rpbot play`: a practice table at which one person speaks for everyone."""

import sys
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from rpbot.cli import shared
from rpbot.cli.conversation import show_balances, show_lines
from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

if TYPE_CHECKING:
    from rpbot.config import Settings
    from rpbot.runtime.practice import Practice, Spoken

app = typer.Typer()

GROUP = "연습"
SECONDS_A_MESSAGE = 10
INSTRUCTIONS = N_(
    "Type what a player would say; it goes to the table from whoever's turn it is.\n"
    "  NAME: text   speak as someone else\n"
    "  /dm text     write to the dealer privately\n"
    "  /wait        let the clock run to the next warning or deadline\n"
    "  /quit        leave; the chips are thrown away"
)


@app.command(help=N_("Try a table in the terminal, with throw-away chips."))
def play(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help=N_("barcardi (바카디) or badugi (바둑이)."))
    ] = "barcardi",
    players: Annotated[
        str, typer.Option(metavar="NAMES", help=N_("Names in order of play, with commas between."))
    ] = "아린,도윤",
    chips: Annotated[int, typer.Option(metavar="N", help=N_("Each player's chips."))] = 40,
) -> None:
    from rpbot.runtime.practice import Practice
    from rpbot.runtime.script import parse_script

    names = [name.strip() for name in players.split(",")]
    cast = {"characters": dict.fromkeys(names, chips), "mpcs": [shared.SAMPLE_MPC], "groups": {GROUP: names}}
    with Practice(parse_script(cast, "play"), home=shared.home().folder, checks_presence=False) as practice:
        names = list(practice.script.characters)
        opening = f"{_game_and_minimum(game, practice.settings)}. 순서는 {', '.join(names)}."
        shared.say(_(INSTRUCTIONS) + "\n")
        practice.say(names[0], GROUP, opening)
        show_lines(practice, practice.transcript)
        while True:
            speaker = _to_act(practice) or names[0]
            typer.echo(shared.plain(f"{speaker}> "), nl=False)
            typed = sys.stdin.readline()
            if not sys.stdin.isatty():
                shared.say(typed.strip())
            if not typed or typed.strip() == "/quit":
                break
            show_lines(practice, _obey(practice, speaker, typed.strip()))
        show_balances(practice)


def _game_and_minimum(game: str, settings: "Settings") -> str:
    from rpbot.speech.narrator import narrator_for
    from rpbot.speech.voice import Voice

    voice = Voice(settings.lines, Random())
    for key, rules in settings.games.items():
        title = narrator_for(key).title(voice, frozenset())
        if game.lower() == key or (game and title.endswith(game)):
            return f"{title} {min(rules.minimums)}잔"
    problem = _("There is no game called {name}. Allowed: {names}")
    raise UserError(problem.format(name=game, names=", ".join(settings.games)))


def _to_act(practice: "Practice") -> str | None:
    from rpbot.dealer.overview import open_tables

    seats = (seat for table in open_tables(practice.store) for seat in table.seats)
    return next((seat.character.name for seat in seats if seat.to_act), None)


def _obey(practice: "Practice", speaker: str, typed: str) -> list["Spoken"]:
    from rpbot.runtime.practice import NETWORK
    from rpbot.runtime.script import PRIVATE

    if typed == "/wait":
        due = practice.store.tables.next_due(NETWORK)
        return [] if due is None else practice.run_until(due - practice.start)
    name, colon, rest = typed.partition(":")
    if colon and name.strip() in practice.script.characters:
        speaker, typed = name.strip(), rest.strip()
    to, text = (PRIVATE, typed.removeprefix("/dm ")) if typed.startswith("/dm ") else (GROUP, typed)
    if not text or text.startswith("/"):
        shared.say(_(INSTRUCTIONS))
        return []
    said = practice.say(speaker, to, text, at=practice.elapsed + SECONDS_A_MESSAGE)
    if not said:
        shared.say(_("(The dealer says nothing.)"))
    return said
