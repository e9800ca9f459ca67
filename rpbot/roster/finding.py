"""From the names that an organiser types to characters, and back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rpbot.dealer.names import every_name, find_characters, letters_of
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.roster.matching import title
from rpbot.store.roster import Character

_NAMESAKES_SHOWN = 10


def one_character(everyone: Iterable[Character], text: str) -> Character:
    """The one character that a name, an alias or an @handle stands for."""
    found, name = find_characters(everyone, text), text[: 2 * limits.NAME_CHARACTERS]
    if not found:
        raise UserError(_("Nobody on the roster is called “{name}”.").format(name=name))
    if len(found) > 1:
        problem = _("“{name}” could be {characters}. Use the @handle or the exact name.")
        raise UserError(problem.format(name=name, characters=", ".join(map(title, found[:_NAMESAKES_SHOWN]))))
    return found[0]


def listed_characters(everyone: Sequence[Character], text: str) -> list[Character]:
    """Names on their own lines, or with commas or tabs between them, in the order given."""
    bearers = _bearers(everyone)
    whole = {name for who in everyone for name in every_name(who)}  # A name can have a comma in it.
    names = [
        name.strip()
        for line in text.splitlines()
        for name in ([line] if line.strip() in whole else re.split("[,，、\t]", line))
    ]
    found = {
        name: one_character(bearers.get(letters_of(name), ()), name) for name in dict.fromkeys(names) if name
    }
    return [found[name] for name in names if name]


def references(everyone: Sequence[Character], characters: Iterable[Character]) -> list[str]:
    """For each character, the first of their names that is theirs alone."""
    taken: defaultdict[str, set[int]] = defaultdict(set)
    for who in everyone:
        for name in every_name(who):
            taken[name].add(who.id)
    return [next((name for name in every_name(who) if len(taken[name]) == 1), who.name) for who in characters]


def _bearers(everyone: Sequence[Character]) -> dict[str, list[Character]]:
    """So that a long list does not search the whole roster for each name."""
    bearers = defaultdict(list)
    for who in everyone:
        for key in set(map(letters_of, every_name(who))):
            bearers[key].append(who)
    return bearers
