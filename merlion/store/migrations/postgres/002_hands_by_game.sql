-- SQLite's schema 5.
ALTER TABLE hand_players ADD COLUMN hand_game TEXT;
UPDATE hand_players SET hand_game = game FROM hands WHERE number = hand;
CREATE INDEX hand_players_by_game ON hand_players (player, hand_game, hand);
CREATE INDEX hands_by_run ON hands (game, run, number);
