-- The runs in play, as JSON; see merlion/history/saved.py. A run's rows go when its result comes.
CREATE TABLE progress (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    part TEXT NOT NULL,                    -- run, player or table
    name TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (game, run, part, name)
);

-- Home games, and those that an operator has created.
CREATE TABLE made_games (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL
);

ALTER TABLE players ADD COLUMN is_admin INTEGER NOT NULL DEFAULT 0;
-- An operator has set the password, which works once.
ALTER TABLE players ADD COLUMN is_reset INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN reset_at REAL;
ALTER TABLE tokens RENAME COLUMN created_at TO used_at;

CREATE TABLE sanctions (
    kind TEXT NOT NULL,                    -- ban or mute
    target TEXT NOT NULL,                  -- a player's id, or an address
    until REAL,                            -- NULL for good
    PRIMARY KEY (kind, target)
) WITHOUT ROWID;

CREATE TABLE acts (
    number INTEGER PRIMARY KEY,
    made_at REAL NOT NULL,
    operator TEXT NOT NULL,
    act TEXT NOT NULL
);

-- Without it, deleting one old hand would read every row.
CREATE INDEX hand_players_by_hand ON hand_players (hand);
