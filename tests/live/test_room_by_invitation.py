"""A real room by invitation shows a stranger nothing, on any listener."""

import re
from urllib.error import HTTPError

import pytest

from tests.support.club_access import BY_INVITATION
from tests.support.cluster import get
from tests.support.live import LineSocket, WebSocket, eventually, serving, write_config
from tests.support.room import cash

TRIED = ("list", "info hidden", "standings hidden", "watch hidden", "ledger hidden", "who", "clubs")


def test_the_banners_link_makes_an_admin_and_strangers_see_nothing(tmp_path):
    with serving(write_config(tmp_path, BY_INVITATION, cash("hidden"))) as server:
        ports, code = server.ports, eventually(lambda: re.search(r"invite/(\w+)", server.output))[1]
        with (
            LineSocket(ports["tcp"]) as admin,
            LineSocket(ports["tcp"]) as tcp,
            LineSocket(ports["telnet"]) as telnet,
            WebSocket(ports["web"]) as web,
        ):
            for words in (f"invitation {code}", "register Zelda secret", f"claim {code}"):
                admin.ask(words)
            admin.ask("join hidden")
            admin.ask("broadcast Zelda is at hidden")
            for stranger in (tcp, telnet, web):
                for words in (*TRIED, f"invitation {code}"):
                    stranger.send(words)
                heard = ""
                while "used up" not in heard:
                    heard += str(stranger.receive())
                assert heard.count("This room is by invitation") == len(TRIED)
                assert not re.search("hidden|Zelda", heard)
        for route in ("", "/hidden/standings", "/hidden/ledger", "/hidden/ledger.csv"):
            with pytest.raises(HTTPError, match="401") as refused:
                get(ports["web"], f"/api/games{route}")
            refused.value.close()
        for route in ("/healthz", "/metrics", "/"):
            assert not re.search('Zelda|"hidden', get(ports["web"], route, bytes.decode))
