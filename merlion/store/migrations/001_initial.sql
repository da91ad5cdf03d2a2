CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since the ledger outlives an account
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,         -- the name with case folded away
    password_hash TEXT,                    -- Argon2; NULL for a guest
    created_at REAL NOT NULL,
    signed_in_at REAL NOT NULL,
    refilled_at REAL
);

CREATE TABLE tokens (
    digest BLOB PRIMARY KEY,               -- SHA-256 of the token
    player INTEGER NOT NULL REFERENCES players,
    created_at REAL NOT NULL
) WITHOUT ROWID;

CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    made_at REAL NOT NULL
);

-- A purse is an owner (a player, or 0 for the house) and a place ('' for the bankroll, or
-- 'cash:GAME' for a stack). The entries of one transfer sum to zero.
CREATE TABLE entries (
    transfer INTEGER NOT NULL REFERENCES transfers,
    owner INTEGER NOT NULL,
    place TEXT NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (transfer, owner, place)
) WITHOUT ROWID;

-- The sum of each purse's entries.
CREATE TABLE balances (
    owner INTEGER NOT NULL,
    place TEXT NOT NULL,
    chips INTEGER NOT NULL CHECK (chips >= 0 OR owner = 0),
    PRIMARY KEY (owner, place)
) WITHOUT ROWID;

CREATE TABLE hands (
    number INTEGER PRIMARY KEY,            -- in order of finishing
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    transfer INTEGER REFERENCES transfers, -- NULL where no bankroll chips were at stake
    record TEXT NOT NULL                   -- JSON; see merlion/history/record.py
);

CREATE TABLE hand_players (
    player INTEGER NOT NULL,
    hand INTEGER NOT NULL REFERENCES hands,
    PRIMARY KEY (player, hand)
) WITHOUT ROWID;

-- The highest hand id and turn that any process has reserved.
CREATE TABLE serials (
    name TEXT PRIMARY KEY,
    reserved INTEGER NOT NULL
) WITHOUT ROWID;
