CREATE TABLE inbox (
    id              INTEGER PRIMARY KEY,
    platform        TEXT NOT NULL,
    message_id      TEXT NOT NULL,
    channel         TEXT NOT NULL,
    place           TEXT NOT NULL,
    character       INTEGER NOT NULL REFERENCES character,
    text            TEXT,                   -- Gone once handled, unless an audit needs it.
    sent_at         REAL NOT NULL,
    mentions_dealer INTEGER NOT NULL,
    unreadable      TEXT,
    state           TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'handled', 'set_aside')),
    card_table      INTEGER REFERENCES card_table,
    hand            INTEGER REFERENCES hand,
    reading         TEXT,                   -- What the dealer made of it.
    private         INTEGER NOT NULL,       -- In a 1:1, or an answer that belongs in one.
    UNIQUE (platform, message_id)
) STRICT;

CREATE INDEX inbox_waiting ON inbox (platform, sent_at, id) WHERE state = 'waiting';
CREATE INDEX inbox_by_character ON inbox (character, platform, channel, place, sent_at);
CREATE INDEX inbox_by_table ON inbox (card_table, id) WHERE card_table IS NOT NULL;
CREATE INDEX inbox_by_hand ON inbox (hand) WHERE hand IS NOT NULL;

CREATE TABLE outbox (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,  -- Tables wait on ids, so a dropped row's is never reused.
    platform     TEXT NOT NULL,
    channel      TEXT NOT NULL,
    place        TEXT NOT NULL,
    kind         TEXT NOT NULL CHECK (kind IN ('say', 'aside', 'invite')),
    text         TEXT NOT NULL,             -- For an invitation, the account id.
    queued_at    REAL NOT NULL,
    card_table   INTEGER REFERENCES card_table,
    hand         INTEGER REFERENCES hand,
    character    INTEGER REFERENCES character,       -- Whom an aside or a private line is for.
    state        TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'packed', 'delivered', 'failed')),
    delivered_at REAL
) STRICT;

CREATE INDEX outbox_unsent ON outbox (platform, id) WHERE state IN ('queued', 'packed');
CREATE INDEX outbox_asides ON outbox (character, queued_at) WHERE kind = 'aside';
CREATE INDEX outbox_by_table ON outbox (card_table, id) WHERE card_table IS NOT NULL;
CREATE INDEX outbox_by_hand ON outbox (hand) WHERE hand IS NOT NULL;
