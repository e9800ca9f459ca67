CREATE TABLE note (
    scope TEXT NOT NULL,
    key   TEXT NOT NULL,
    value TEXT NOT NULL,                    -- JSON.
    PRIMARY KEY (scope, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE alert (
    id         INTEGER PRIMARY KEY,
    at         REAL NOT NULL,
    kind       TEXT NOT NULL,
    detail     TEXT NOT NULL,
    card_table INTEGER REFERENCES card_table,
    cleared    INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX alert_standing ON alert (kind) WHERE NOT cleared;
