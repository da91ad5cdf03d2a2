-- Each club, as JSON; see merlion/history/club.py.
CREATE TABLE clubs (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL
);

-- The home games, open or closed, that belong to a club.
CREATE TABLE club_games (
    game TEXT PRIMARY KEY,
    club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
    opened_at REAL NOT NULL
);
CREATE INDEX club_games_by_club ON club_games (club, opened_at);

-- The operator's invitations to the room.
CREATE TABLE invitations (
    code TEXT PRIMARY KEY,
    uses INTEGER NOT NULL,                 -- that are left
    expires_at REAL NOT NULL,
    makes_admin INTEGER NOT NULL           -- It works only while the room has no admin.
);
