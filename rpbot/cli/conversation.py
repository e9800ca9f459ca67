"""A practice conversation, as the terminal shows it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rpbot.cli import shared
from rpbot.i18n import _

if TYPE_CHECKING:
    from rpbot.runtime.practice import Practice, Spoken


def show_lines(practice: "Practice", lines: Iterable["Spoken"]) -> None:
    dealer = practice.settings.community.dealer
    for line in lines:
        minutes, seconds = divmod(int(line.at), 60)
        heading = f"{minutes:02}:{seconds:02} [{_place(line.to, practice)}] {line.sender or dealer}"
        shared.say(heading, colour="cyan" if line.sender else "yellow", bold=True)
        shared.say("\n".join(f"      {text}" for text in line.text.split("\n")))


def show_balances(practice: "Practice") -> None:
    opening = practice.script.characters
    rows = [
        (name, opening[name], chips, f"{chips - opening[name]:+}")
        for name, chips in practice.balances.items()
    ]
    shared.say()
    shared.show_table((_("Name"), _("Before"), _("After"), _("Change")), rows, numbers=[1, 2, 3])


def _place(to: str, practice: "Practice") -> str:
    if to in practice.script.groups:
        return to
    _private, _colon, name = to.partition(":")
    return f"1:1 {name}" if name else _("timeline")
