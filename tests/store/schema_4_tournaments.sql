-- A room as the release stored it, in schema 4. Every later release must open it, so never edit it.
-- `done` has finished, with Bob's re-entry and two NPCs who share a prize. The league `fast` has
-- finished, `off` was cancelled, and `cup` is in play, with Bob's re-entry. Every password is "secret".
BEGIN TRANSACTION;
CREATE TABLE acts (
    number INTEGER PRIMARY KEY,
    made_at REAL NOT NULL,
    operator TEXT NOT NULL,
    act TEXT NOT NULL
);
INSERT INTO "acts" VALUES(1,1.8000000917000002861e+09,'keyboard','Cancel off.');
CREATE TABLE balances (
    owner INTEGER NOT NULL,
    place TEXT NOT NULL,
    chips INTEGER NOT NULL CHECK (chips >= 0 OR owner = 0),
    PRIMARY KEY (owner, place)
) WITHOUT ROWID;
INSERT INTO "balances" VALUES(0,'',-50077);
INSERT INTO "balances" VALUES(1,'',10047);
INSERT INTO "balances" VALUES(1,'entry:cup:1',50);
INSERT INTO "balances" VALUES(2,'',9848);
INSERT INTO "balances" VALUES(2,'entry:cup:1',100);
INSERT INTO "balances" VALUES(3,'',9982);
INSERT INTO "balances" VALUES(3,'entry:cup:1',50);
INSERT INTO "balances" VALUES(4,'',10000);
INSERT INTO "balances" VALUES(5,'',10000);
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
INSERT INTO "entries" VALUES(3,0,'',-10000);
INSERT INTO "entries" VALUES(3,3,'',10000);
INSERT INTO "entries" VALUES(4,0,'',-10000);
INSERT INTO "entries" VALUES(4,4,'',10000);
INSERT INTO "entries" VALUES(5,0,'',-10000);
INSERT INTO "entries" VALUES(5,5,'',10000);
INSERT INTO "entries" VALUES(6,1,'',-101);
INSERT INTO "entries" VALUES(6,1,'entry:done:1',101);
INSERT INTO "entries" VALUES(7,2,'',-101);
INSERT INTO "entries" VALUES(7,2,'entry:done:1',101);
INSERT INTO "entries" VALUES(8,3,'',-101);
INSERT INTO "entries" VALUES(8,3,'entry:done:1',101);
INSERT INTO "entries" VALUES(9,2,'',-101);
INSERT INTO "entries" VALUES(9,2,'entry:done:1',101);
INSERT INTO "entries" VALUES(10,0,'',-77);
INSERT INTO "entries" VALUES(10,1,'',198);
INSERT INTO "entries" VALUES(10,1,'entry:done:1',-101);
INSERT INTO "entries" VALUES(10,2,'',150);
INSERT INTO "entries" VALUES(10,2,'entry:done:1',-202);
INSERT INTO "entries" VALUES(10,3,'',133);
INSERT INTO "entries" VALUES(10,3,'entry:done:1',-101);
INSERT INTO "entries" VALUES(12,3,'',-70);
INSERT INTO "entries" VALUES(12,3,'entry:off:1',70);
INSERT INTO "entries" VALUES(13,3,'',70);
INSERT INTO "entries" VALUES(13,3,'entry:off:1',-70);
INSERT INTO "entries" VALUES(14,1,'',-50);
INSERT INTO "entries" VALUES(14,1,'entry:cup:1',50);
INSERT INTO "entries" VALUES(15,2,'',-50);
INSERT INTO "entries" VALUES(15,2,'entry:cup:1',50);
INSERT INTO "entries" VALUES(16,3,'',-50);
INSERT INTO "entries" VALUES(16,3,'entry:cup:1',50);
INSERT INTO "entries" VALUES(17,2,'',-50);
INSERT INTO "entries" VALUES(17,2,'entry:cup:1',50);
CREATE TABLE finishes (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    position INTEGER NOT NULL,             -- in the standings, from 0; unlike a place, never shared
    place INTEGER,                         -- NULL with too few hands in a league
    name TEXT NOT NULL,
    player INTEGER,                        -- NULL for an NPC
    npc INTEGER NOT NULL,
    stack INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    prize INTEGER NOT NULL,
    score INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    PRIMARY KEY (game, run, position),
    FOREIGN KEY (game, run) REFERENCES runs ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO "finishes" VALUES('done',1,0,1,'Ann',1,0,6000,1,198,0,0);
INSERT INTO "finishes" VALUES('done',1,1,2,'Bob',2,0,0,2,150,0,0);
INSERT INTO "finishes" VALUES('done',1,2,3,'Cat',3,0,0,1,133,0,0);
INSERT INTO "finishes" VALUES('done',1,3,4,'MangoYak',NULL,1,0,1,63,0,0);
INSERT INTO "finishes" VALUES('done',1,4,4,'RustyWalrus',NULL,1,0,1,62,0,0);
INSERT INTO "finishes" VALUES('fast',1,0,1,'Dan',4,0,0,0,0,0,6);
INSERT INTO "finishes" VALUES('fast',1,1,1,'Eve',5,0,0,0,0,0,6);
CREATE TABLE hand_players (
    player INTEGER NOT NULL,
    hand INTEGER NOT NULL REFERENCES hands,
    PRIMARY KEY (player, hand)
) WITHOUT ROWID;
INSERT INTO "hand_players" VALUES(1,1);
INSERT INTO "hand_players" VALUES(2,1);
INSERT INTO "hand_players" VALUES(3,1);
INSERT INTO "hand_players" VALUES(1,2);
INSERT INTO "hand_players" VALUES(3,2);
INSERT INTO "hand_players" VALUES(1,3);
INSERT INTO "hand_players" VALUES(2,3);
INSERT INTO "hand_players" VALUES(4,4);
INSERT INTO "hand_players" VALUES(5,4);
INSERT INTO "hand_players" VALUES(4,5);
INSERT INTO "hand_players" VALUES(5,5);
INSERT INTO "hand_players" VALUES(4,6);
INSERT INTO "hand_players" VALUES(5,6);
INSERT INTO "hand_players" VALUES(4,7);
INSERT INTO "hand_players" VALUES(5,7);
INSERT INTO "hand_players" VALUES(4,8);
INSERT INTO "hand_players" VALUES(5,8);
INSERT INTO "hand_players" VALUES(4,9);
INSERT INTO "hand_players" VALUES(5,9);
INSERT INTO "hand_players" VALUES(1,10);
INSERT INTO "hand_players" VALUES(2,10);
INSERT INTO "hand_players" VALUES(3,10);
CREATE TABLE hands (
    number INTEGER PRIMARY KEY,            -- in order of finishing
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    transfer INTEGER REFERENCES transfers, -- NULL where no bankroll chips were at stake
    record TEXT NOT NULL                   -- JSON; see merlion/history/record.py
);
INSERT INTO "hands" VALUES(1,'1','done',1,1.80000002516478824609e+09,NULL,'{"id":"1","game":"done","run":1,"table":"done:1/1","table_size":6,"started_at":1800000010.0,"finished_at":1800000025.1647882,"variant":"nlhe","blinds":[10,20],"ante":0,"big_blind_ante":false,"button":2,"small_blind_seat":3,"big_blind_seat":5,"seats":[{"seat":3,"name":"Bob","player":2,"npc":false,"cards":["2s","3d"],"starting_stack":1000,"finishing_stack":0},{"seat":5,"name":"Cat","player":3,"npc":false,"cards":["2d","3h"],"starting_stack":1000,"finishing_stack":980},{"seat":6,"name":"RustyWalrus","player":null,"npc":true,"cards":["2h","3c"],"starting_stack":1000,"finishing_stack":0},{"seat":1,"name":"MangoYak","player":null,"npc":true,"cards":["2c","3s"],"starting_stack":1000,"finishing_stack":0},{"seat":2,"name":"Ann","player":1,"npc":false,"cards":["As","Ad"],"starting_stack":1000,"finishing_stack":4020}],"posts":[[3,"small_blind",10],[5,"big_blind",20]],"actions":[[0,6,"call",20,20],[0,1,"call",20,20],[0,2,"raise",1000,1000],[0,3,"call",1000,990],[0,5,"fold",20,0],[0,6,"call",1000,980],[0,1,"call",1000,980]],"board":["Kc","Qd","9h","8s","8c"],"shown":[2,3,6,1],"returned":null,"pots":[[4020,[[2,4020]],4940]],"bet_sizes":[20,40],"level":1,"entry":101,"competition":false}');
INSERT INTO "hands" VALUES(2,'2','done',1,1.80000003700000023839e+09,NULL,'{"id":"2","game":"done","run":1,"table":"done:1/1","table_size":6,"started_at":1800000029.1647882,"finished_at":1800000037.0000002,"variant":"nlhe","blinds":[10,20],"ante":0,"big_blind_ante":false,"button":5,"small_blind_seat":5,"big_blind_seat":2,"seats":[{"seat":2,"name":"Ann","player":1,"npc":false,"cards":["As","Ad"],"starting_stack":4020,"finishing_stack":5000},{"seat":5,"name":"Cat","player":3,"npc":false,"cards":["2s","3d"],"starting_stack":980,"finishing_stack":0}],"posts":[[5,"small_blind",10],[2,"big_blind",20]],"actions":[[0,5,"raise",980,970],[0,2,"call",980,960]],"board":["Kc","Qd","9h","8s","8c"],"shown":[5,2],"returned":null,"pots":[[1960,[[2,1960]],4940]],"bet_sizes":[20,40],"level":1,"entry":101,"competition":false}');
INSERT INTO "hands" VALUES(3,'3','done',1,1.80000004800000047676e+09,NULL,'{"id":"3","game":"done","run":1,"table":"done:1/1","table_size":6,"started_at":1800000041.0000002,"finished_at":1800000048.0000005,"variant":"nlhe","blinds":[10,20],"ante":0,"big_blind_ante":false,"button":2,"small_blind_seat":2,"big_blind_seat":4,"seats":[{"seat":4,"name":"Bob","player":2,"npc":false,"cards":["2s","3d"],"starting_stack":1000,"finishing_stack":0},{"seat":2,"name":"Ann","player":1,"npc":false,"cards":["As","Ad"],"starting_stack":5000,"finishing_stack":6000}],"posts":[[2,"small_blind",10],[4,"big_blind",20]],"actions":[[0,2,"raise",5000,4990],[0,4,"call",1000,980]],"board":["Kc","Qd","9h","8s","8c"],"shown":[2,4],"returned":[2,4000],"pots":[[2000,[[2,2000]],4940]],"bet_sizes":[20,40],"level":1,"entry":101,"competition":false}');
INSERT INTO "hands" VALUES(4,'4','fast',1,1800000080.7,NULL,'{"id":"4","game":"fast","run":1,"table":"fast:1/1","table_size":2,"started_at":1800000080.0,"finished_at":1800000080.7,"variant":"nlhe","blinds":[50,100],"ante":0,"big_blind_ante":false,"button":2,"small_blind_seat":2,"big_blind_seat":1,"seats":[{"seat":1,"name":"Dan","player":4,"npc":false,"cards":["As","Ad"],"starting_stack":10000,"finishing_stack":10050},{"seat":2,"name":"Eve","player":5,"npc":false,"cards":["2s","3d"],"starting_stack":10000,"finishing_stack":9950}],"posts":[[2,"small_blind",50],[1,"big_blind",100]],"actions":[[0,2,"fold",50,0]],"board":[],"shown":[],"returned":[1,50],"pots":[[100,[[1,100]],null]],"bet_sizes":[100,200],"level":null,"entry":0,"competition":false}');
INSERT INTO "hands" VALUES(5,'5','fast',1,1800000082.65,NULL,'{"id":"5","game":"fast","run":1,"table":"fast:1/2","table_size":2,"started_at":1800000081.95,"finished_at":1800000082.65,"variant":"nlhe","blinds":[50,100],"ante":0,"big_blind_ante":false,"button":2,"small_blind_seat":2,"big_blind_seat":1,"seats":[{"seat":1,"name":"Eve","player":5,"npc":false,"cards":["As","Ad"],"starting_stack":10000,"finishing_stack":10050},{"seat":2,"name":"Dan","player":4,"npc":false,"cards":["2s","3d"],"starting_stack":10000,"finishing_stack":9950}],"posts":[[2,"small_blind",50],[1,"big_blind",100]],"actions":[[0,2,"fold",50,0]],"board":[],"shown":[],"returned":[1,50],"pots":[[100,[[1,100]],null]],"bet_sizes":[100,200],"level":null,"entry":0,"competition":false}');
INSERT INTO "hands" VALUES(6,'6','fast',1,1.80000008460000014308e+09,NULL,'{"id":"6","game":"fast","run":1,"table":"fast:1/3","table_size":2,"started_at":1800000083.9,"finished_at":1800000084.6000001,"variant":"nlhe","blinds":[50,100],"ante":0,"big_blind_ante":false,"button":1,"small_blind_seat":1,"big_blind_seat":2,"seats":[{"seat":2,"name":"Dan","player":4,"npc":false,"cards":["As","Ad"],"starting_stack":10000,"finishing_stack":10050},{"seat":1,"name":"Eve","player":5,"npc":false,"cards":["2s","3d"],"starting_stack":10000,"finishing_stack":9950}],"posts":[[1,"small_blind",50],[2,"big_blind",100]],"actions":[[0,1,"fold",50,0]],"board":[],"shown":[],"returned":[2,50],"pots":[[100,[[2,100]],null]],"bet_sizes":[100,200],"level":null,"entry":0,"competition":false}');
INSERT INTO "hands" VALUES(7,'7','fast',1,1.80000008655000019071e+09,NULL,'{"id":"7","game":"fast","run":1,"table":"fast:1/4","table_size":2,"started_at":1800000085.8500001,"finished_at":1800000086.5500002,"variant":"nlhe","blinds":[50,100],"ante":0,"big_blind_ante":false,"button":1,"small_blind_seat":1,"big_blind_seat":2,"seats":[{"seat":2,"name":"Eve","player":5,"npc":false,"cards":["As","Ad"],"starting_stack":10000,"finishing_stack":10050},{"seat":1,"name":"Dan","player":4,"npc":false,"cards":["2s","3d"],"starting_stack":10000,"finishing_stack":9950}],"posts":[[1,"small_blind",50],[2,"big_blind",100]],"actions":[[0,1,"fold",50,0]],"board":[],"shown":[],"returned":[2,50],"pots":[[100,[[2,100]],null]],"bet_sizes":[100,200],"level":null,"entry":0,"competition":false}');
INSERT INTO "hands" VALUES(8,'8','fast',1,1.80000008850000023843e+09,NULL,'{"id":"8","game":"fast","run":1,"table":"fast:1/5","table_size":2,"started_at":1800000087.8000002,"finished_at":1800000088.5000002,"variant":"nlhe","blinds":[50,100],"ante":0,"big_blind_ante":false,"button":2,"small_blind_seat":2,"big_blind_seat":1,"seats":[{"seat":1,"name":"Dan","player":4,"npc":false,"cards":["As","Ad"],"starting_stack":10000,"finishing_stack":10050},{"seat":2,"name":"Eve","player":5,"npc":false,"cards":["2s","3d"],"starting_stack":10000,"finishing_stack":9950}],"posts":[[2,"small_blind",50],[1,"big_blind",100]],"actions":[[0,2,"fold",50,0]],"board":[],"shown":[],"returned":[1,50],"pots":[[100,[[1,100]],null]],"bet_sizes":[100,200],"level":null,"entry":0,"competition":false}');
INSERT INTO "hands" VALUES(9,'9','fast',1,1.80000009045000028615e+09,NULL,'{"id":"9","game":"fast","run":1,"table":"fast:1/6","table_size":2,"started_at":1800000089.7500002,"finished_at":1800000090.4500003,"variant":"nlhe","blinds":[50,100],"ante":0,"big_blind_ante":false,"button":2,"small_blind_seat":2,"big_blind_seat":1,"seats":[{"seat":1,"name":"Eve","player":5,"npc":false,"cards":["As","Ad"],"starting_stack":10000,"finishing_stack":10050},{"seat":2,"name":"Dan","player":4,"npc":false,"cards":["2s","3d"],"starting_stack":10000,"finishing_stack":9950}],"posts":[[2,"small_blind",50],[1,"big_blind",100]],"actions":[[0,2,"fold",50,0]],"board":[],"shown":[],"returned":[1,50],"pots":[[100,[[1,100]],null]],"bet_sizes":[100,200],"level":null,"entry":0,"competition":false}');
INSERT INTO "hands" VALUES(10,'10','cup',1,1.80000010870000052443e+09,NULL,'{"id":"10","game":"cup","run":1,"table":"cup:1/1","table_size":9,"started_at":1800000101.7000003,"finished_at":1800000108.7000005,"variant":"nlhe","blinds":[10,20],"ante":0,"big_blind_ante":false,"button":4,"small_blind_seat":6,"big_blind_seat":3,"seats":[{"seat":6,"name":"Cat","player":3,"npc":false,"cards":["2s","3d"],"starting_stack":1000,"finishing_stack":990},{"seat":3,"name":"Ann","player":1,"npc":false,"cards":["As","Ad"],"starting_stack":1000,"finishing_stack":2010},{"seat":4,"name":"Bob","player":2,"npc":false,"cards":["2d","3h"],"starting_stack":1000,"finishing_stack":0}],"posts":[[6,"small_blind",10],[3,"big_blind",20]],"actions":[[0,4,"raise",1000,1000],[0,6,"fold",10,0],[0,3,"call",1000,980]],"board":["Kc","Qd","9h","8s","8c"],"shown":[4,3],"returned":null,"pots":[[2010,[[3,2010]],4940]],"bet_sizes":[20,40],"level":1,"entry":50,"competition":false}');
CREATE TABLE made_games (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL
);
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since the ledger outlives an account
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,         -- the name with case folded away
    password_hash TEXT,                    -- Argon2; NULL for a guest
    created_at REAL NOT NULL,
    signed_in_at REAL NOT NULL,
    refilled_at REAL
, is_admin INTEGER NOT NULL DEFAULT 0, is_reset INTEGER NOT NULL DEFAULT 0, reset_at REAL);
INSERT INTO "players" VALUES(1,'Ann','ann','$argon2id$v=19$m=8,t=1,p=1$g1n143YOwUIBsgsdzR9L8A$2L6N9dQydfPaMH9qnd2A/G9tZKHTljX4J7y1g2MHrxw',1800000000.0,1800000000.0,NULL,0,0,NULL);
INSERT INTO "players" VALUES(2,'Bob','bob','$argon2id$v=19$m=8,t=1,p=1$xMitNuz65jaC8UPxD+tnIg$VkPpztrjcCTiuz7/0CfpX9+DXc3nF+uwUMeqXFpYhcw',1800000000.0,1800000000.0,NULL,0,0,NULL);
INSERT INTO "players" VALUES(3,'Cat','cat','$argon2id$v=19$m=8,t=1,p=1$OHqjQoKpkOnusDbqbVw0vg$KDIBOJpwsBHNsB/XiNP/vS5I6AW8odRdHMfCRYnUjBM',1800000000.0,1800000000.0,NULL,0,0,NULL);
INSERT INTO "players" VALUES(4,'Dan','dan','$argon2id$v=19$m=8,t=1,p=1$g2PwOp62oAORAtCqoCPmow$ZPbSoMxwO5Bl3db/k4A65qNUXGm4KqLD0A8HlkPYDNM',1800000000.0,1800000000.0,NULL,0,0,NULL);
INSERT INTO "players" VALUES(5,'Eve','eve','$argon2id$v=19$m=8,t=1,p=1$yeIcE9JalleyyQ5EfGH6og$cdmgcuv/hEZK8fIkoG9y2PKpLVA3uj41EoLIcj18NFs',1800000000.0,1800000000.0,NULL,0,0,NULL);
CREATE TABLE progress (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    part TEXT NOT NULL,                    -- run, player or table
    name TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (game, run, part, name)
);
INSERT INTO "progress" VALUES('cup',1,'run','','{"kind":"tournament","terms":{"variant":"nlhe","seats":9,"entry":50,"stack":1000,"paid_percent":60},"has_started":true,"is_paused":false,"starts_at":1800000101.7000003,"seconds_left":52.99999976158142,"seconds_played":7.000000238418579,"level":1,"is_on_break":false,"break_seconds":null,"tables_made":0}');
INSERT INTO "progress" VALUES('cup',1,'player','Ann','{"name":"Ann","player":1,"strategy":null,"stack":2010,"stack_before":1000,"entries":1,"exit":null,"table":1,"seat":3,"bank_seconds":30,"hold_seconds":120,"is_away":false,"is_leaving":false,"score":0,"hands":0,"hands_without_big_blind":null}');
INSERT INTO "progress" VALUES('cup',1,'player','Bob','{"name":"Bob","player":2,"strategy":null,"stack":1000,"stack_before":0,"entries":2,"exit":null,"table":null,"seat":null,"bank_seconds":30,"hold_seconds":120,"is_away":false,"is_leaving":false,"score":0,"hands":0,"hands_without_big_blind":null}');
INSERT INTO "progress" VALUES('cup',1,'player','Cat','{"name":"Cat","player":3,"strategy":null,"stack":990,"stack_before":1000,"entries":1,"exit":null,"table":1,"seat":6,"bank_seconds":30,"hold_seconds":120,"is_away":false,"is_leaving":false,"score":0,"hands":0,"hands_without_big_blind":null}');
INSERT INTO "progress" VALUES('cup',1,'table','1','{"number":1,"positions":[4,6,3]}');
CREATE TABLE runs (
    game TEXT NOT NULL,
    run INTEGER NOT NULL,
    kind TEXT NOT NULL,                    -- tournament or fastfold
    state TEXT NOT NULL,                   -- finished or cancelled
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
    transfer INTEGER NOT NULL REFERENCES transfers,  -- the prizes, or the refunds
    PRIMARY KEY (game, run)
) WITHOUT ROWID;
INSERT INTO "runs" VALUES('done',1,'tournament','finished',1800000010.0,1800000070.0,1807776070.0,101,5,6,4,6000,1,10,20,0,10);
INSERT INTO "runs" VALUES('fast',1,'fastfold','finished',1800000080.0,1.8000000917000002861e+09,1.80777609170000028602e+09,0,2,0,0,0,0,50,100,0,11);
INSERT INTO "runs" VALUES('off',1,'tournament','cancelled',1.8000000917000002861e+09,1.8000000917000002861e+09,1.80777609170000028602e+09,70,0,0,0,0,1,10,20,0,13);
CREATE TABLE sanctions (
    kind TEXT NOT NULL,                    -- ban or mute
    target TEXT NOT NULL,                  -- a player's id, or an address
    until REAL,                            -- NULL for good
    PRIMARY KEY (kind, target)
) WITHOUT ROWID;
CREATE TABLE serials (
    name TEXT PRIMARY KEY,
    reserved INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "serials" VALUES('hand',100000);
INSERT INTO "serials" VALUES('run:cup',1);
INSERT INTO "serials" VALUES('run:done',1);
INSERT INTO "serials" VALUES('run:fast',1);
INSERT INTO "serials" VALUES('run:off',1);
INSERT INTO "serials" VALUES('turn',100000);
CREATE TABLE tallies (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    last_hand INTEGER NOT NULL,            -- the number of the last hand counted
    tally TEXT NOT NULL,                   -- JSON; see merlion/history/statistics.py
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
CREATE TABLE tokens (
    digest BLOB PRIMARY KEY,               -- SHA-256 of the token
    player INTEGER NOT NULL REFERENCES players,
    used_at REAL NOT NULL
) WITHOUT ROWID;
INSERT INTO "tokens" VALUES(X'28BCB27A7E1D6C38E3CCC45A22B5B3F4A3113E72878FA59D7FD0DBECC74D35ED',3,1800000000.0);
INSERT INTO "tokens" VALUES(X'482781A0228D26B07700129A407A3D3DCBDA24CE9B8CB334018280BCD8F8B7FE',5,1800000000.0);
INSERT INTO "tokens" VALUES(X'785359E192191141FD9BAD7D7974B5525C6DB19076811868635FC8E290956710',1,1800000000.0);
INSERT INTO "tokens" VALUES(X'BABEB9109E3DA48A597D97CBB485F66DB4D5AB75E530BB181D9A6AF8186EA1EA',4,1800000000.0);
INSERT INTO "tokens" VALUES(X'E59EAD2E33977A7C6E85FC94680E50AF675864ACC367DA4470F71D7DFB916CA8',2,1800000000.0);
CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    made_at REAL NOT NULL
);
INSERT INTO "transfers" VALUES(1,'opening',1800000000.0);
INSERT INTO "transfers" VALUES(2,'opening',1800000000.0);
INSERT INTO "transfers" VALUES(3,'opening',1800000000.0);
INSERT INTO "transfers" VALUES(4,'opening',1800000000.0);
INSERT INTO "transfers" VALUES(5,'opening',1800000000.0);
INSERT INTO "transfers" VALUES(6,'entry',1800000000.0);
INSERT INTO "transfers" VALUES(7,'entry',1800000000.0);
INSERT INTO "transfers" VALUES(8,'entry',1800000000.0);
INSERT INTO "transfers" VALUES(9,'entry',1.80000002516478824609e+09);
INSERT INTO "transfers" VALUES(10,'prizes',1800000070.0);
INSERT INTO "transfers" VALUES(11,'prizes',1.8000000917000002861e+09);
INSERT INTO "transfers" VALUES(12,'entry',1.8000000917000002861e+09);
INSERT INTO "transfers" VALUES(13,'refund',1.8000000917000002861e+09);
INSERT INTO "transfers" VALUES(14,'entry',1.8000000917000002861e+09);
INSERT INTO "transfers" VALUES(15,'entry',1.8000000917000002861e+09);
INSERT INTO "transfers" VALUES(16,'entry',1.8000000917000002861e+09);
INSERT INTO "transfers" VALUES(17,'entry',1.80000010870000052443e+09);
CREATE INDEX tokens_by_player ON tokens (player);
CREATE INDEX runs_by_expiry ON runs (kept_until);
CREATE INDEX finishes_by_player ON finishes (player, game, run) WHERE player IS NOT NULL;
CREATE INDEX hand_players_by_hand ON hand_players (hand);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',5);
COMMIT;
PRAGMA user_version = 4;
