"""Whether the database is whole and its chips add up."""

import sqlite3

_PURSES_DISAGREE = """
    SELECT 1 FROM (
        SELECT id AS purse, -balance AS chips FROM purse
        UNION ALL SELECT target, sum(chips) FROM transfer GROUP BY target
        UNION ALL SELECT source, -sum(chips) FROM transfer GROUP BY source
    ) GROUP BY purse HAVING sum(chips) <> 0 LIMIT 1
"""


def is_sound(db: sqlite3.Connection) -> bool:
    """Reads the whole file."""
    return (
        db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        and not db.execute("PRAGMA foreign_key_check").fetchall()
        and not db.execute(_PURSES_DISAGREE).fetchall()
    )
