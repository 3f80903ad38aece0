-- Rows name their table by number, so that publishing a draft changes one row.
CREATE TABLE IF NOT EXISTS tables (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    seq INTEGER NOT NULL,
    mark TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS entries (
    number INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    command TEXT NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (number, seq)
);
CREATE INDEX IF NOT EXISTS commands ON entries (number, command);
CREATE TABLE IF NOT EXISTS records (
    number INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (number, id)
);
CREATE TABLE IF NOT EXISTS tallies (
    number INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (number, key)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS shelves (
    number INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    shelf TEXT NOT NULL,
    key TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (number, shelf, key)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS server (key TEXT PRIMARY KEY, value NOT NULL);
