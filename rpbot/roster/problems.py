"""A sheet's faults, told together so that one round of mending is enough."""

from collections.abc import Iterator
from contextlib import contextmanager

from rpbot.i18n import _
from rpbot.model.errors import UserError

_SHOWN = 10


class Problems:
    def __init__(self, source: str) -> None:
        self._source = source
        self._found: list[tuple[int, str]] = []

    @contextmanager
    def in_row(self, row: int) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._found.append((row, str(error)))

    def raise_any(self) -> None:
        if not self._found:
            return
        lines = [_("{source} was not imported; nothing was changed.").format(source=self._source)]
        for row, problem in sorted(self._found)[:_SHOWN]:
            lines.append(_("Row {row}: {problem}").format(row=row, problem=problem))
        if len(self._found) > _SHOWN:
            lines.append(_("Further rows with problems: {count:,}.").format(count=len(self._found) - _SHOWN))
        raise UserError("\n".join(lines))
