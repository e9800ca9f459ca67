-- A conversation's packed lines, on their way out.
CREATE TABLE parcel (
    platform TEXT NOT NULL,
    channel  TEXT NOT NULL,
    place    TEXT NOT NULL,
    pieces   TEXT NOT NULL,                 -- JSON list of the texts still to send, one message each.
    payload  TEXT,                          -- What every attempt at the first piece sends.
    PRIMARY KEY (platform, channel, place)
) STRICT, WITHOUT ROWID;

-- Whoever settles the lines, a restore included, leaves nothing behind to be sent again.
CREATE TRIGGER parcel_ends_with_its_lines AFTER UPDATE OF state ON outbox
WHEN old.state = 'packed' AND new.state <> 'packed' BEGIN
    DELETE FROM parcel WHERE platform = old.platform AND channel = old.channel AND place = old.place;
END;
