"""A file or pasted text, read as the characters that it lists."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from rpbot.config.documents import decode
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.roster import cells
from rpbot.roster.columns import (
    Column,
    Layout,
    column_headed,
    columns_named,
    find_headings,
    layout_from_cells,
    layout_from_headings,
)
from rpbot.roster.grids import DELIMITERS, HEADING_ROWS, Row, split_text, too_many_rows
from rpbot.roster.problems import Problems
from rpbot.store.roster import Role

_Value = TypeVar("_Value")

_ZIP, _OLD_OR_LOCKED_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EXAMPLE = re.compile(r"^[(\[]?(예시|example\b|(예|ex|e\.g) ?[).:])|[(\[](예시?|example)[)\]]", re.IGNORECASE)
_GUIDANCE = re.compile(
    r"입력|작성|기입|적어|세요|숫자|\b필수\b|^\(.*\)$|\b(required|enter|fill in|number)\b",
    re.IGNORECASE | re.MULTILINE,
)
_NOTE_OR_TOTAL = re.compile(
    r"(※|```|# |// |\* |(notes?|source|참고|비고|출처) ?:).*|총? ?합계?|총계|소계|(grand )?total|sum",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Entry:
    """One row. What the sheet leaves blank is `None` or empty, and changes nothing."""

    row: int
    name: str
    handle: str | None = None
    chips: int | None = None
    aliases: tuple[str, ...] = ()
    role: Role | None = None
    spoken: str = ""


@dataclass(frozen=True, slots=True)
class Listing:
    source: str
    entries: tuple[Entry, ...]
    skipped_rows: tuple[int, ...] = ()  # Help, notes and totals under the headings.
    ignored_columns: tuple[str, ...] = ()


def read_file(data: bytes, file_name: str, sheet: str | None = None) -> Listing:
    """The contents say what kind of file it is, since an ending is often wrong."""
    _refuse_oversize(len(data), file_name)
    if data.startswith(_OLD_OR_LOCKED_EXCEL):
        problem = _("{source} is an old .xls file or has a password. Save it as .xlsx or .csv, without one.")
        raise UserError(problem.format(source=file_name))
    if data.startswith(_ZIP):
        return _read_workbook(data, file_name, sheet)
    return _read_text(decode(data, file_name), file_name)


def read_pasted(text: str) -> Listing:
    source = _("The pasted text")
    _refuse_oversize(len(text), source)
    return _read_text(text, source)


def _refuse_oversize(size: int, source: str) -> None:
    if size > limits.UPLOAD_BYTES:
        problem = _("{source} is larger than {limit} MB.")
        raise UserError(problem.format(source=source, limit=limits.UPLOAD_BYTES // 2**20))


def _read_workbook(data: bytes, source: str, sheet: str | None) -> Listing:
    from rpbot.roster.workbook import Workbook  # openpyxl is slow to import.

    book = Workbook(data, source)
    tops = {title: rows for title, rows in book.tops().items() if rows}
    if sheet is not None:
        titles = [title for title in tops if cells.name_key(title) == cells.name_key(sheet)]
    else:
        titles = [title for title, rows in tops.items() if _recognised(rows) > 1]
        titles = titles or [title for title, rows in tops.items() if _recognised(rows)] or list(tops)
    if not tops:
        return _read_rows([], source)
    if len(titles) != 1:
        problem = _(
            "Which sheet of {source} is the roster: {sheets}? Name it with --sheet, or paste it alone."
        )
        raise UserError(problem.format(source=source, sheets=", ".join((titles or list(tops))[:20])))
    return _read_rows(book.rows(titles[0]), f"{source} [{titles[0]}]" if len(tops) > 1 else source)


def _read_text(text: str, source: str) -> Listing:
    def fit(delimiter: str) -> tuple[int, bool]:
        top: list[Row] = []
        with suppress(UserError):  # Said below, if this turns out to be the delimiter.
            top.extend(islice(split_text(text, delimiter, source), HEADING_ROWS))
        return _recognised(top), any(len(row.cells) > 1 for row in top)

    text = text.removeprefix("\ufeff")
    delimiter = max(DELIMITERS, key=fit)
    return _read_rows(list(split_text(text, delimiter, source)), source, commas=delimiter == ",")


def _recognised(rows: Sequence[Row]) -> int:
    headings = find_headings(rows)
    return len(columns_named(headings)) if headings else 0


def _read_rows(rows: Sequence[Row], source: str, *, commas: bool = False) -> Listing:
    layout, body = _find_layout(rows, source)
    problems = Problems(source)
    entries: list[Entry] = []
    skipped: list[int] = []
    for row in body:
        texts = {column: cells.tidy(row.cell(index)) for column, index in layout.columns.items()}
        if layout.headings and _lists_nobody(texts, first=not entries):
            skipped.append(row.number)
            continue
        with problems.in_row(row.number):
            if commas and layout.headings:
                _refuse_stray_comma(row, layout.headings, layout.columns.get(Column.CHIPS))
            entries.append(_entry(row, layout, texts))
    problems.raise_any()
    if len(entries) > limits.ROSTER_ROWS:
        raise too_many_rows(source)
    if not entries:
        raise UserError(_("{source} lists no characters.").format(source=source))
    return Listing(source, tuple(entries), tuple(skipped), tuple(layout.ignored().values()))


def _find_layout(rows: Sequence[Row], source: str) -> tuple[Layout, Sequence[Row]]:
    if headings := find_headings(rows):
        body = [row for row in rows if row.number > headings.number]
        return layout_from_headings(headings, body, source), body
    layout = layout_from_cells(rows) if rows else Layout({})
    if layout is None:
        problem = _(
            "{source} has no row of headings, so its columns are unclear. "
            "Add one above the characters, such as: 이름, 아이디, 칩, 별명."
        )
        raise UserError(problem.format(source=source))
    return layout, rows


def _lists_nobody(texts: dict[Column, str], *, first: bool) -> bool:
    """Help, a note, a total or the headings again; never a character's row that has one slip in it."""
    name, handle, chips = (texts.get(column, "") for column in (Column.NAME, Column.HANDLE, Column.CHIPS))
    if column_headed(name) is Column.NAME:
        return True
    if cells.is_blank(handle) and (cells.is_blank(name) or _NOTE_OR_TOTAL.fullmatch(name)):
        return True
    if not first:
        return False
    chips_are_words = not cells.is_blank(chips) and not re.search(r"\d|[잔칩개]$", chips)
    handle_is_words = not cells.is_blank(handle) and not cells.reads_as(cells.parse_handle, handle)
    has_values = cells.reads_as(cells.parse_handle, handle) or cells.reads_as(cells.parse_chips, chips)
    return bool(_EXAMPLE.search(name) or (not has_values and _GUIDANCE.search(f"{name}\n{chips}"))) or (
        chips_are_words and handle_is_words
    )


def _refuse_stray_comma(row: Row, headings: Row, chips: int | None) -> None:
    """Typed without quotation marks, `1,200` would be one chip."""
    width = len(headings.cells)
    spills = bool("".join(row.cells[width:]).strip())
    if chips is not None and (len(row.cells) != width or not headings.cell(chips + 1).strip()):
        thousands, rest = row.cell(chips).strip(), row.cell(chips + 1).strip()
        spills |= bool(re.fullmatch("[0-9]{1,3}", thousands) and re.fullmatch("[0-9]{3} ?[잔칩개]?", rest))
    if spills:
        raise UserError(_('A comma has split a cell in two. Put it in quotation marks, as in "1,200".'))


def _entry(row: Row, layout: Layout, texts: dict[Column, str]) -> Entry:
    def optional(column: Column, parse: Callable[[str], _Value]) -> _Value | None:
        text = texts.get(column, "")
        return None if cells.is_blank(text) else parse(text)

    for column, text in texts.items():
        cells.refuse_sheet_error(text)
        if column is not Column.ALIASES and len(row.cell(layout.columns[column]).strip().splitlines()) > 1:
            raise UserError(_("A cell holds several lines. Give each character a row of their own."))
    return Entry(
        row.number,
        cells.parse_name(texts[Column.NAME]),
        optional(Column.HANDLE, cells.parse_handle),
        optional(Column.CHIPS, cells.parse_chips),
        cells.parse_aliases(row.cell(layout.columns.get(Column.ALIASES))),
        optional(Column.ROLE, cells.parse_role),
        optional(Column.SPOKEN, cells.parse_name) or "",
    )
