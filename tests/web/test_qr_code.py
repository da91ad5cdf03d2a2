"""These tests ask for QR codes, and read them back with another library."""

import re
from urllib.parse import quote

import numpy
import pytest
import zxingcpp
from attrs import evolve

from merlion.web.qr_code import CODES_PER_ADDRESS_MINUTE, CODES_PER_SECOND, MAX_LINK_BYTES
from tests.web.test_http_limits import PROXY, Web, get, statuses

HOST = "Host: 192.168.1.20:11111"
OWN = "http://192.168.1.20:11111/#/join/ABCDEF"


@pytest.fixture
def web():
    web = Web()
    lobby = web.room.lobby
    lobby.settings = evolve(lobby.settings, public_url="https://Pöker.example:443/room/")
    return web


def route(link):
    return f"/qr.svg?text={quote(link, safe='')}"


def scan(svg):
    """Draw the picture's horizontal strokes, and decode them."""
    size = int(re.search(r'viewBox="0 0 (\d+)', svg)[1])
    pixels, x, y = numpy.full((size, size), 255, numpy.uint8), 0, 0.0
    path = re.search(r'stroke="#000" d="([^"]+)"', svg)[1]
    for command, numbers in re.findall(r"([Mmh])([^Mmh]+)", path):
        if command == "h":
            pixels[int(y), x : x + int(numbers)] = 0
            x += int(numbers)
        else:
            across, down = numbers.split()
            x, y = x + int(across), y + float(down)
    return zxingcpp.read_barcode(pixels.repeat(4, 0).repeat(4, 1)).text


@pytest.mark.parametrize(
    "link",
    [
        OWN,
        "https://192.168.1.20:11111",
        "https://xn--pker-5qa.example/room/?invite=a&b=c#/join/ABCDEF",
        "https://Pöker.example:443/room/#/join/ABCDEF",
        OWN.ljust(MAX_LINK_BYTES, "x"),
    ],
)
def test_a_link_into_the_room_scans_as_itself(web, link):
    head, _, svg = web.send(get(route(link), HOST)).value().decode().partition("\r\n\r\n")
    assert "Content-Type: image/svg+xml" in head
    assert scan(svg) == link


@pytest.mark.parametrize(
    "text",
    [
        "",
        "hello",
        b"http://192.168.1.20:11111/\xff",
        "https://other.example/",
        "http://192.168.1.20:1111/",
        "http://192.168.1.20:11111.other.example/",
        "http://192.168.1.20:11111@other.example/",
        "http://other.example\\@192.168.1.20:11111/",
        "http://192.168.1.20:11111/ or https://other.example/",
        "http://192.168.1.20:11111/\nhello",
        "javascript://192.168.1.20:11111/",
        "http://[/",
        "https://pöker.example/roomy/",
        "https://pöker.example/room/%2e%2e/other",
        OWN.ljust(MAX_LINK_BYTES + 1, "x"),
    ],
)
def test_any_other_text_is_refused(web, text):
    response = web.send(get(route(text), HOST)).value()
    assert statuses(response) == [400]
    assert b"must be a link into this room" in response


def test_the_picture_is_the_same_whether_or_not_the_game_exists(web):
    code = web.room.guest("Ann").ask("host")["game"]
    request = get(route(OWN.replace("ABCDEF", code)), HOST)
    pictures = [room.send(request).value().partition(b"\r\n\r\n")[2] for room in (web, Web())]
    assert pictures[0] == pictures[1]
    assert pictures[0].startswith(b"<svg")


def test_it_counts_toward_the_limit_on_requests():
    web = Web(http_requests_per_address_minute=2)
    assert [web.status(path, header=HOST) for path in (route(OWN), "/", "/")] == [200, 200, 429]


def test_each_address_and_the_whole_room_have_a_limit(web):
    def status(client):
        return web.status(route(OWN), PROXY, f"{HOST}\r\nX-Forwarded-For: 10.1.0.{client}")

    assert [status(n) for n in range(CODES_PER_SECOND + 1)] == [200] * CODES_PER_SECOND + [429]
    web.room.wait(60)
    served = 0
    while status(1) == 200 and served < 100:
        served += 1
        web.room.wait(1 / CODES_PER_SECOND)
    assert served == pytest.approx(CODES_PER_ADDRESS_MINUTE, abs=2)
    assert status(2) == 200
