"""The manual must describe today's product."""

import inspect
import re
from pathlib import Path
from typing import get_args

import attrs

from merlion.config import Config
from merlion.protocol import events
from merlion.protocol.errors import Code
from merlion.protocol.reference import reference_page
from merlion.protocol.schema import schema_text
from tests.support.live import BIN, run

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text("utf-8")


def test_the_reference_page_is_current():
    assert page("commands") == reference_page()


def test_the_schema_is_current():
    assert (DOCS / "protocol.schema.json").read_text("utf-8") == schema_text()


def test_the_protocol_page_has_every_event_field_and_error_code():
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", page("protocol"), re.MULTILINE))
    assert set(Code) <= set(rows)
    for _, kind in inspect.getmembers(events, lambda member: hasattr(member, "channel")):
        fields = set(kind.__struct_encode_fields__)
        if kind is not events.SeatChanged:
            named = set(re.findall(r"`(\w+)`", rows[kind.channel]))
            assert fields - named <= {"game", "run", "table", "hand"}, kind


def config_keys(kind, prefix=""):
    for field in attrs.fields(kind):
        if kind is Config and attrs.has(field.type):
            yield from config_keys(field.type, f"{field.name}.")
        elif kind is Config and (kinds := get_args(field.type)):
            yield from config_keys(kinds[0], f"{field.name}." * (type(None) in kinds))
        else:
            yield prefix + field.name


def test_the_configuration_page_has_every_key():
    documented = re.findall(r"^\| `([\w.]+)` \|", page("configuration"), re.MULTILINE)
    assert set(config_keys(Config)) <= set(documented)


def test_the_example_of_the_public_api_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", page("architecture"), re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out in ("{2: 198, 1: 202}\n", "{2: 202, 1: 198}\n")


def test_the_bot_in_the_guide_plays(tmp_path):
    example = re.findall(r"```python\n(.*?)```", page("bots"), re.DOTALL)[0]
    (tmp_path / "my_bot.py").write_text(example)
    done = run(BIN / "merlion", "match", "--hands", "50", tmp_path / "my_bot.py", "npc:random")
    assert (done.returncode, done.stderr) == (0, "")
