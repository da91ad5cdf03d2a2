"""A page other than a table's is measured here, at each size of screen that the client supports."""

from tests.support.pages import script

SCREENS = {
    "iPhone": (390, 664),
    "small phone": (360, 640),
    "phone on its side": (844, 390),
    "laptop": (1280, 720),
}


def assert_legible(page):
    """Nothing is too small, cut off or covered. Touch targets count if the page `has_touch`."""
    before = page.viewport_size
    for width, height in SCREENS.values():
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(script("page_faults")) == [], (width, height)
    page.set_viewport_size(before)
