-- SQLite's schema 7.
CREATE TABLE table_totals (
    game TEXT NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    bought_in BIGINT NOT NULL,
    cashed_out BIGINT NOT NULL,
    corrected BIGINT NOT NULL,
    last_transfer BIGINT NOT NULL,
    PRIMARY KEY (game, player)
);
CREATE INDEX table_totals_by_time ON table_totals (game, last_transfer);
CREATE INDEX table_totals_by_player ON table_totals (player);

INSERT INTO table_totals (game, player, name, bought_in, cashed_out, corrected, last_transfer)
SELECT SUBSTR(place, 6), owner, COALESCE(name, '(deleted guest)'),
    SUM(CASE WHEN amount > 0 THEN amount ELSE 0 END),
    SUM(CASE WHEN amount < 0 THEN -amount ELSE 0 END), 0, MAX(transfer)
FROM entries JOIN transfers ON transfers.id = transfer LEFT JOIN players ON players.id = owner
WHERE SUBSTR(place, 1, 5) = 'cash:' AND kind NOT IN ('hand', 'old_hand')
GROUP BY place, owner, name;

CREATE TABLE corrections (
    game TEXT NOT NULL,
    transfer BIGINT NOT NULL REFERENCES transfers,
    host TEXT NOT NULL,
    PRIMARY KEY (game, transfer)
);

CREATE TABLE closed_games (
    id TEXT PRIMARY KEY,
    host BIGINT NOT NULL,
    closed_at DOUBLE PRECISION NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX closed_games_by_host ON closed_games (host, closed_at);
CREATE INDEX closed_games_by_time ON closed_games (closed_at);

ALTER TABLE runs ADD COLUMN added BIGINT NOT NULL DEFAULT 0;
ALTER TABLE finishes ADD COLUMN rebuys BIGINT NOT NULL DEFAULT 0;
ALTER TABLE finishes ADD COLUMN spent BIGINT NOT NULL DEFAULT 0;
ALTER TABLE finishes ADD COLUMN bounties BIGINT NOT NULL DEFAULT 0;
UPDATE finishes SET spent = entries *
    (SELECT entry FROM runs WHERE runs.game = finishes.game AND runs.run = finishes.run);

-- An older node that is only frozen must not come back and write without these rows.
UPDATE leases SET boot = NULL;
DELETE FROM nodes;
