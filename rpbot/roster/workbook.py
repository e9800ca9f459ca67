"""An Excel workbook's visible sheets, as the text that each cell shows."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.roster.cells import UNCALCULATED
from rpbot.roster.grids import HEADING_ROWS, Row, filled_rows


class Workbook:
    def __init__(self, data: bytes, source: str) -> None:
        self._data = data
        self._source = source
        with self._unreadable_explained():
            self._refuse_bomb()

    def tops(self) -> dict[str, list[Row]]:
        """The first rows of each sheet, by its name: enough to find the roster, however long the rest are."""
        with self._opened(results=True) as book:
            return {
                sheet.title: list(islice(self._rows(sheet, set()), HEADING_ROWS))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }

    def rows(self, title: str) -> list[Row]:
        formulas: set[tuple[int, int]] = set()
        with self._opened(results=False) as book:
            rows = list(self._rows(book[title], formulas))
        if not formulas:
            return rows
        with self._opened(results=True) as book:
            return list(self._rows(book[title], formulas))

    def _rows(self, sheet: Any, formulas: set[tuple[int, int]]) -> Iterator[Row]:
        sheet.reset_dimensions()  # Some programs write a wrong size, and rows past it would be dropped.
        return filled_rows(([_text(cell, formulas) for cell in row] for row in sheet.rows), self._source)

    @contextmanager
    def _opened(self, *, results: bool) -> Iterator[Any]:
        # openpyxl warns of features that only saving would lose.
        with self._unreadable_explained(), warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(self._data), read_only=True, data_only=results, keep_links=False)
            with closing(book):
                yield book

    @contextmanager
    def _unreadable_explained(self) -> Iterator[None]:
        try:
            yield
        except UserError:
            raise
        except Exception as error:  # A broken archive or part can raise nearly anything.
            problem = _("{source} is not a readable .xlsx workbook. Save it again as .xlsx or .csv.")
            raise UserError(problem.format(source=self._source)) from error

    def _refuse_bomb(self) -> None:
        """`zipfile` never unpacks more than a part declares."""
        with ZipFile(io.BytesIO(self._data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
                problem = _("{source} unpacks to more than {limit} MB. Copy the roster alone to a new file.")
                raise UserError(problem.format(source=self._source, limit=limits.UNPACKED_BYTES // 2**20))
            # Parsing costs time and memory by the element, and an element can be four bytes.
            parts = map(archive.read, archive.infolist())
            if sum(part.count(b"<") - part.count(b"</") for part in parts) > limits.UNPACKED_ELEMENTS:
                problem = _("{source} has too many cells. Copy the roster alone to a new file.")
                raise UserError(problem.format(source=self._source))


def _text(cell: Any, formulas: set[tuple[int, int]]) -> str:
    """Notes where `formulas` are, so that the second reading can tell a lost result from an empty cell."""
    value = cell.value
    if value is None:
        position = getattr(cell, "row", 0), getattr(cell, "column", 0)
        return UNCALCULATED if cell.data_type == "n" and position in formulas else ""
    if cell.data_type == "f":
        formulas.add((cell.row, cell.column))
    # Excel shows 15 digits, so a sum that comes to 19.999999999999996 is 20 to whoever made it.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
