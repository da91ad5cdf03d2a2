-- A copy of hands.game, so that a player's hands in one game are found without reading the rest.
ALTER TABLE hand_players ADD COLUMN hand_game TEXT;
UPDATE hand_players SET hand_game = (SELECT game FROM hands WHERE number = hand);
CREATE INDEX hand_players_by_game ON hand_players (player, hand_game, hand);

-- To find a tournament's last hand.
CREATE INDEX hands_by_run ON hands (game, run, number);
