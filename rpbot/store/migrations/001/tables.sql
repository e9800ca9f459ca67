CREATE TABLE card_table (
    id       INTEGER PRIMARY KEY,
    platform TEXT NOT NULL,
    place    TEXT NOT NULL,                 -- The group's id.
    is_open  INTEGER NOT NULL,
    due_at   REAL,                          -- Its next warning, deadline or closing.
    state    TEXT NOT NULL                  -- The dealer's JSON.
) STRICT;

CREATE UNIQUE INDEX one_table_per_group ON card_table (platform, place) WHERE is_open;
CREATE INDEX card_table_by_deadline ON card_table (platform, due_at) WHERE is_open;

-- Whose 1:1 conversations an open table listens to. A 1:1 can carry only one hand at a time.
CREATE TABLE listening (
    character  INTEGER PRIMARY KEY REFERENCES character,
    card_table INTEGER NOT NULL REFERENCES card_table
) STRICT;

CREATE INDEX listening_by_table ON listening (card_table);

CREATE TABLE group_member (
    platform TEXT NOT NULL,
    place    TEXT NOT NULL,
    account  TEXT NOT NULL,
    PRIMARY KEY (platform, place, account)
) STRICT, WITHOUT ROWID;

CREATE INDEX group_member_by_account ON group_member (platform, account);

CREATE TABLE recruitment (
    character INTEGER PRIMARY KEY REFERENCES character,  -- Only the latest post counts.
    posted_at REAL NOT NULL,
    game      TEXT,
    minimum   INTEGER,
    options   TEXT NOT NULL,
    used      INTEGER NOT NULL
) STRICT;

CREATE TABLE hand (
    id          INTEGER PRIMARY KEY,
    card_table  INTEGER NOT NULL REFERENCES card_table,
    game        TEXT NOT NULL,
    minimum     INTEGER NOT NULL,
    options     TEXT NOT NULL,              -- JSON list.
    players     TEXT NOT NULL,              -- JSON list of characters, by seat.
    mpc         INTEGER REFERENCES character,
    rules       TEXT NOT NULL,              -- JSON: the game's settings when the hand began.
    secret      BLOB NOT NULL,
    started_at  REAL NOT NULL,
    status      TEXT NOT NULL DEFAULT 'live' CHECK (status IN ('live', 'finished', 'void')),
    ended_at    REAL,
    voided_by   TEXT,
    void_reason TEXT
) STRICT;

CREATE UNIQUE INDEX one_live_hand_per_table ON hand (card_table) WHERE status = 'live';
CREATE INDEX hand_by_time ON hand (started_at);

CREATE TABLE hand_player (
    character INTEGER NOT NULL REFERENCES character,
    hand      INTEGER NOT NULL REFERENCES hand,
    PRIMARY KEY (character, hand)
) STRICT, WITHOUT ROWID;

CREATE TABLE hand_entry (
    hand    INTEGER NOT NULL REFERENCES hand,
    number  INTEGER NOT NULL,               -- From 1.
    at      REAL NOT NULL,
    entry   TEXT NOT NULL,                  -- JSON.
    message INTEGER REFERENCES inbox,
    PRIMARY KEY (hand, number)
) STRICT, WITHOUT ROWID;
