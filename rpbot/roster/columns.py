"""Which column holds what: by its heading or, where nothing else is possible, by its cells."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from rpbot.i18n import _
from rpbot.model.errors import UserError
from rpbot.roster.cells import (
    half_width,
    is_blank,
    is_plainly_handle,
    parse_chips,
    parse_role,
    reads_as,
    tidy,
)
from rpbot.roster.grids import HEADING_ROWS, Row

_NETWORK = "(x|엑스|트위터|twitter|마스토돈|mastodon|캐릭터)"


class Column(Enum):
    """Each value matches that column's headings, in lower case and without spaces."""

    NAME = "(캐릭터|캐)(이름|명)|캐릭터|이름|성명|character|(character)?name"
    HANDLE = (
        f"{_NETWORK}?(아이디|id|계정(아이디|id|명|주소|링크)?|핸들|프로필(주소|링크)|handle|account|username)"
        "|(트위터|twitter|마스토돈|mastodon)(주소|링크)?|@"
    )
    CHIPS = (
        "(시작|초기|보유|현재|기본)?(칩|소지금|잔액|잔고|잔)(수|개수)?|(starting|opening)?(chips?|balance)"
    )
    ALIASES = "별명|별칭|애칭|alias(es)?|nicknames?"
    ROLE = "역할|role"
    SPOKEN = "읽는법|발음|spoken|pronunciation"


@dataclass(frozen=True, slots=True)
class Layout:
    columns: Mapping[Column, int]
    headings: Row | None = None

    def ignored(self) -> dict[int, str]:
        cells = enumerate(map(tidy, self.headings.cells if self.headings else ()))
        return {index: heading for index, heading in cells if heading and index not in self.columns.values()}


def column_headed(heading: str) -> Column | None:
    """`이름(필수)`, `칩 *` and `아이디/ID` are headings too."""
    if len(heading) > 80:
        return None
    bare = re.sub(r"\(.*?\)|\[.*?\]|[\s*:_.#-]|@(?=.)", "", half_width(tidy(heading)).lower())
    named = {column for part in bare.split("/") for column in Column if re.fullmatch(column.value, part)}
    return named.pop() if len(named) == 1 else None


def columns_named(row: Row) -> set[Column]:
    return {column for cell in row.cells if cell and (column := column_headed(cell))}


def find_headings(rows: Sequence[Row]) -> Row | None:
    """The row that names the most columns, the name's among them: a title may be just `캐릭터`."""
    candidates = [(row, named) for row in rows[:HEADING_ROWS] if Column.NAME in (named := columns_named(row))]
    return max(candidates, key=lambda candidate: len(candidate[1]))[0] if candidates else None


def layout_from_headings(headings: Row, body: Sequence[Row], source: str) -> Layout:
    columns: dict[Column, int] = {}
    for index, heading in enumerate(headings.cells):
        if not heading or not (column := column_headed(heading)):
            continue
        if columns.setdefault(column, index) != index:
            problem = _(
                "{source}, row {row}: “{one}” and “{other}” head the same column. Rename one of them."
            )
            one, other = tidy(headings.cells[columns[column]]), tidy(heading)
            raise UserError(problem.format(source=source, row=headings.number, one=one, other=other))
    if Column.HANDLE not in columns:
        for row in body[:HEADING_ROWS]:
            for index, cell in enumerate(row.cells):
                if index not in columns.values() and is_plainly_handle(tidy(cell)):
                    problem = _(
                        "{source}, row {row}: “{cell}” is a handle, but no column is headed 아이디 or ID."
                    )
                    raise UserError(problem.format(source=source, row=row.number, cell=tidy(cell)[:70]))
    return Layout(columns, headings)


def layout_from_cells(rows: Sequence[Row]) -> Layout | None:
    """Names with handles, chips or both, and nothing that could be read another way."""
    filled: dict[int, list[str]] = {}
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell and not is_blank(text := tidy(cell)):
                filled.setdefault(index, []).append(text)
        if len(filled) > len(Column):
            return None
    columns = {_column_holding(cells): index for index, cells in filled.items()}
    if len(columns) < len(filled) or Column.NAME not in columns or len(columns) < 2:
        return None
    if Column.CHIPS in columns:
        counting = [str(number) for number in range(1, len(rows) + 1)]
        if columns[Column.CHIPS] < columns[Column.NAME] or filled[columns[Column.CHIPS]] == counting:
            return None  # They may be row numbers.
        if Column.HANDLE not in columns and not all(
            cell[-1] in "잔칩" for cell in filled[columns[Column.CHIPS]]
        ):
            return None  # Any list of words and figures looks like this.
    return Layout(columns)


def _column_holding(cells: Sequence[str]) -> Column:
    if all(map(is_plainly_handle, cells)):
        return Column.HANDLE
    if all(reads_as(parse_chips, cell) for cell in cells):
        return Column.CHIPS
    return Column.ROLE if all(reads_as(parse_role, cell) for cell in cells) else Column.NAME
