-- A table's own chips lie in the place 'own:GAME'. The house's account there issues them.

-- What each player has brought to a cash table and taken from it. It sums up their entries.
CREATE TABLE table_totals (
    game TEXT NOT NULL,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,                    -- kept here, since a guest may be deleted
    bought_in INTEGER NOT NULL,
    cashed_out INTEGER NOT NULL,
    corrected INTEGER NOT NULL,            -- the part of their difference that a host made
    last_transfer INTEGER NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;
CREATE INDEX table_totals_by_time ON table_totals (game, last_transfer);
CREATE INDEX table_totals_by_player ON table_totals (player);

INSERT INTO table_totals (game, player, name, bought_in, cashed_out, corrected, last_transfer)
SELECT SUBSTR(place, 6), owner, COALESCE(name, '(deleted guest)'),
    SUM(CASE WHEN amount > 0 THEN amount ELSE 0 END),
    SUM(CASE WHEN amount < 0 THEN -amount ELSE 0 END), 0, MAX(transfer)
FROM entries JOIN transfers ON transfers.id = transfer LEFT JOIN players ON players.id = owner
WHERE SUBSTR(place, 1, 5) = 'cash:' AND kind NOT IN ('hand', 'old_hand')
GROUP BY place, owner, name;

-- Who made each transfer of the kind 'correction'.
CREATE TABLE corrections (
    game TEXT NOT NULL,
    transfer INTEGER NOT NULL REFERENCES transfers,
    host TEXT NOT NULL,
    PRIMARY KEY (game, transfer)
) WITHOUT ROWID;

-- Home games that have closed, as JSON; see merlion/history/saved.py.
CREATE TABLE closed_games (
    id TEXT PRIMARY KEY,
    host INTEGER NOT NULL,
    closed_at REAL NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX closed_games_by_host ON closed_games (host, closed_at);
CREATE INDEX closed_games_by_time ON closed_games (closed_at);

-- A purchase may now be a rebuy, an addon, or the bounty in the price of an entry or a rebuy. An
-- award may be a bounty or a deal. `added` is what the house paid to meet a guarantee.
ALTER TABLE runs ADD COLUMN added INTEGER NOT NULL DEFAULT 0;
ALTER TABLE finishes ADD COLUMN rebuys INTEGER NOT NULL DEFAULT 0;
ALTER TABLE finishes ADD COLUMN spent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE finishes ADD COLUMN bounties INTEGER NOT NULL DEFAULT 0;
UPDATE finishes SET spent = entries *
    (SELECT entry FROM runs WHERE runs.game = finishes.game AND runs.run = finishes.run);
