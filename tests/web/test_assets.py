"""The client's files are compressed, and are not sent again to a browser that has them."""

import gzip
import re

from tests.web.test_http_limits import STATIC, Web, get


def fetch(web, path, header=""):
    head, _, body = web.send(get(path, header)).read().partition(b"\r\n\r\n")
    return head.decode(), body


def etag_of(web, path):
    return re.search(r"ETag: (\S+)", fetch(web, path)[0])[1]


def test_a_file_is_compressed_only_for_a_client_that_accepts_it():
    web, source = Web(), (STATIC / "js" / "main.js").read_bytes()
    head, body = fetch(web, "/js/main.js", "Accept-Encoding: br,gzip, deflate")
    assert "Content-Encoding: gzip" in head
    assert gzip.decompress(body) == source
    for header in ("", "Accept-Encoding: gzip;q=0"):
        head, body = fetch(web, "/js/main.js", header)
        assert "Content-Encoding" not in head
        assert body == source


def test_a_file_is_sent_again_only_if_the_browsers_copy_differs():
    web = Web()
    head, body = fetch(web, "/js/main.js", f"If-None-Match: {etag_of(web, '/js/main.js')}")
    assert (head.split()[1], body) == ("304", b"")
    assert "Cache-Control: no-cache" in head
    head, body = fetch(web, "/js/main.js", f"If-None-Match: {etag_of(web, '/icon.svg')}")
    assert (head.split()[1], body) == ("200", (STATIC / "js" / "main.js").read_bytes())
