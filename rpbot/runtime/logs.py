"""The bot's log. It never holds a message's text, a card or a secret."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue

from rpbot.i18n import _

FILE_BYTES = 2 * 2**20
OLD_FILES = 5


def log_fault(log: logging.Logger, error: BaseException) -> None:
    """Where a bug struck, and not its message, which may quote what was being handled."""
    frames = traceback.extract_tb(error.__traceback__)
    where = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    problem = _("Unexpected {error} at {where}. The bot carries on; please report this line.")
    log.error(problem.format(error=type(error).__name__, where=where))


class _Console(logging.Handler):
    def __init__(self, show: Callable[[str], None]) -> None:
        super().__init__()
        self._show = show

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._show(self.format(record))
        except OSError:
            self.handleError(record)


@contextmanager
def logging_to(folder: Path, show: Callable[[str], None]) -> Iterator[None]:
    """Only rpbot's own records are kept: libraries log tokens and message bodies."""
    folder.mkdir(mode=0o700, exist_ok=True)
    file = RotatingFileHandler(folder / "rpbot.log", "a", FILE_BYTES, OLD_FILES, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    console = _Console(show)
    console.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    # A console can block, as Windows' does while text is selected, and play must not wait for it.
    waiting: SimpleQueue[logging.LogRecord] = SimpleQueue()
    printer = QueueListener(waiting, console)
    printer.start()
    ours = logging.getLogger("rpbot")
    # With no handler at the root, Python would print the libraries' warnings by itself.
    attached = [(ours, file), (ours, QueueHandler(waiting)), (logging.getLogger(), logging.NullHandler())]
    level, raises = ours.level, logging.raiseExceptions
    ours.setLevel(logging.INFO)
    logging.raiseExceptions = False  # A full disk is an alert, not a traceback for every line.
    for logger, handler in attached:
        logger.addHandler(handler)
    try:
        yield
    finally:
        for logger, handler in attached:
            logger.removeHandler(handler)
        printer.stop()
        ours.setLevel(level)
        logging.raiseExceptions = raises
        try:
            file.close()
        except OSError:
            show(_("The end of the log could not be written."))
