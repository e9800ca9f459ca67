"""The computer that the bot runs on: it dies, its disk fills up and its clock jumps."""

import math
import sqlite3

_CALL_SLOWNESS = 8  # A call is as likely to be cut short as this many writes.


class Crash(BaseException):
    """The process is gone."""


class Machine:
    """Stands in for the bot's database connection, so that it can die before any write."""

    def __init__(self, time, db):
        self._time, self._db = time, db
        self.dead = False
        self.fuse = math.inf  # Writes left before the next crash.
        self.full_until = 0.0

    @property
    def in_transaction(self):
        return self._db.in_transaction

    def execute(self, statement, parameters=()):
        if not statement.startswith("SELECT"):
            self._before_write(statement)
        return self._db.execute(statement, parameters)

    def executemany(self, statement, rows):
        for row in rows:
            self.execute(statement, row)

    def may_crash(self, where, slowness=_CALL_SLOWNESS):
        self.fuse -= slowness
        if self.fuse <= 0 and not self.dead and not self._time.calm:
            self.dead = True
            self._time.met.update(["crash", f"crash {where}"])
        if self.dead:  # From here on, not even a `finally` gets anything done.
            raise Crash

    def reboot(self):
        self._db.rollback()
        self.dead = False

    def fill_disk(self):
        self.full_until = self._time.now + self._time.rng.uniform(1, 90)

    def jump_clock(self):
        self._time.met["clock jump"] += 1
        self._time.skew = self._time.rng.choice([0, 0, 5, 400, 3600]) * self._time.rng.choice([-1, 1])

    def _before_write(self, statement):
        self.may_crash("inside a transaction" if self._db.in_transaction else "between transactions", 1)
        full = self._time.now < self.full_until and not statement.startswith(("ROLLBACK", "RELEASE"))
        if full and self._time.chance(0.2):
            self._time.met["full disk"] += 1
            raise sqlite3.OperationalError("database or disk is full")
