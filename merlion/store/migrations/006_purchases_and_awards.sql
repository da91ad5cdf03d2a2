-- What each row of a finished tournament's standings paid in and was paid out. A player's `entries`
-- and `prize` in finishes sum these up, and so does a run's `pool`.
CREATE TABLE purchases (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,                    -- entry
    chips INTEGER NOT NULL,
    FOREIGN KEY (game, run, position) REFERENCES finishes ON DELETE CASCADE
);
CREATE INDEX purchases_by_finish ON purchases (game, run, position);

CREATE TABLE awards (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,                    -- prize
    chips INTEGER NOT NULL,
    FOREIGN KEY (game, run, position) REFERENCES finishes ON DELETE CASCADE
);
CREATE INDEX awards_by_finish ON awards (game, run, position);

ALTER TABLE runs ADD COLUMN pool INTEGER NOT NULL DEFAULT 0;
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
