"""The host form has every setting, reads what people type, and sends only what has changed."""

import pytest

from tests.support.node import run_script
from tests.support.room import Room

# With these on, no field is hidden.
EVERYTHING = {
    "cash": {"npcs": 2, "bomb_pot_every": 5},
    "tournament": {"npcs": 2, "rebuys": 1, "addon": True, "bounty": 10, "balancing": "stacks"}
    | {"start": "23:59", "payouts": [62.5, 37.5], "rebuy_seconds": 90},
}
TYPED = (
    ("payouts", "50/30/20", [50, 30, 20]),
    ("payouts", "50%, 30%, 20%", [50, 30, 20]),
    ("payouts", "50,30,20", [50, 30, 20]),
    ("payouts", " 50 30\t20 ", [50, 30, 20]),
    ("payouts", "50-30-20", [50, 30, 20]),
    ("payouts", "62,5; 37,5", [62.5, 37.5]),
    ("stack", "1.5k", 1500),
    ("level_seconds", "7,5", 450),
    ("late_seconds", "1,000", 60_000),
)
MISTYPED = (("payouts", "half"), ("payouts", "110 -10"), ("entry", "1.5"), ("levels", " "))


def forms(*described):
    return run_script("browser_host_form.js", described)["forms"]


@pytest.fixture
def preview():
    host = Room().guest("Ann")

    def preview(kind, settings):
        return host.ask({"cmd": "preview", "kind": kind, "settings": settings})

    return preview


@pytest.mark.parametrize("kind", EVERYTHING)
def test_every_setting_has_a_field_that_gives_its_value_back(preview, kind):
    settings = preview(kind, EVERYTHING[kind])["settings"]
    settings.pop("timezone", None)  # The form sends a start with its offset, so needs no zone.
    (form,) = forms({"kind": kind, "filled": settings})
    assert sorted(form["keys"]) == sorted(settings)
    assert (form["settings"], form["faults"]) == (settings, {})


def test_the_room_takes_every_preset(preview):
    for preset in run_script("browser_host_form.js", [])["presets"]:
        assert preview(preset["kind"], preset["settings"])["settings"].items() >= (
            preset["settings"].items()
        )


def test_numbers_and_payouts_are_read_as_people_type_them():
    read = forms(*({"kind": "tournament", "typed": {key: text}} for key, text, _ in TYPED))
    assert [form["settings"] for form in read] == [{key: value} for key, _, value in TYPED]


def test_what_cannot_be_read_is_a_fault_of_its_own_field():
    read = forms(*({"kind": "tournament", "typed": {key: text}} for key, text in MISTYPED))
    assert [(list(f["faults"]), f["settings"]) for f in read] == [([k], {}) for k, _ in MISTYPED]


def test_an_edit_sends_changes_and_clears_what_no_longer_applies(preview):
    saved = preview("tournament", {"bounty": 20, "progressive": True, "stack": 5000})["settings"]
    typed = {"entry": "100", "bounty": "0", "stack": "", "title": "Sunday"}
    (form,) = forms({"kind": "tournament", "saved": saved, "typed": typed})
    assert form["settings"] == {"bounty": 0, "progressive": None, "stack": None, "title": "Sunday"}


def test_a_sheet_that_was_given_as_a_list_is_shown_as_the_same_levels(preview):
    levels = [[25, 50, 0, 15], ["break", 10], [50, 100], [500, 1000, 100]]
    (form,) = forms({"kind": "tournament", "filled": {"levels": levels}})
    listed = preview("tournament", {"levels": levels})["structure"]
    assert preview("tournament", form["settings"])["structure"] == listed
