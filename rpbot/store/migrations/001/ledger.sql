CREATE TABLE purse (
    id      TEXT PRIMARY KEY,               -- character:N, pot:N, house or grants.
    balance INTEGER NOT NULL,
    CONSTRAINT overdrawn CHECK (balance >= 0 OR id IN ('house', 'grants'))
) STRICT, WITHOUT ROWID;

CREATE TABLE transfer (
    id           INTEGER PRIMARY KEY,
    at           REAL NOT NULL,
    source       TEXT NOT NULL,
    target       TEXT NOT NULL CHECK (target <> source),
    chips        INTEGER NOT NULL CHECK (chips > 0),
    source_after INTEGER NOT NULL,          -- Running balances, so that history needs no re-adding.
    target_after INTEGER NOT NULL,
    reason       TEXT NOT NULL,
    hand         INTEGER REFERENCES hand,
    entry        INTEGER,                   -- The hand's log entry; none for a void.
    message      INTEGER REFERENCES inbox,
    organiser    TEXT,
    note         TEXT,
    reverses     INTEGER REFERENCES transfer,
    once         TEXT,                      -- A caller's key for what must not be paid twice.
    CHECK (hand IS NOT NULL OR organiser IS NOT NULL)
) STRICT;

CREATE INDEX transfer_by_source ON transfer (source, id);
CREATE INDEX transfer_by_target ON transfer (target, id);
CREATE INDEX transfer_by_hand ON transfer (hand) WHERE hand IS NOT NULL;
CREATE UNIQUE INDEX transfer_reversed_once ON transfer (reverses) WHERE reverses IS NOT NULL;
CREATE UNIQUE INDEX transfer_paid_once ON transfer (once) WHERE once IS NOT NULL;

CREATE TRIGGER transfer_moves_chips AFTER INSERT ON transfer BEGIN
    INSERT OR IGNORE INTO purse VALUES (new.source, 0), (new.target, 0);
    UPDATE purse SET balance = balance - new.chips WHERE id = new.source;
    UPDATE purse SET balance = balance + new.chips WHERE id = new.target;
    SELECT raise(ABORT, 'a transfer''s running balances are wrong')
    WHERE new.source_after <> (SELECT balance FROM purse WHERE id = new.source)
       OR new.target_after <> (SELECT balance FROM purse WHERE id = new.target);
END;

CREATE TRIGGER transfer_never_changes BEFORE UPDATE ON transfer BEGIN
    SELECT raise(ABORT, 'the ledger is append-only');
END;

CREATE TRIGGER transfer_never_goes BEFORE DELETE ON transfer BEGIN
    SELECT raise(ABORT, 'the ledger is append-only');
END;
