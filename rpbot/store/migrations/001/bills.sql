CREATE TABLE billed (
    day  INTEGER NOT NULL,                  -- UTC days since the epoch.
    item TEXT NOT NULL,                     -- A name from the price list.
    id   TEXT NOT NULL,
    PRIMARY KEY (day, item, id)
) STRICT, WITHOUT ROWID;
