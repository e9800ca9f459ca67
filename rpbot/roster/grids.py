"""A sheet as rows of text, and the sheets that delimited text can be."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError

DELIMITERS = "\t,;|"
HEADING_ROWS = 50  # How many rows of title and notes may stand above the headings.


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # As a spreadsheet shows it.
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def filled_rows(rows: Iterable[Sequence[str]], source: str) -> Iterator[Row]:
    """Leaves out the empty rows, and stops as soon as a limit is passed."""
    cells = filled = 0
    for number, row in enumerate(rows, start=1):
        cells += len(row) or 1
        if cells > limits.ROSTER_CELLS:
            problem = _("{source} spans more than {limit:,} cells. Copy the roster alone to a new sheet.")
            raise UserError(problem.format(source=source, limit=limits.ROSTER_CELLS))
        if "".join(row).strip():
            filled += 1
            if filled > limits.ROSTER_ROWS + HEADING_ROWS:
                raise too_many_rows(source)
            if "".join(row[limits.ROSTER_COLUMNS :]).strip():
                problem = _("{source}, row {row}: more than {limit} columns are filled in.")
                raise UserError(problem.format(source=source, row=number, limit=limits.ROSTER_COLUMNS))
            yield Row(number, row[: limits.ROSTER_COLUMNS])


def too_many_rows(source: str) -> UserError:
    return UserError(
        _("{source} has more than {limit:,} rows.").format(source=source, limit=limits.ROSTER_ROWS)
    )


def split_text(text: str, delimiter: str, source: str) -> Iterator[Row]:
    return filled_rows(_records(text, delimiter, source), source)


def _records(text: str, delimiter: str, source: str) -> Iterator[list[str]]:
    # Strict, or a quotation mark left open would swallow every row below it.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    done = 0
    try:
        for record in reader:
            yield record
            done += 1
    except csv.Error as error:
        problem = _("{source}, row {row}: a quotation mark is out of place, or a cell is far too long.")
        raise UserError(problem.format(source=source, row=done + 1)) from error
