-- Counts derived from the hands, so that no hand is read twice for a player's statistics.
CREATE TABLE tallies (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    last_hand INTEGER NOT NULL,            -- the number of the last hand counted
    tally TEXT NOT NULL,                   -- JSON; see merlion/history/statistics.py
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
