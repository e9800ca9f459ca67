CREATE TABLE character (
    id        INTEGER PRIMARY KEY,
    name      TEXT NOT NULL,                -- Not unique: identity is the account.
    handle    TEXT COLLATE NOCASE,
    role      TEXT NOT NULL CHECK (role IN ('player', 'staff', 'mpc', 'organiser')),
    aliases   TEXT NOT NULL,                -- JSON list.
    spoken    TEXT NOT NULL,                -- How a Latin name sounds, for particles.
    opted_out INTEGER NOT NULL DEFAULT 0,
    removed   INTEGER NOT NULL DEFAULT 0    -- The row stays for the hands and transfers that name it.
) STRICT;

CREATE UNIQUE INDEX one_character_per_handle ON character (handle) WHERE NOT removed;
CREATE INDEX character_by_role ON character (role);

CREATE TABLE account (
    platform  TEXT NOT NULL,
    id        TEXT NOT NULL,
    character INTEGER NOT NULL REFERENCES character,
    PRIMARY KEY (platform, id),
    UNIQUE (character, platform)
) STRICT, WITHOUT ROWID;
