"""An invitation's link has the likeliest address, and is read out of whatever is pasted."""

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
    links = run_script("browser_links.js", {"pairs": [case[:2] for case in CASES]})["links"]
    assert links == [[f"{root}#/invite/X", is_local] for *_, root, is_local in CASES]


PASTED = {
    "ABC-DEF.": {"code": "ABC-DEF"},
    " (abc def)!\n": {"code": "abc def"},
    "«ABCDEF»…": {"code": "ABCDEF"},
    "*ABCDEF* 🎉": {"code": "ABCDEF"},
    "high_stakes_": {"code": "high_stakes_"},
    "?!": {"code": ""},
    f"Come along: <{DOMAIN}/#/game/ABCDEF>, at 8.": {"page": "game", "code": "ABCDEF"},
    f"[here]({LAN}/#/invite/XTA9A4QP77F8).": {"page": "invite", "code": "XTA9A4QP77F8"},
    f"{LAN}/#/game/sng/12.": {"page": "game", "code": "sng", "run": "12"},
}


def test_a_pasted_invite_is_read_without_the_marks_around_it():
    invites = run_script("browser_links.js", {"pasted": list(PASTED)})["invites"]
    assert invites == list(PASTED.values())
