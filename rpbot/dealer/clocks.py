"""When a table next needs the dealer, and what happens then."""

from rpbot.dealer import seating
from rpbot.dealer.cashier import DEALER
from rpbot.dealer.hand import LiveHand
from rpbot.dealer.names import listed
from rpbot.dealer.state import Clock, Pause, Stage
from rpbot.dealer.table import Table
from rpbot.model.messages import Coverage
from rpbot.store.outbox import Delivery

_LAST_MINUTE = 60


def read_through(table: Table, coverage: Coverage) -> float:
    """A table is played only as far as its group and its players' 1:1s have all been read."""
    return min(map(coverage.read_through, table.places()))


def awaits_delivery(table: Table) -> bool:
    """Whether what the next message means depends on a delivery whose outcome is not yet known."""
    state, progress = table.state, table.state.progress
    if state.pause:
        return False
    if progress is None:
        return state.stage is Stage.INVITING
    deciding = [progress.notice_line, *progress.card_lines.values()]
    if state.clock and table.delivery(progress.notice_line) is Delivery.FAILED:
        deciding.append(state.clock.prompt_line)  # It stands in for the notice.
    deciding += [question.line for question in progress.questions.values() if question.confirmation]
    # An attempt that lost its answer may have been seen, and answered, by the players.
    return progress.withheld is not None or any(table.delivery(line) is Delivery.PACKED for line in deciding)


def started_at(table: Table, clock: Clock) -> float | None:
    if (
        any(map(table.unsent, clock.card_lines))
        or (prompted_at := table.delivered_at(clock.prompt_line)) is None
    ):
        return None
    return max([prompted_at, *filter(None, map(table.delivered_at, clock.card_lines))])


def deadline(table: Table) -> float | None:
    """`None` while the clock stands still."""
    clock = table.state.clock
    if clock is None or (start := started_at(table, clock)) is None:
        return None
    if any(map(table.unsent, clock.question_lines.values())):
        return None
    asked_at = filter(None, map(table.delivered_at, clock.question_lines.values()))
    return max([start + clock.seconds, *(at + _LAST_MINUTE for at in asked_at)])


def due_at(table: Table) -> float | None:
    state = table.state
    if not table.is_open:
        return None
    if state.pause:
        return state.pause.until
    if state.stage in (Stage.ASKING, Stage.RESTING):
        return state.active_at + table.house.settings.table.idle_minutes * 60
    ends = deadline(table)
    return ends - _LAST_MINUTE if ends is not None and _warning_to_come(table) else ends


def pause(table: Table, by: str, reason: str, until: float | None) -> None:
    table.stop_clock()
    table.state.pause = Pause(by=by, reason=reason, until=until)
    if progress := table.state.progress:
        progress.questions, progress.last_move = {}, None


def resume(table: Table) -> None:
    table.state.pause, table.state.active_at = None, table.now
    if table.state.progress:
        table.state.progress.notice_line = table.say(table.word("resumed"))


def go_on(table: Table, hand: LiveHand | None = None) -> None:
    """Take the table as far as it can go with no further message and no time passing."""
    state = table.state
    if any(table.delivery(line) is Delivery.FAILED for line in _awaiting_answer(table)):
        pause(table, DEALER, table.word("pause_reason.undeliverable"), until=None)
    if state.pause or not table.is_open:
        return
    if state.progress is None:
        seating.go_on(table)
    if state.progress and (hand or state.clock is None):
        (hand or LiveHand(table)).go_on()


def run_until(table: Table, now: float, coverage: Coverage) -> None:
    """Let time pass. Every message sent up to `now` must have been handled."""
    table.now = now
    go_on(table)
    while (due := due_at(table)) is not None and due <= now:
        table.now = due
        go_on(table, _strike(table, coverage))


def _awaiting_answer(table: Table) -> list[int]:
    """The group's lines without which the running clock would cost someone their turn."""
    clock, progress = table.state.clock, table.state.progress
    if clock is None:
        return []
    questions = progress.questions.values() if progress else ()
    asked = (table.store.outbox.get(each.line) for each in questions if each.line and not each.corrects)
    # A player whose 1:1 is closed plays on, or closing it would stop any losing hand.
    return [clock.prompt_line, *(line.id for line in asked if line and line.place == table.group)]


def _warning_to_come(table: Table) -> bool:
    state, clock = table.state, table.state.clock
    wanted = table.house.settings.table.warnings and state.stage is Stage.PLAYING
    if not wanted or clock is None or clock.warning_line is not None or clock.seconds <= _LAST_MINUTE:
        return False
    # A question that left only a minute is itself the warning.
    return deadline(table) == (started_at(table, clock) or 0.0) + clock.seconds


def _strike(table: Table, coverage: Coverage) -> LiveHand | None:
    """Do what is due at `table.now`; return the hand if it moved."""
    state, clock = table.state, table.state.clock
    if state.pause:
        resume(table)
    elif clock is None:
        table.close()
    elif _warning_to_come(table):
        hand = LiveHand(table)
        waited_for = [hand.players[seat] for seat in hand.turn.seats] if hand.turn else hand.players
        clock.warning_line = table.say(table.word("warning", players=listed(waited_for)))
    elif (started_at(table, clock) or 0.0) < max(map(coverage.read_since, table.places())):
        table.stop_clock()  # Downtime never costs a turn: it is prompted again, with a fresh clock.
    elif state.progress:
        table.stop_clock()
        hand = LiveHand(table)
        hand.expire()
        return hand
    else:
        seating.stop_waiting(table)
    return None
