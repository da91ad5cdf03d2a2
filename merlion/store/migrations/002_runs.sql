-- Until its run ends, an entry fee lies in its player's purse 'entry:GAME:RUN'. The highest run
-- of each game is in serials, as 'run:GAME', since it must outlive the results.

CREATE TABLE runs (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    kind TEXT NOT NULL,                    -- tournament or fastfold
    state TEXT NOT NULL,                   -- finished or cancelled
    started_at REAL NOT NULL,
    finished_at REAL NOT NULL,
    kept_until REAL NOT NULL,
    entry INTEGER NOT NULL,
    players INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    places_paid INTEGER NOT NULL,
    winning_stack INTEGER NOT NULL,
    level INTEGER NOT NULL,
    small_blind INTEGER NOT NULL,
    big_blind INTEGER NOT NULL,
    ante INTEGER NOT NULL,
    transfer INTEGER NOT NULL REFERENCES transfers,  -- the prizes, or the refunds
    PRIMARY KEY (game, run)
) WITHOUT ROWID;

CREATE INDEX runs_by_expiry ON runs (kept_until);

CREATE TABLE finishes (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    position INTEGER NOT NULL,             -- in the standings, from 0; unlike a place, never shared
    place INTEGER,                         -- NULL with too few hands in a league
    name TEXT NOT NULL,
    player INTEGER,                        -- NULL for an NPC
    npc INTEGER NOT NULL,
    stack INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    prize INTEGER NOT NULL,
    score INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    PRIMARY KEY (game, run, position),
    FOREIGN KEY (game, run) REFERENCES runs ON DELETE CASCADE
) WITHOUT ROWID;

CREATE INDEX finishes_by_player ON finishes (player, game, run) WHERE player IS NOT NULL;
