"""Dates as people type them, and the part of the past that they select."""

import re
import unicodedata
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.store import Store
from rpbot.store.history import Selection

_DATE = re.compile(
    r"(\d{4}) ?[-./년 ] ?(\d\d?) ?[-./월 ] ?(\d\d?) ?[.일]?(?: ?\([월화수목금토일]\))?|(\d{4})(\d\d)(\d\d)",
    re.ASCII,
)


def parse_date(text: str) -> date:
    """The year comes first and in full, so that no date has two readings."""
    match = _DATE.fullmatch(" ".join(unicodedata.normalize("NFKC", text).split()))
    if not match:
        problem = _("Cannot read `{text}` as a date. Write the year first and in full, as in 2027-01-31.")
        raise UserError(problem.format(text=text[:40]))
    try:
        return date(*(int(part) for part in match.groups() if part))
    except ValueError as error:
        raise UserError(_("There is no such day as `{text}`.").format(text=text.strip())) from error


def select(
    store: Store, zone: ZoneInfo, character: int | None, since: date | None, until: date | None
) -> Selection:
    """Whole local days, both ends included. Call it inside the snapshot that will use the result."""
    if since and until and since > until:
        problem = _("The first day, {since}, is after the last day, {until}.")
        raise UserError(problem.format(since=since, until=until))
    if character is not None:
        try:
            store.roster.get(character)
        except (IndexError, OverflowError) as error:
            raise UserError(_("There is no character number {number}.").format(number=character)) from error
    start = datetime.combine(since, time(), zone).timestamp() if since else None
    end = datetime.combine(until, time(23, 59, 59, fold=1), zone).timestamp() + 1 if until else None
    return Selection(store.totals.span(start, end), start, end, character)
