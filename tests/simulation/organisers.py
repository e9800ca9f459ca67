"""Organisers, who act from another process at any moment, even during one of the bot's calls."""

from contextlib import suppress

from rpbot.dealer.cashier import Cashier
from rpbot.dealer.organiser import Organiser
from rpbot.dealer.overview import open_tables
from rpbot.model.errors import UserError
from tests.simulation.network import Meaning, private_place

BY = ("총괄", "확인")  # Who, and why.


class Organisers:
    def __init__(self, network, store, settings, witness, characters, staff):
        """`characters` are the players' roster entries by account; `staff` is one of those accounts."""
        self._network, self._time, self._rng = network, network.time, network.time.rng
        self._store, self._witness = store, witness
        self._characters, self._staff = characters, staff
        self._cashier, self._organiser = Cashier(store), Organiser(store, settings)
        self._reversible = []

    def arrive(self):
        for character in self._characters.values():
            self._move(character, self._stack())
        self._time.repeat(self._rng.choice([15, 60, 200]), self._handle_chips)
        self._time.repeat(self._rng.choice([100, 400]), self._handle_table)
        self._time.repeat(120, self.resume_tables)
        self._time.repeat(60, self._stake_the_broke)

    def resume_tables(self):
        tables = open_tables(self._store)
        self._witness.privacy.check_overview(tables)
        for table in tables:
            if table.pause and (table.pause.until is None or self._time.chance(0.5)):
                self._organiser.resume(table.id, self._time.local())
                self._time.met["resume"] += 1

    def _stake_the_broke(self):
        for character in self._characters.values():
            if self._store.ledger.chips(character.id) < 6 and self._time.chance(0.8):
                self._move(character, self._stack())

    def _stack(self):
        return self._rng.choice([3, 7, 12, 20, 40, 100, 300])

    def _handle_chips(self):
        account = self._rng.choice(list(self._characters))
        character = self._characters[account]
        everything = self._store.ledger.chips(character.id)
        chips = self._rng.choice([self._stack(), self._stack(), -self._rng.randint(1, 10), -everything or 1])
        kind = self._time.pick({"desk": 5, "staff order": 2, "reversal": 1})
        with suppress(UserError):
            if kind == "desk":
                self._move(character, chips)
            elif kind == "staff order":
                text = f"[소지금 {'추가' if chips > 0 else '차감'}/{abs(chips)}/{character.name}]"
                meaning = Meaning(talk=True, grant=(account, chips))
                self._network.post(self._staff, private_place(self._staff), text, meaning)
            else:
                transfer, who, moved = self._rng.choice(self._reversible[-10:])
                self._cashier.reverse(transfer, *BY, self._time.local())
                self._witness.books.expect(who, -moved)
                self._time.met["reversal"] += 1

    def _move(self, character, chips):
        move = self._cashier.grant if chips > 0 else self._cashier.take
        move([character], abs(chips), *BY, self._time.local())
        self._witness.books.expect(character.id, chips)
        self._time.met["grant" if chips > 0 else "take"] += 1
        (transfer,) = self._store.db.execute("SELECT max(id) FROM transfer").fetchone()
        self._reversible.append((transfer, character.id, chips))

    def _handle_table(self):
        tables = self._store.tables.open()
        kind = self._time.pick({"pause": 2, "hold": 2, "void": 3, "close": 1})
        if not tables:
            return
        table = self._rng.choice(tables).id
        self._witness.catch_up()
        with suppress(UserError):
            getattr(self._organiser, kind)(table, *(() if kind == "close" else BY), self._time.local())
            self._time.met[kind] += 1
        if kind in ("pause", "hold") and self._time.chance(0.5):
            self._time.after(self._rng.uniform(0, 20), self._resume, table)

    def _resume(self, table):
        with suppress(UserError):
            self._organiser.resume(table, self._time.local())
