-- A room as schema 1 stored it. Every later release must open it, so never edit it.
BEGIN TRANSACTION;
CREATE TABLE balances (
    owner INTEGER NOT NULL,
    place TEXT NOT NULL,
    chips INTEGER NOT NULL CHECK (chips >= 0 OR owner = 0),
    PRIMARY KEY (owner, place)
) WITHOUT ROWID;
INSERT INTO "balances" VALUES(0,'',-20000);
INSERT INTO "balances" VALUES(1,'',9800);
INSERT INTO "balances" VALUES(1,'cash:main',400);
INSERT INTO "balances" VALUES(2,'',9800);
INSERT INTO "balances" VALUES(2,'cash:main',0);
CREATE TABLE entries (
    transfer INTEGER NOT NULL REFERENCES transfers,
    owner INTEGER NOT NULL,
    place TEXT NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (transfer, owner, place)
) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,0,'',-10000);
INSERT INTO "entries" VALUES(1,1,'',10000);
INSERT INTO "entries" VALUES(2,0,'',-10000);
INSERT INTO "entries" VALUES(2,2,'',10000);
INSERT INTO "entries" VALUES(3,1,'',-200);
INSERT INTO "entries" VALUES(3,1,'cash:main',200);
INSERT INTO "entries" VALUES(4,2,'',-200);
INSERT INTO "entries" VALUES(4,2,'cash:main',200);
INSERT INTO "entries" VALUES(5,1,'cash:main',200);
INSERT INTO "entries" VALUES(5,2,'cash:main',-200);
CREATE TABLE hand_players (
    player INTEGER NOT NULL,
    hand INTEGER NOT NULL REFERENCES hands,
    PRIMARY KEY (player, hand)
) WITHOUT ROWID;
INSERT INTO "hand_players" VALUES(1,1);
INSERT INTO "hand_players" VALUES(2,1);
CREATE TABLE hands (
    number INTEGER PRIMARY KEY,            -- in order of finishing
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    transfer INTEGER REFERENCES transfers, -- NULL where no bankroll chips were at stake
    record TEXT NOT NULL                   -- JSON; see merlion/history/record.py
);
INSERT INTO "hands" VALUES(1,'1','main',1,1.80000000800000023839e+09,5,'{"actions":[[0,1,"raise",200,199],[0,2,"call",200,198]],"ante":0,"big_blind_ante":false,"big_blind_seat":2,"blinds":[1,2],"board":["2c","7d","9h","Js","3s"],"button":1,"finished_at":1800000008.0000002,"game":"main","id":"1","posts":[[1,"small_blind",1],[2,"big_blind",2]],"pots":[[400,[[1,400]],4028]],"returned":null,"run":1,"seats":[{"cards":["Ks","Kd"],"finishing_stack":0,"name":"Bob","npc":false,"player":2,"seat":2,"starting_stack":200},{"cards":["As","Ad"],"finishing_stack":400,"name":"Ann","npc":false,"player":1,"seat":1,"starting_stack":200}],"shown":[1,2],"small_blind_seat":1,"started_at":1800000001.0,"table":"main","table_size":6,"variant":"nlhe"}');
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since the ledger outlives an account
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,         -- the name with case folded away
    password_hash TEXT,                    -- Argon2; NULL for a guest
    created_at REAL NOT NULL,
    signed_in_at REAL NOT NULL,
    refilled_at REAL
);
INSERT INTO "players" VALUES(1,'Ann','ann','$argon2id$v=19$m=8,t=1,p=1$XvoJuYAAbLN8/TFrXgQRiA$cTGG9pFVRixXJMna4XonIZSyNmInbR87zO5xXKkxXzk',1800000000.0,1800000000.0,NULL);
INSERT INTO "players" VALUES(2,'Bob','bob',NULL,1800000000.0,1800000000.0,NULL);
CREATE TABLE serials (
    name TEXT PRIMARY KEY,
    reserved INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "serials" VALUES('hand',100000);
INSERT INTO "serials" VALUES('turn',100000);
CREATE TABLE tokens (
    digest BLOB PRIMARY KEY,               -- SHA-256 of the token
    player INTEGER NOT NULL REFERENCES players,
    created_at REAL NOT NULL
) WITHOUT ROWID;
INSERT INTO "tokens" VALUES(X'0199877ED9130A57D4B8A37DE87C173E45A303F048F45594AEC6A07A1095E98A',2,1800000000.0);
INSERT INTO "tokens" VALUES(X'4ED7E208E8EDB3B799E5DE8A0493DF76D8C7F28019409A78DEFC292783913A40',1,1800000000.0);
INSERT INTO "tokens" VALUES(X'CA8A4866D017458630C4960C875CB632CFB3A52FB3E1023582AF37A1DA5F15C3',1,1800000000.0);
CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    made_at REAL NOT NULL
);
INSERT INTO "transfers" VALUES(1,'opening',1800000000.0);
INSERT INTO "transfers" VALUES(2,'opening',1800000000.0);
INSERT INTO "transfers" VALUES(3,'buy_in',1800000000.0);
INSERT INTO "transfers" VALUES(4,'buy_in',1800000000.0);
INSERT INTO "transfers" VALUES(5,'hand',1.80000000800000023839e+09);
CREATE INDEX tokens_by_player ON tokens (player);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
COMMIT;
PRAGMA user_version = 1;
