"""Which character each row of a sheet is.

A handle says who a row is; a name does so only where no handle can. Whatever might hand one person's
chips to another, or give one character a second start, is refused.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.roster.cells import name_key
from rpbot.roster.entries import Entry
from rpbot.store.roster import Character


def title(character: Character) -> str:
    return f"{character.name} (@{character.handle})" if character.handle else character.name


class Matcher:
    def __init__(
        self, entries: Sequence[Entry], roster: Sequence[Character], former_names: Iterable[tuple[int, str]]
    ) -> None:
        self._by_handle = {character.handle.lower(): character for character in roster if character.handle}
        self._first_rows = {entry.handle.lower(): entry.row for entry in reversed(entries) if entry.handle}
        self._listed_names = Counter(name_key(entry.name) for entry in entries)
        listed_as = {
            owner.id: name_key(entry.name) for entry in entries if (owner := self._owner(entry)) is not None
        }
        # By name: those whom no row's handle stands for, and those whose row gives them another name.
        self._unclaimed: dict[str, list[Character]] = defaultdict(list)
        self._renamed: dict[str, Character] = {}
        for character in roster:
            key = name_key(character.name)
            if character.id not in listed_as:
                self._unclaimed[key].append(character)
            elif listed_as[character.id] != key:
                self._renamed[key] = character
        unclaimed = {character.id: character for character in roster if character.id not in listed_as}
        self._formerly = {name_key(name): unclaimed[who] for who, name in former_names if who in unclaimed}

    def match(self, entry: Entry) -> Character | None:
        """`None` for a new character."""
        key = name_key(entry.name)
        if entry.handle and (first := self._first_rows[entry.handle.lower()]) != entry.row:
            problem = _("@{handle} is in row {row} too. An account plays one character.")
            raise UserError(problem.format(handle=entry.handle, row=first))
        if not entry.handle and self._listed_names[key] > 1:
            problem = _("“{name}” is in more than one row. Give each their handle, or a name of their own.")
            raise UserError(problem.format(name=entry.name))
        if owner := self._owner(entry):
            if name_key(owner.name) != key:
                self._refuse_crossing(key)
            return owner
        if namesakes := self._unclaimed.get(key):
            return self._by_their_name(entry, namesakes, key)
        self._refuse_crossing(key)
        if key in self._formerly:
            problem = _("“{name}” is a former name of {character}. Write their present name or their handle.")
            raise UserError(problem.format(name=entry.name, character=title(self._formerly[key])))
        return None

    def _owner(self, entry: Entry) -> Character | None:
        return self._by_handle.get(entry.handle.lower()) if entry.handle else None

    def _refuse_crossing(self, key: str) -> None:
        """A name must not pass from one account to another, as it does when one column is sorted alone."""
        if holder := self._renamed.get(key) or next(iter(self._unclaimed.get(key, ())), None):
            problem = _(
                "This row gives the name of {character} to another account. Check that names and handles "
                "are in line; if it is meant, rename or move the character first."
            )
            raise UserError(problem.format(character=title(holder)))

    def _by_their_name(self, entry: Entry, namesakes: Sequence[Character], key: str) -> Character:
        namesake = namesakes[0]
        if entry.handle and namesake.handle:
            problem = _(
                "The roster has {character}, but this row says @{handle}. If they changed account or handle, "
                "move them first (`rpbot roster move`). If these are two people, list both."
            )
            raise UserError(problem.format(character=title(namesake), handle=entry.handle))
        if len(namesakes) > 1 or self._listed_names[key] > 1:
            problem = _("More than one character is called “{name}”, and it is unclear which this row is.")
            raise UserError(problem.format(name=entry.name))
        return namesake
