"""An invitation's link has the address that is likeliest to work for someone else."""

from tests.support.node import run_script

LAN, DOMAIN = "http://192.168.1.5:11111", "https://poker.example/room"
# The room's public URL, the page's address, the link's root, and whether it is for this machine.
CASES = (
    (None, "http://127.0.0.1:11111/#/clubs", "http://127.0.0.1:11111/", True),
    (None, "http://localhost:11111/", "http://localhost:11111/", True),
    (None, "http://[::1]:11111/", "http://[::1]:11111/", True),
    (None, "http://0.0.0.0:11111/", "http://0.0.0.0:11111/", True),
    (None, "https://127.example/?socket=x", "https://127.example/?socket=x", False),
    (LAN, "http://127.0.0.1:11111/", f"{LAN}/", False),
    (LAN, "https://tunnel.example/", "https://tunnel.example/", False),
    ("http://[2001:db8::1]", "http://10.0.0.2/", "http://10.0.0.2/", False),
    ("http://localhost", f"{LAN}/", f"{LAN}/", False),
    (DOMAIN, f"{LAN}/", f"{DOMAIN}/", False),
    (DOMAIN, "http://localhost/", f"{DOMAIN}/", False),
)


def test_a_link_prefers_a_name_and_then_the_address_that_the_page_has():
    links = run_script("browser_links.js", [case[:2] for case in CASES])
    assert links == [[f"{root}#/invite/X", is_local] for *_, root, is_local in CASES]
