"""Paste-in dealing: the operator carries messages between the players and the same dealer and ledger.

The operator types a message some time after it was sent, so a table's time stands still just before its
deadline until they confirm, with `read_up_to`, that nothing more arrived in time.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rpbot.config import Settings
from rpbot.dealer import Chance, Dealer, admission, clocks
from rpbot.dealer.house import House
from rpbot.dealer.state import Stage
from rpbot.dealer.table import Table
from rpbot.games import GAMES
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.alerts import AlertKind
from rpbot.model.errors import UserError
from rpbot.model.messages import Channel, Coverage, Message, Place
from rpbot.model.platform import Batch, Venue
from rpbot.model.verdicts import Verdict
from rpbot.store import Store
from rpbot.store.outbox import Kind, Line
from rpbot.store.roster import Character, Role
from rpbot.store.tables import TableRow

PASTE = "paste"
VENUE = Venue(PASTE, adds_members=True, checks_presence=False)


@dataclass(frozen=True, slots=True)
class Opening:
    game: str
    minimum: int
    players: Sequence[Character]  # In order of play. The first is the host.
    options: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Reply:
    """A task for the operator: send `text` to the group or to `to`, or add `invited` to the group."""

    lines: tuple[int, ...]
    text: str = field(default="", repr=False)
    to: Character | None = None
    invited: Character | None = None


class Paste:
    """Each call is one transaction. A `key` is new for each form, so one submitted twice acts once."""

    def __init__(self, store: Store, settings: Settings, chance: Chance | None = None) -> None:
        self._store = store
        self._house = House(store, settings, VENUE, chance or Chance())
        self._dealer = Dealer(store, settings, VENUE, self._house.chance)

    def open(self, opening: Opening, key: str, now: float) -> int:
        """Return the table's number. Nothing is opened if the dealer would refuse it."""
        self._check(opening)
        with self._store.transaction():
            if opened := self._store.tables.in_group(PASTE, key):
                return opened.id
            self._store.tables.set_members(PASTE, key, [str(who.id) for who in opening.players])
            self._bind(key)
            table = Table.open(self._house, Place(Channel.GROUP, key), opening.players[0], now)
            state = table.state
            state.game, state.minimum, state.options = opening.game, opening.minimum, set(opening.options)
            state.order, state.salt, state.stage = [who.id for who in opening.players], key, Stage.SEATING
            if refusal := admission.refusal(table, list(opening.players)):
                raise UserError(refusal)
            table.save(due_at=0.0)
            self._advance(now)
        return table.id

    def row(self, table: int) -> TableRow:
        """That table or, if it has closed, the one now open in its group."""
        row = self._store.tables.get(table) if 0 < table < 2**63 else None
        if row is None or row.platform != PASTE:
            raise UserError(_("There is no paste-in table {table}.").format(table=table))
        return self._store.tables.in_group(PASTE, row.group) or row

    def players(self, table: int) -> list[Character]:
        """Whose words can be entered."""
        members = self._store.tables.members(PASTE, self.row(table).group)
        return [who for who in map(self._character, sorted(members, key=int)) if who.plays]

    def say(
        self, table: int, speaker: int, text: str, key: str, now: float, *, private: bool
    ) -> Verdict | None:
        """Enter what a player said, and return what the dealer made of it."""
        if not text.strip() or len(text) > limits.MESSAGE_CHARACTERS:
            problem = _("Enter what the player said, in at most {limit:,} characters.")
            raise UserError(problem.format(limit=limits.MESSAGE_CHARACTERS))
        with self._store.transaction():
            self._advance(now)
            found = Table(self._house, self.row(table), now)
            place = Place(Channel.PRIVATE, str(speaker)) if private else found.group
            self._check_heard(found, speaker, place)
            self._bind(found.group.id)
            self._dealer.receive(Batch(now, (Message(key, place, str(speaker), text, _time_at(found)),)))
            entered = [each.id for each in self._store.inbox.waiting(PASTE) if each.message_id == key]
            self._advance(now)
            reading = self._store.inbox.get(entered[0]).reading if entered else None
        return Verdict(reading) if reading else None

    def replies(self, table: int) -> list[Reply]:
        """What waits to be passed on, private cards included: each conversation's lines as one message."""
        conversations: dict[Place | int, list[Line]] = {}
        for line in self._unsent(self.row(table)):
            conversations.setdefault(line.id if line.kind is Kind.INVITE else line.place, []).append(line)
        return [self._reply(lines) for lines in conversations.values()]

    def mark_sent(self, table: int, lines: Collection[int], now: float) -> None:
        """Only the lines that the operator saw. A prompt among them starts its clock."""
        with self._store.transaction():
            row = self.row(table)
            at = _time_at(Table(self._house, row, now))
            for line in self._unsent(row):
                if line.id in lines:
                    self._dealer.delivered(line, at)
            self._advance(now)

    def read_up_to(self, table: int, now: float) -> None:
        """The operator has entered all that was sent in time, so a turn past its deadline can expire."""
        with self._store.transaction():
            self._advance(now, read=self.row(table).id)

    def tick(self, now: float) -> None:
        """Warnings, the ends of pauses, idle tables, and whatever an organiser has done elsewhere."""
        due = self._store.tables.next_due(PASTE)
        if due is not None and due <= now:
            with self._store.transaction():
                self._advance(now)

    def tables(self) -> list[int]:
        """Those that are open, or have closed with something still to pass on."""
        tables = {row.id for row in self._store.tables.open() if row.platform == PASTE}
        waiting = {line.table for line in self._store.outbox.unsent(PASTE) if line.table}
        return sorted(tables | {self.row(table).id for table in waiting})

    def _advance(self, now: float, read: int | None = None) -> None:
        rows = [row for row in self._store.tables.open() if row.platform == PASTE and row.id != read]
        tables = [Table(self._house, row, now) for row in rows]
        self._dealer.advance(
            Coverage(now, through_by_place={table.group: _time_at(table) for table in tables})
        )

    def _check(self, opening: Opening) -> None:
        rules = self._house.settings.games.get(opening.game)
        if rules is None or not GAMES[opening.game].options.issuperset(opening.options):
            raise UserError(_("Choose a game."))
        if opening.minimum not in rules.minimums:
            problem = _("This game's minimum must be one of {minimums}.")
            raise UserError(problem.format(minimums=", ".join(map(str, rules.minimums))))
        count = len(opening.players)
        if len(set(opening.players)) < count or not rules.min_players <= count <= rules.max_players:
            problem = _("This game seats {least} to {most} players, each named once.")
            raise UserError(problem.format(least=rules.min_players, most=rules.max_players))
        mpcs = self._store.roster.with_role(Role.MPC)
        if GAMES[opening.game].needs_mpc and all(mpc.opted_out for mpc in mpcs):
            raise UserError(AlertKind.NO_MPC.advice)

    def _check_heard(self, table: Table, speaker: int, place: Place) -> None:
        if not table.is_open:
            raise UserError(_("There is no open table {table}.").format(table=table.id))
        if speaker not in [who.id for who in self.players(table.id)]:
            raise UserError(_("Choose who said it."))
        # The dealer would judge it to have been said before the player saw their cards.
        owed = place.channel is Channel.PRIVATE and any(
            line.place == place and line.kind is Kind.SAY for line in self._unsent(self.row(table.id))
        )
        if owed or clocks.awaits_delivery(table):
            raise UserError(_("First pass on the dealer's replies, and mark them as sent."))

    def _bind(self, group: str) -> None:
        """Here a character's account is their number. Moving to a new account undoes every binding."""
        mpcs = [str(mpc.id) for mpc in self._store.roster.with_role(Role.MPC)]
        for account in [*self._store.tables.members(PASTE, group), *mpcs]:
            self._store.roster.bind(PASTE, account, int(account))

    def _unsent(self, row: TableRow) -> list[Line]:
        members = self._store.tables.members(PASTE, row.group)

        def belongs(line: Line) -> bool:
            if line.place.channel is Channel.GROUP:
                return line.place.id == row.group
            return self.row(line.table).group == row.group if line.table else line.place.id in members

        return list(filter(belongs, self._store.outbox.unsent(PASTE)))

    def _reply(self, lines: list[Line]) -> Reply:
        first, numbers = lines[0], tuple(line.id for line in lines)
        if first.kind is Kind.INVITE:
            return Reply(numbers, invited=self._character(first.text))
        to = self._character(first.place.id) if first.place.channel is Channel.PRIVATE else None
        return Reply(numbers, "\n".join(line.text for line in lines), to)

    def _character(self, account: str) -> Character:
        return self._store.roster.get(int(account))


def _time_at(table: Table) -> float:
    deadline = clocks.deadline(table)
    return table.now if deadline is None else min(table.now, math.nextafter(deadline, -math.inf))
