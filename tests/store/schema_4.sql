-- A room as schema 4 stored it. Every later release must open it, so never edit it.
-- It has a tournament in play, a home game and a mute. Both passwords are "secret".
BEGIN TRANSACTION;
CREATE TABLE acts (
    number INTEGER PRIMARY KEY,
    made_at REAL NOT NULL,
    operator TEXT NOT NULL,
    act TEXT NOT NULL
);
INSERT INTO "acts" VALUES(1,1800000000.7,'keyboard','Muted Bob.');
CREATE TABLE balances (
    owner INTEGER NOT NULL,
    place TEXT NOT NULL,
    chips INTEGER NOT NULL CHECK (chips >= 0 OR owner = 0),
    PRIMARY KEY (owner, place)
) WITHOUT ROWID;
INSERT INTO "balances" VALUES(0,'',-20000);
INSERT INTO "balances" VALUES(1,'',9900);
INSERT INTO "balances" VALUES(1,'entry:cup:1',100);
INSERT INTO "balances" VALUES(2,'',9900);
INSERT INTO "balances" VALUES(2,'entry:cup:1',100);
CREATE TABLE entries (
    transfer INTEGER NOT NULL REFERENCES transfers,
    owner INTEGER NOT NULL,
    place TEXT NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (transfer, owner, place)
) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,0,'',-10000);
INSERT INTO "entries" VALUES(1,1,'',10000);
INSERT INTO "entries" VALUES(2,1,'',-100);
INSERT INTO "entries" VALUES(2,1,'entry:cup:1',100);
INSERT INTO "entries" VALUES(3,0,'',-10000);
INSERT INTO "entries" VALUES(3,2,'',10000);
INSERT INTO "entries" VALUES(4,2,'',-100);
INSERT INTO "entries" VALUES(4,2,'entry:cup:1',100);
CREATE TABLE finishes (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    position INTEGER NOT NULL,
    place INTEGER,
    name TEXT NOT NULL,
    player INTEGER,
    npc INTEGER NOT NULL,
    stack INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    prize INTEGER NOT NULL,
    score INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    PRIMARY KEY (game, run, position),
    FOREIGN KEY (game, run) REFERENCES runs ON DELETE CASCADE
) WITHOUT ROWID;
CREATE TABLE hand_players (
    player INTEGER NOT NULL,
    hand INTEGER NOT NULL REFERENCES hands,
    PRIMARY KEY (player, hand)
) WITHOUT ROWID;
INSERT INTO "hand_players" VALUES(1,1);
INSERT INTO "hand_players" VALUES(2,1);
CREATE TABLE hands (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    transfer INTEGER REFERENCES transfers,
    record TEXT NOT NULL
);
INSERT INTO "hands" VALUES(1,'1','cup',1,1800000000.7,NULL,'{"actions":[[0,5,"fold",10,0]],"ante":0,"bet_sizes":[20,40],"big_blind_ante":false,"big_blind_seat":9,"blinds":[10,20],"board":[],"button":5,"competition":false,"entry":100,"finished_at":1800000000.7,"game":"cup","id":"1","level":1,"posts":[[5,"small_blind",10],[9,"big_blind",20]],"pots":[[20,[[9,20]],null]],"returned":[9,10],"run":1,"seats":[{"cards":["7c","7d"],"finishing_stack":1010,"name":"Bob","npc":false,"player":2,"seat":9,"starting_stack":1000},{"cards":["4d","Qc"],"finishing_stack":990,"name":"Ann","npc":false,"player":1,"seat":5,"starting_stack":1000}],"shown":[],"small_blind_seat":5,"started_at":1800000000.0,"table":"cup:1/1","table_size":9,"variant":"nlhe"}');
CREATE TABLE made_games (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL
);
INSERT INTO "made_games" VALUES('GMUB9Z','{"host":1,"id":"GMUB9Z","kind":"cash","members":[[1,"Ann"],[2,"Bob"]],"removed":[],"settings":{"kind":"cash","variant":"nlhe","seats":9,"npcs":0,"speed":"normal","blinds":null,"entry":null,"stack":null}}');
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    password_hash TEXT,
    created_at REAL NOT NULL,
    signed_in_at REAL NOT NULL,
    refilled_at REAL
, is_admin INTEGER NOT NULL DEFAULT 0, is_reset INTEGER NOT NULL DEFAULT 0, reset_at REAL);
INSERT INTO "players" VALUES(1,'Ann','ann','$argon2id$v=19$m=8,t=1,p=1$+TeNHjKJ0n2ge+bqdeuPxw$GAzKJL5md1rRIwE+ROJ5d2J6/NWXYrFOfSUAJX63xEc',1800000000.0,1800000000.0,NULL,0,0,NULL);
INSERT INTO "players" VALUES(2,'Bob','bob','$argon2id$v=19$m=8,t=1,p=1$sWQ+B9ABQgCGe8RZKMiYjw$uRnmQGPqc4W9WLRYSGY3hyZdHgLUvgbdor+2NI89hfw',1800000000.0,1800000000.0,NULL,0,0,NULL);
CREATE TABLE progress (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    part TEXT NOT NULL,
    name TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (game, run, part, name)
);
INSERT INTO "progress" VALUES('cup',1,'run','','{"break_seconds":null,"has_started":true,"is_on_break":false,"is_paused":false,"kind":"tournament","level":1,"seconds_left":null,"seconds_played":0.7000000476837158,"starts_at":1800000000.0,"tables_made":0,"terms":{"variant":"nlhe","seats":9,"entry":100,"stack":1000,"paid_percent":15}}');
INSERT INTO "progress" VALUES('cup',1,'player','Ann','{"bank_seconds":30,"entries":1,"exit":null,"hands":0,"hands_without_big_blind":null,"hold_seconds":120,"is_away":false,"is_leaving":false,"name":"Ann","player":1,"score":0,"seat":5,"stack":990,"stack_before":1000,"strategy":null,"table":1}');
INSERT INTO "progress" VALUES('cup',1,'player','Bob','{"bank_seconds":30,"entries":1,"exit":null,"hands":0,"hands_without_big_blind":null,"hold_seconds":120,"is_away":false,"is_leaving":false,"name":"Bob","player":2,"score":0,"seat":9,"stack":1010,"stack_before":1000,"strategy":null,"table":1}');
INSERT INTO "progress" VALUES('cup',1,'table','1','{"number":1,"positions":[5,5,9]}');
CREATE TABLE runs (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    started_at REAL NOT NULL,
    finished_at REAL NOT NULL,
    kept_until REAL NOT NULL,
    entry INTEGER NOT NULL,
    players INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    places_paid INTEGER NOT NULL,
    winning_stack INTEGER NOT NULL,
    level INTEGER NOT NULL,
    small_blind INTEGER NOT NULL,
    big_blind INTEGER NOT NULL,
    ante INTEGER NOT NULL,
    transfer INTEGER NOT NULL REFERENCES transfers,
    PRIMARY KEY (game, run)
) WITHOUT ROWID;
CREATE TABLE sanctions (
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    until REAL,
    PRIMARY KEY (kind, target)
) WITHOUT ROWID;
INSERT INTO "sanctions" VALUES('mute','2',NULL);
CREATE TABLE serials (
    name TEXT PRIMARY KEY,
    reserved INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "serials" VALUES('hand',100000);
INSERT INTO "serials" VALUES('run:cup',1);
INSERT INTO "serials" VALUES('turn',100000);
CREATE TABLE tallies (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    last_hand INTEGER NOT NULL,
    tally TEXT NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
INSERT INTO "tallies" VALUES(1,'cup',1,'{"bets_and_raises":0,"big_blinds":-0.5,"calls":0,"entered":0,"hands":1,"raised_first_street":0,"showdowns":0,"showdowns_won":0}');
CREATE TABLE tokens (
    digest BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    used_at REAL NOT NULL
) WITHOUT ROWID;
INSERT INTO "tokens" VALUES(X'0199877ED9130A57D4B8A37DE87C173E45A303F048F45594AEC6A07A1095E98A',1,1800000000.0);
INSERT INTO "tokens" VALUES(X'CA8A4866D017458630C4960C875CB632CFB3A52FB3E1023582AF37A1DA5F15C3',2,1800000000.0);
CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    made_at REAL NOT NULL
);
INSERT INTO "transfers" VALUES(1,'opening',1800000000.0);
INSERT INTO "transfers" VALUES(2,'entry',1800000000.0);
INSERT INTO "transfers" VALUES(3,'opening',1800000000.0);
INSERT INTO "transfers" VALUES(4,'entry',1800000000.0);
CREATE INDEX tokens_by_player ON tokens (player);
CREATE INDEX runs_by_expiry ON runs (kept_until);
CREATE INDEX finishes_by_player ON finishes (player, game, run) WHERE player IS NOT NULL;
CREATE INDEX hand_players_by_hand ON hand_players (hand);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
COMMIT;
PRAGMA user_version = 4;
