"""Rows into an Excel workbook, with text kept as text."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, count, islice
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

ROWS_PER_SHEET = 1_048_575  # Excel's limit, less the heading.

# What XML cannot hold goes in Excel's own escape, and so does text that only looks like that escape.
_ESCAPED = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ACTIVE_STARTS = ("=", "+", "-", "@", "#")


def add_sheets(
    book: Workbook, title: str, columns: Sequence[tuple[str, int]], rows: Iterable[Sequence[object]]
) -> None:
    """`columns` are headings with widths. Rows past one sheet's limit go on further sheets."""
    rest = iter(rows)
    waiting = list(islice(rest, 1))
    for number in count(1):
        sheet = book.create_sheet(title if number == 1 else f"{title} {number}")
        sheet.freeze_panes = "A2"
        for column, (_heading, width) in enumerate(columns, 1):
            sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.append([_heading_cell(sheet, heading) for heading, _width in columns])
        for row in islice(chain(waiting, rest), ROWS_PER_SHEET):
            sheet.append([_text(sheet, value) if isinstance(value, str) else value for value in row])
        if not (waiting := list(islice(rest, 1))):
            return


def _heading_cell(sheet: Any, heading: str) -> Cell:
    cell = WriteOnlyCell(sheet, heading)
    cell.font = Font(bold=True)
    return cell


def _text(sheet: Any, text: str) -> str | Cell:
    text = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if not text.startswith(_ACTIVE_STARTS):
        return text
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    cell.quotePrefix = True  # It stays text even if someone edits the cell.
    return cell
