-- So that an old sheet cannot bring a renamed character in again, with a second lot of starting chips.
CREATE TABLE former_name (
    character INTEGER NOT NULL REFERENCES character,
    name      TEXT NOT NULL,
    PRIMARY KEY (character, name)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER character_renamed AFTER UPDATE OF name ON character WHEN old.name <> new.name BEGIN
    INSERT OR IGNORE INTO former_name VALUES (old.id, old.name);
END;
