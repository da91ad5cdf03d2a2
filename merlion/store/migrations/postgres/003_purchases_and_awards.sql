-- SQLite's schema 6.
CREATE TABLE purchases (
    game TEXT NOT NULL,
    run BIGINT NOT NULL,
    position BIGINT NOT NULL,
    kind TEXT NOT NULL,
    chips BIGINT NOT NULL,
    FOREIGN KEY (game, run, position) REFERENCES finishes ON DELETE CASCADE
);
CREATE INDEX purchases_by_finish ON purchases (game, run, position);

CREATE TABLE awards (
    game TEXT NOT NULL,
    run BIGINT NOT NULL,
    position BIGINT NOT NULL,
    kind TEXT NOT NULL,
    chips BIGINT NOT NULL,
    FOREIGN KEY (game, run, position) REFERENCES finishes ON DELETE CASCADE
);
CREATE INDEX awards_by_finish ON awards (game, run, position);

ALTER TABLE runs ADD COLUMN pool BIGINT NOT NULL DEFAULT 0;
UPDATE runs SET pool = entries * entry;

WITH RECURSIVE entered (game, run, position, chips, more) AS (
    SELECT game, run, position, entry, finishes.entries - 1
    FROM finishes JOIN runs USING (game, run) WHERE finishes.entries > 0
    UNION ALL SELECT game, run, position, chips, more - 1 FROM entered WHERE more > 0
)
INSERT INTO purchases (game, run, position, kind, chips)
SELECT game, run, position, 'entry', chips FROM entered;

INSERT INTO awards (game, run, position, kind, chips)
SELECT game, run, position, 'prize', prize FROM finishes WHERE prize > 0;

-- An older node that is only frozen must not come back and store runs without these rows. With no
-- lease its writes are refused, and with no row of its own it stops.
UPDATE leases SET boot = NULL;
DELETE FROM nodes;
