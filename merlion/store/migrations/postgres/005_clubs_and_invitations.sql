-- SQLite's schema 8.
CREATE TABLE clubs (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL
);

CREATE TABLE club_games (
    game TEXT PRIMARY KEY,
    club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
    opened_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX club_games_by_club ON club_games (club, opened_at);

CREATE TABLE invitations (
    code TEXT PRIMARY KEY,
    uses BIGINT NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL,
    makes_admin BIGINT NOT NULL
);

-- An older node that is only frozen must not come back and let strangers into a club's games.
UPDATE leases SET boot = NULL;
DELETE FROM nodes;
