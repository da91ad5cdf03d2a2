"""The money of tournaments that the release stored in SQLite becomes purchases and awards."""

from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from merlion.cli.main import main
from merlion.store.database import connect
from tests.support.live import write_config
from tests.support.room import START_OF_TIME, Room, league, tournament
from tests.support.tournaments import always_wins, rows

DUMP = Path(__file__).with_name("schema_4_tournaments.sql")


def released(path=":memory:"):
    db = connect(path)
    db.executescript(f"PRAGMA foreign_keys = OFF; {DUMP.read_text()} PRAGMA foreign_keys = ON")
    return db


def opened(db):
    """The config's price for `cup` has changed, but a run keeps the one that it began with."""
    games = tournament("done"), tournament(entry=999), league(seats=2)
    return Room(*games, db=db, now=START_OF_TIME + 200)


def money(db, table):
    return db.execute(
        f"SELECT game, name, kind, chips FROM {table} JOIN finishes USING (game, run, position) "
        "ORDER BY game, position"
    ).fetchall()


def test_a_finished_run_has_a_row_for_each_entry_and_each_prize():
    room = opened(released())
    entrants = ["Ann", "Bob", "Bob", "Cat", "MangoYak", "RustyWalrus"]
    assert money(room.db, "purchases") == [("done", name, "entry", 101) for name in entrants]
    prizes = {"Ann": 198, "Bob": 150, "Cat": 133, "MangoYak": 63, "RustyWalrus": 62}
    assert money(room.db, "awards") == [("done", name, "prize", n) for name, n in prizes.items()]
    pools = dict(room.db.execute("SELECT game, pool FROM runs"))
    assert pools == {"done": 606, "fast": 0, "off": 0}
    room.audit()

    page = room.guest("Fay").ask("standings done:1")
    assert (page["pool"], dict(rows(page, "name", "prize"))) == (606, prizes)


def test_a_run_in_play_finishes_and_pays_out_its_re_entry_too(monkeypatch):
    always_wins(monkeypatch, "Ann")
    room = opened(released())
    players = {name: room.connect() for name in ("Ann", "Bob", "Cat")}
    before = {name: client.ask(f"login {name} secret")["chips"] for name, client in players.items()}
    ann = players["Ann"]
    assert ann.ask("standings cup")["pool"] == 200

    def everyone_shoves():
        while client := next((client for client in players.values() if client.turn), None):
            client.send("allin")
        return ann.all("game_finished")

    room.run_until(everyone_shoves)

    won = {name: client.chips() - before[name] for name, client in players.items()}
    assert won == {"Ann": 117, "Bob": 83, "Cat": 0}
    bought, awarded = (
        [row[1:] for row in money(room.db, table) if row[0] == "cup"]
        for table in ("purchases", "awards")
    )
    assert bought == [(name, "entry", 50) for name in ("Ann", "Bob", "Bob", "Cat")]
    assert awarded == [("Ann", "prize", 117), ("Bob", "prize", 83)]
    assert room.audit().at_tables == 0


@pytest.mark.parametrize("command", ["audit", "export"])
def test_a_command_that_only_reads_leaves_the_upgrade_to_the_server(tmp_path, command):
    words = [command, "--config", str(write_config(tmp_path))]
    (tmp_path / "merlion-data").mkdir()
    with closing(released(tmp_path / "merlion-data" / "merlion.db")) as db:
        before = list(db.iterdump())
        refused = CliRunner().invoke(main, words)
        assert refused.exit_code == 1
        assert "its schema is out of date; start the server once to upgrade it" in refused.output
        assert list(db.iterdump()) == before
        opened(db)
    assert CliRunner().invoke(main, words).exit_code == 0
