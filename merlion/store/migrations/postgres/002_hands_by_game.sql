-- SQLite's schema 5.
ALTER TABLE hand_players ADD COLUMN hand_game TEXT;
UPDATE hand_players SET hand_game = game FROM hands WHERE number = hand;
CREATE INDEX hand_players_by_game ON hand_players (player, hand_game, hand);
CREATE INDEX hands_by_run ON hands (game, run, number);

-- While nodes are upgraded one at a time, those that know only schema 1 go on saving hands.
CREATE FUNCTION fill_hand_game() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.hand_game := (SELECT game FROM hands WHERE number = NEW.hand);
    RETURN NEW;
END $$;
CREATE TRIGGER fill_hand_game BEFORE INSERT ON hand_players
    FOR EACH ROW WHEN (NEW.hand_game IS NULL) EXECUTE FUNCTION fill_hand_game();
