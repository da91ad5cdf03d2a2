"""A browser and a bot play through a real Caddy with TLS, set up as docs/deployment.md says."""

import os
import re
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from textwrap import dedent

import pytest

from merlion.client import CALL, Bot, ClientError, play
from merlion.sandbox.servers import free_port, program
from tests.support.cluster import require
from tests.support.live import PROJECT, eventually, serving, stop, write_config
from tests.support.pages import await_turn, own_cards, press
from tests.support.room import cash

# These keep Caddy on loopback, with its own CA, and out of the machine's trust store.
GLOBAL_OPTIONS = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    ocsp_stapling off
    skip_install_trust
    storage file_system storage
}
"""


def recipe(language, domain):
    page = (PROJECT / "docs/deployment.md").read_text("utf-8")
    block = re.search(rf"```{language}\n(.*?) *```", page, re.DOTALL)[1]
    return dedent(block).replace("poker.example", domain)


@pytest.fixture
def server(tmp_path):
    require("caddy")
    port = free_port()
    domain = f"localhost:{port}"
    top, _, listen = recipe("toml", domain).partition("[listen]")
    config = write_config(tmp_path, listen, cash(pace=0))
    config.write_text(top + config.read_text())
    homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
    with serving(config) as server, (tmp_path / "caddy.log").open("w") as log:
        site = recipe("caddyfile", domain).replace(":11111", f":{server.ports['web']}")
        (tmp_path / "Caddyfile").write_text(GLOBAL_OPTIONS + site)
        server.url = f"https://{domain}"
        server.ca_file = tmp_path / "storage/pki/authorities/local/root.crt"
        caddy = subprocess.Popen(
            [program("caddy"), "run"], cwd=tmp_path, env=os.environ | homes, stdout=log, stderr=log
        )

        def has_certificate():
            assert caddy.poll() is None, (tmp_path / "caddy.log").read_text()
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), 5) as plain:
                context = ssl.create_default_context(cafile=server.ca_file)
                context.wrap_socket(plain, server_hostname="localhost").close()
                return True
            return False

        try:
            eventually(has_certificate)
            yield server
        finally:
            stop(caddy)


class Caller(Bot):
    def act(self, view):
        return CALL

    def hand_ended(self, outcome):
        self.outcome = outcome


def test_a_browser_and_a_bot_play_a_hand_through_caddy(server, visit):
    bot = Caller()
    with pytest.raises(ClientError, match="certificate was refused"):
        play(bot, "main", url=server.url)

    sockets = []
    page = visit(
        url=server.url,
        before=lambda page: page.on("websocket", lambda opened: sockets.append(opened.url)),
        ignore_https_errors=True,  # Chromium could learn Caddy's CA only from a trust store.
    )
    press(page, "Play now")
    pool = ThreadPoolExecutor(1)
    options = {"url": server.url, "ca_file": server.ca_file, "hands": 1, "reconnect_seconds": 0}
    playing = pool.submit(play, bot, "main", **options)
    pool.shutdown(wait=False)
    await_turn(page)
    assert len(own_cards(page)) == 2
    eventually(lambda: page.keyboard.press("c") or playing.done())

    assert playing.result().hands == 1
    assert sorted(bot.outcome.names.values()) == ["Ann", "Caller"]
    assert len(bot.outcome.board) == 5
    assert sockets == [f"{server.url.replace('https', 'wss')}/ws"]
    is_drawn = """async (link) => {
        const image = new Image();
        image.src = `qr.svg?text=${encodeURIComponent(link)}`;
        await image.decode();
        return image.naturalWidth > 0;
    }"""
    assert page.evaluate(is_drawn, f"{server.url}/#/join/ABCDEF")
