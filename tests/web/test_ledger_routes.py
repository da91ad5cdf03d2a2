"""These tests read a cash table's ledger over HTTP."""

import csv
import json

import pytest

from merlion.protocol.replies import TableLedger
from merlion.protocol.rows import LedgerRow
from merlion.web.csv_files import ledger_csv
from tests.games.cash.hosting import hosted
from tests.web.test_downloads import get, start


def cells(text):
    return list(csv.reader(text.removeprefix("\ufeff").splitlines()))


def test_anyone_reads_a_public_tables_ledger(room):
    ann, bob = room.seat("Ann", "Bob")
    room.play_hand(ann, bob, move="fold")
    status, body = get(room, "/api/games/MAIN/ledger")
    assert (status, json.loads(body)) == (200, ann.ask("ledger"))
    assert get(room, "/api/games/other/ledger.csv")[0] == 404


def test_the_csv_is_a_download_that_a_spreadsheet_reads_as_utf_8():
    room, ann, _, _ = hosted("own_chips=on", friends=("Zoë", "007"))
    ann.ask("correct Zoë -50")
    transport = start(room, f"/api/games/{ann.code}/ledger.csv", ann.token)
    room.wait(0)
    head, _, body = transport.value().decode().partition("\r\n\r\n")
    assert ("text/csv" in head, "attachment" in head, body[0]) == (True, True, "\ufeff")
    assert cells(body) == [
        ["name", "bought_in", "cashed_out", "stack", "net", "corrected"],
        ["'007", "200", "0", "200", "0", "0"],
        ["Ann", "200", "0", "200", "0", "0"],
        ["Zoë", "200", "50", "150", "0", "-50"],
    ]


@pytest.mark.parametrize("name", ["=1+1", "-2", "+3", "@SUM(A1)", "1e5", '=a,"b"'])
def test_a_name_stays_text_and_a_loss_a_number(name):
    row = LedgerRow(name=name, bought_in=5, cashed_out=0, stack=0, net=-5)
    ledger = TableLedger(
        game="main", title="main", is_open=True, own_chips=False, rows=(row,), corrections=()
    )
    assert cells(ledger_csv(ledger).data.decode())[1] == [f"'{name}", "5", "0", "0", "-5", "0"]


@pytest.mark.parametrize("route", ["ledger", "ledger.csv"])
def test_a_home_games_ledger_needs_the_token_of_someone_in_it(route):
    room, ann, bob = hosted()
    path, stranger = f"/api/games/{ann.code}/{route}", room.guest("Cat")
    for _ in ("open", "closed"):
        statuses = [get(room, path, token)[0] for token in (bob.token, stranger.token, None, "x")]
        assert statuses == [200, 404, 404, 401]
        ann.send("close")


def test_a_right_code_costs_a_stranger_the_same_reads_as_a_wrong_one(monkeypatch):
    room, ann, _ = hosted()
    token, reads, read = room.guest("Cat").token, [], room.store.closed_games_of
    monkeypatch.setattr(room.store, "closed_games_of", lambda *a: reads.append(a) or read(*a))
    right, wrong = (get(room, f"/api/games/{code}/ledger", token) for code in (ann.code, "AAAAAA"))
    assert (right[0], right[1].replace(ann.code, "AAAAAA")) == wrong
    assert len(reads) == 2
