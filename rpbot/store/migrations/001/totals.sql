-- Kept by triggers from the ledger, so that no report has to add the ledger up.

-- Every zone's midnight falls on a quarter of an hour.
CREATE TABLE quarter_hour (
    number         INTEGER PRIMARY KEY,     -- Unix seconds / 900.
    first_transfer INTEGER NOT NULL,
    last_transfer  INTEGER NOT NULL
) STRICT;

CREATE TABLE hand_span (
    hand           INTEGER PRIMARY KEY,
    first_transfer INTEGER NOT NULL,
    last_transfer  INTEGER NOT NULL
) STRICT;

-- All that the organisers had given to and taken from a purse, as of each time that they did either.
CREATE TABLE granted (
    purse    TEXT NOT NULL,
    transfer INTEGER NOT NULL,
    given    INTEGER NOT NULL,
    taken    INTEGER NOT NULL,
    PRIMARY KEY (purse, transfer)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER transfer_extends_spans AFTER INSERT ON transfer BEGIN
    INSERT INTO quarter_hour VALUES (CAST(new.at / 900 AS INTEGER), new.id, new.id)
    ON CONFLICT DO UPDATE SET last_transfer = new.id;
    INSERT INTO hand_span SELECT new.hand, new.id, new.id WHERE new.hand IS NOT NULL
    ON CONFLICT DO UPDATE SET last_transfer = new.id;
END;

CREATE TRIGGER transfer_adds_to_granted AFTER INSERT ON transfer
WHEN 'grants' IN (new.source, new.target) BEGIN
    INSERT INTO granted
    SELECT iif(new.source = 'grants', new.target, new.source), new.id,
           coalesce(max(given), 0) + iif(new.source = 'grants', new.chips, 0),
           coalesce(max(taken), 0) + iif(new.target = 'grants', new.chips, 0)
    FROM (
        SELECT given, taken FROM granted WHERE purse = iif(new.source = 'grants', new.target, new.source)
        ORDER BY transfer DESC LIMIT 1
    );
END;
