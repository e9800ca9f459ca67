"""What an import would change, and making those changes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from hashlib import sha256

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.model.game import Reason
from rpbot.roster.cells import distinct_aliases, name_key, role_label
from rpbot.roster.editing import refuse_mid_hand
from rpbot.roster.entries import Entry, Listing
from rpbot.roster.matching import Matcher, title
from rpbot.roster.problems import Problems
from rpbot.store import Store
from rpbot.store.ledger import GRANTS, Cause, purse_of
from rpbot.store.roster import Character, Role

_UNSAVED = 0  # The id of a character who is yet to be added.
_LISTED = 10


class Outcome(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    SAME = "same"


@dataclass(frozen=True, slots=True)
class Change:
    entry: Entry
    before: Character | None
    after: Character
    chips: int  # What they hold once the import is done.
    removed: Character | None = None  # Who had a new character's handle or, with none, their name.

    @property
    def outcome(self) -> Outcome:
        if self.before is None:
            return Outcome.NEW
        return Outcome.SAME if self.before == self.after else Outcome.CHANGED

    @property
    def chips_left_alone(self) -> bool:
        return self.entry.chips not in (None, self.chips)

    def details(self) -> list[str]:
        """Phrases for the preview; none if the row has nothing to tell."""
        after = self.after
        before = self.before or Character(_UNSAVED, after.name, after.handle, Role.PLAYER, (), "", False)
        details = [] if self.before else [_("new, with {chips:,} chips").format(chips=self.chips)]
        if self.removed:
            details.append(_("was removed earlier, and would start afresh"))
        if after.opted_out and not self.before:
            details.append(_("opted out"))
        if before.name != after.name:
            details.append(_("renamed from {name}").format(name=before.name))
        if before.handle != after.handle:
            details.append(_("now has the account @{handle}").format(handle=after.handle))
        if before.role != after.role:
            details.append(_("role: {role}").format(role=role_label(after.role)))
        if added := after.aliases[len(before.aliases) :]:
            details.append(_("new aliases: {aliases}").format(aliases=", ".join(added)))
        if before.spoken != after.spoken:
            details.append(_("spoken as {spoken}").format(spoken=after.spoken))
        if self.chips_left_alone:
            kept = _("keeps {chips:,} chips; the sheet's {listed:,} is left alone")
            details.append(kept.format(chips=self.chips, listed=self.entry.chips))
        return details


@dataclass(frozen=True, slots=True)
class Plan:
    listing: Listing
    changes: tuple[Change, ...]  # One for each entry.
    unlisted: tuple[Character, ...]  # On the roster but not in the sheet. They stay.
    roster_mark: str  # Differs once the roster has changed, so a form can carry it from preview to import.

    def count(self, outcome: Outcome) -> int:
        return sum(change.outcome is outcome for change in self.changes)

    def notes(self) -> list[str]:
        """What the import passes over, and what may trip players up."""
        everyone = [*(change.after for change in self.changes), *self.unlisted]
        bearers = Counter(name_key(character.name) for character in everyone)
        namesakes = [title(character) for character in everyone if bearers[name_key(character.name)] > 1]
        subjects = {
            _("Rows skipped as help, notes or totals: {items}"): list(map(str, self.listing.skipped_rows)),
            _("Columns not read: {items}"): list(self.listing.ignored_columns),
            _("Not in the sheet, and kept as they are: {items}"): list(map(title, self.unlisted)),
            _("These share a name, so players must use a handle or an alias: {items}"): namesakes,
        }
        return [note.format(items=_some(items)) for note, items in subjects.items() if items]


def plan_import(store: Store, listing: Listing) -> Plan:
    """Changes nothing. Raises a `UserError` that names each row that cannot be imported."""
    roster, balances = store.roster.everyone(), store.ledger.balances()
    matcher = Matcher(listing.entries, roster, store.renames.former_names())
    removed = {_identity(who): who for who in store.roster.past_and_present() if who.removed}
    problems = Problems(listing.source)
    changes = []
    for entry in listing.entries:
        with problems.in_row(entry.row):
            before = matcher.match(entry)
            chips = balances.get(purse_of(before.id), 0) if before else entry.chips or 0
            after = _updated(before, entry)
            if earlier := None if before else removed.get(_identity(after)):
                after = replace(
                    after, opted_out=earlier.opted_out
                )  # The player's wish outlives the character.
            changes.append(Change(entry, before, after, chips, earlier))
            _check_still_possible(store, changes[-1])
    problems.raise_any()
    listed = {change.after.id for change in changes}
    unlisted = tuple(character for character in roster if character.id not in listed)
    return Plan(listing, tuple(changes), unlisted, _mark(roster))


def apply_plan(store: Store, plan: Plan, by: str, at: float) -> None:
    """All or nothing."""
    with store.transaction():
        if _mark(store.roster.everyone()) != plan.roster_mark:
            raise UserError(_("The roster has changed since this preview. Nothing was imported; try again."))
        for change in plan.changes:
            after = change.after
            if change.outcome is Outcome.CHANGED:
                _check_still_possible(store, change)
                store.roster.update(after)
            elif change.outcome is Outcome.NEW:
                added = store.roster.add(after.name, after.handle, after.role, after.aliases, after.spoken)
                if after.opted_out:
                    store.roster.update(replace(added, opted_out=True))
                if change.chips:
                    cause = Cause(at, organiser=by, note=_("Starting chips"), once=f"start:{added.id}")
                    store.ledger.post(GRANTS, purse_of(added.id), change.chips, Reason.GRANT, cause)


def _updated(before: Character | None, entry: Entry) -> Character:
    """A sheet adds and corrects; a blank cell takes nothing away."""
    known = before or Character(_UNSAVED, entry.name, None, Role.PLAYER, (), "", False)
    return replace(
        known,
        name=entry.name,
        handle=known.handle or entry.handle,
        role=entry.role or known.role,
        aliases=distinct_aliases(known.aliases + entry.aliases),
        spoken=entry.spoken or known.spoken,
    )


def _identity(who: Character) -> str:
    return f"@{who.handle.lower()}" if who.handle else name_key(who.name)


def _check_still_possible(store: Store, change: Change) -> None:
    before, after = change.before, change.after
    if before and (before.plays, before.handle) != (after.plays, after.handle):
        refuse_mid_hand(store, before)


def _mark(roster: Sequence[Character]) -> str:
    return sha256(repr(roster).encode()).hexdigest()


def _some(items: Sequence[str]) -> str:
    more = f", … (+{len(items) - _LISTED:,})" if len(items) > _LISTED else ""
    return ", ".join(item[:100] for item in items[:_LISTED]) + more
