"""Check an export with nothing but the file."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

import yaml
from pydantic import ValidationError

from rpbot.audit.books import Books, Where
from rpbot.audit.faults import Fault, expect, mismatch, shown
from rpbot.audit.parsing import Document
from rpbot.audit.schema import FORMAT, SECTIONS, About, Character, Hand, Record, Transfer, checksum
from rpbot.audit.writing import Progress
from rpbot.i18n import N_, _
from rpbot.model.errors import UserError

R = TypeVar("R", bound=Record)

_PLACES = {
    "character": N_("character {number}"),
    "hand": N_("hand {number}"),
    "transfer": N_("transfer {number}"),
}
_HANDS_NAMED = 10


@dataclass(frozen=True, slots=True)
class Summary:
    characters: int
    hands: int
    transfers: int
    scripted: tuple[int, ...]  # Hands whose deck a script stacked.
    live: tuple[int, ...]
    by_character: bool
    by_dates: bool

    @property
    def notes(self) -> list[str]:
        """What the file leaves unproven."""
        notes = []
        if self.scripted:
            note = _("Dealt from a scripted deck, not a fair shuffle: hand {hands}.")
            notes.append(note.format(hands=_listed(self.scripted)))
        if self.live:
            note = _(
                "Still live: hand {hands}. Its secret is withheld, so its cards, and the bets since they "
                "were dealt, are unproven until it ends; its chips add up."
            )
            notes.append(note.format(hands=_listed(self.live)))
        if self.by_dates:
            notes.append(
                _("Limited to dates: opening balances are taken as given, and other days are unseen.")
            )
        if self.by_character:
            notes.append(
                _("Limited to one character: other balances, and the total of all chips, are unproven.")
            )
        return notes

    def __str__(self) -> str:
        verdict = _("Verified. Characters: {characters:,}. Hands: {hands:,}. Transfers: {transfers:,}.")
        counts = verdict.format(characters=self.characters, hands=self.hands, transfers=self.transfers)
        return "\n".join([counts, *self.notes])


def verify(path: Path, progress: Progress | None = None, *, known_as: Path | None = None) -> Summary:
    """Raises `UserError`, naming the first place that is wrong. An upload is `known_as` its own name."""
    source = known_as or path
    if source.suffix.lower() == ".xlsx":
        raise UserError(_("Only a YAML export can be verified. Export to a name that ends in .yaml."))
    try:
        with path.open("rb") as file, tempfile.TemporaryFile() as spool:
            return _Verifier(source, Document(file, path.stat().st_size, progress)).run(spool)
    except OSError as error:
        raise UserError(_("Cannot read {path}: {cause}").format(path=path, cause=error.strerror)) from error


class _Verifier:
    def __init__(self, path: Path, document: Document) -> None:
        self._path, self._document = path, document
        self._where: Where | None = None  # The record being checked; `None` while one is being read.
        # A wrong checksum says only that a record was edited, so the checks go on to find what is wrong.
        self._edited: Where | None = None

    def run(self, spool: IO[bytes]) -> Summary:
        try:
            summary = self._check(spool)
        except Fault as fault:
            where = fault.where or self._where or (self._document.line, "")
            raise self._refusal((where, str(fault))) from fault
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else self._document.line
            problem = _("This is not valid YAML; the file may be damaged or cut short ({cause}).")
            raise self._refusal(((line, ""), problem.format(cause=error.problem))) from error
        except (yaml.YAMLError, UnicodeError) as error:
            problem = _("From here on, this is not YAML text in UTF-8 or UTF-16.")
            raise self._refusal(((self._document.line, ""), problem)) from error
        if self._edited:
            raise self._refusal()
        return summary

    def _check(self, spool: IO[bytes]) -> Summary:
        version = self._document.value("format")
        if type(version) is int and version > FORMAT:
            problem = _("`format` is {format}, which is newer than this rpbot can read. Update rpbot.")
            raise Fault(problem.format(format=version))
        if type(version) is not int or version != FORMAT:
            raise Fault(mismatch("format", FORMAT, version))
        about, heading = self._take(About, self._document.value("about"), "about")
        books = Books(about, heading, spool)
        for character, where in self._records(Character, "character", about, heading):
            books.character(character, where)
        scripted, live = [], []
        for hand, where in self._records(Hand, "hand", about, heading):
            books.hand(hand, where)
            if hand.scripted_deck:
                scripted.append(hand.hand)
            if hand.status == "live":
                live.append(hand.hand)
        for transfer, where in self._records(Transfer, "transfer", about, heading):
            books.transfer(transfer, where)
        sections = self._document.finish()
        expect("sections", sorted(SECTIONS), sorted(sections))
        self._where = heading
        books.close()
        return Summary(
            **about.counts.model_dump(),
            scripted=tuple(scripted),
            live=tuple(live),
            by_character=about.character is not None,
            by_dates=bool(about.since or about.until),
        )

    def _records(self, model: type[R], kind: str, about: About, heading: Where) -> Iterator[tuple[R, Where]]:
        section, place, count = f"{kind}s", _(_PLACES[kind]), 0
        self._where = None
        for record in self._document.items(section):
            number = record.get(kind) if isinstance(record, dict) else None
            yield self._take(model, record, place.format(number=number if type(number) is int else "?"))
            self._where = None
            count += 1
        stated = getattr(about.counts, section)
        if count != stated:
            problem = _("`counts.{section}` is {stated}, but the file holds {count}. Is it cut short?")
            raise Fault(problem.format(section=section, stated=stated, count=count), heading)

    def _take(self, model: type[R], record: Any, place: str) -> tuple[R, Where]:
        where = self._where = self._document.line, place
        if not isinstance(record, dict):
            raise Fault(_("{found} is not a record.").format(found=shown(record)))
        if record.pop("checksum", None) != checksum(record):
            self._edited = self._edited or where
        try:
            return model.model_validate(record), where
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
            if first["type"] == "missing":
                raise Fault(_("`{field}` is missing.").format(field=field)) from error
            problem = _("{field} cannot be {found}.")
            raise Fault(problem.format(field=shown(field), found=shown(first["input"]))) from error

    def _refusal(self, *faults: tuple[Where, str]) -> UserError:
        if self._edited and all(where != self._edited for where, problem in faults):
            changed = _("It was changed after the export: its `checksum` does not match.")
            faults = ((self._edited, changed), *faults)
        lines = []
        for (line, place), problem in faults:
            where = _("{source}, line {line}").format(source=self._path, line=line)
            lines.append(f"{where}, {place}: {problem}" if place else f"{where}: {problem}")
        return UserError("\n".join(lines))


def _listed(hands: Sequence[int]) -> str:
    named = ", ".join(map(str, hands[:_HANDS_NAMED]))
    return named if len(hands) <= _HANDS_NAMED else f"{named}, … (+{len(hands) - _HANDS_NAMED:,})"
