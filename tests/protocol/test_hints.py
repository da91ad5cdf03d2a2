"""Text that goes out as JSON suits any client, and advice on what to type is kept in a `hint`."""

import ast
import re
from pathlib import Path

import pytest

import merlion
from merlion.games.tournament.balancing.seating import Reason
from merlion.protocol.catalogue import BY_WORD
from tests.support.room import Room, cash
from tests.support.terminal import COLOUR, Terminal

PACKAGE = Path(merlion.__file__).parent
PROTOCOL_PAGE = Path(__file__).parents[2] / "docs/protocol.md"
# These write only for terminals, for `help`, or about the syntax of typed words.
FOR_TYPISTS = ("cli/", "protocol/text/", "protocol/reference.py", "protocol/host_words.py")
FOR_TYPISTS += ("protocol/catalogue.py", "protocol/club_catalogue.py", "protocol/parsing.py")
FOR_TYPISTS += ("net/terminal/", "client/", "sandbox/", "service/")

_COMMAND = "|".join(re.escape(word) for word in BY_WORD if len(word) > 1)
# `seats` and `start` are settings too, which an error may name.
_SETTING = r"(?:seats|start)' (?:must|cannot|is|needs)\b"
ADVICE = re.compile(rf"(?<!\w)'(?!{_SETTING})(?:{_COMMAND})[' ]|\b[Tt]ype\b ['a-z]|Name one|\s@\S")


def modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        yield path.relative_to(PACKAGE).as_posix(), ast.parse(path.read_text("utf-8"))


def calls(tree):
    return (node for node in ast.walk(tree) if isinstance(node, ast.Call))


def is_hint(node):
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0]) == "hint"
    return isinstance(node, ast.keyword) and node.arg == "hint"


def texts(node):
    """Yield each string but docstrings and hints. An f-string's values come after it."""
    if is_hint(node) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
        for part in node.values:
            yield from texts(part.value) if isinstance(part, ast.FormattedValue) else ()
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    else:
        for child in ast.iter_child_nodes(node):
            yield from texts(child)


def advice_in(tree):
    is_sql = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|WHERE|CASE)\b").search
    refusals = (ast.unparse(call) for call in calls(tree) if ast.unparse(call.func) == "Refusal")
    pasted = [source for source in refusals if "{hint}" in source]
    return [text for text in texts(tree) if ADVICE.search(text) and not is_sql(text)] + pasted


def test_no_text_outside_a_hint_says_what_to_type():
    found = {name: advice_in(tree) for name, tree in modules() if not name.startswith(FOR_TYPISTS)}
    assert {name: advice for name, advice in found.items() if advice} == {}


@pytest.mark.parametrize(
    "source",
    [
        """notify("You sit out until 'back'.")""",
        """message = f"It is full. 'join {game}' waits." """,
        """Refusal(code, f"End it with @{table}.", hint="Try 'help'.")""",
        """hint = "Try 'list'."; Refusal(code, f"No such game. {hint}")""",
        """text = "To go on, 'start' it." """,
    ],
)
def test_the_search_finds_advice(source):
    assert len(advice_in(ast.parse(source.strip()))) == 1


def topics_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and ast.unparse(node).startswith("topic, "):
            pairs = (each for each in ast.walk(node.value) if isinstance(each, ast.Tuple))
            yield from (pair.elts[0].value for pair in pairs)
    for call in calls(tree):
        named = [each.value for each in call.keywords if (each.arg or "").endswith("topic")]
        is_notice = re.search(r"(?i)notify|_tell|_broadcast", ast.unparse(call.func))
        for argument in (*named, *(call.args if is_notice else ())):
            if isinstance(argument, ast.Constant) and re.fullmatch("[a-z_]+", f"{argument.value}"):
                yield argument.value


def test_the_protocol_page_has_every_topic_and_no_other():
    table = PROTOCOL_PAGE.read_text("utf-8").partition("| A `notice` about")[2].split("\n\n")[0]
    documented = set(re.findall(r"`(\w+)`", table.partition("|---|")[2]))
    assert {topic for _, tree in modules() for topic in topics_in(tree)} | set(Reason) == documented


def test_a_terminal_reads_the_hint_after_the_text():
    room = Room(cash(action_seconds=1, time_bank_seconds=0))
    error = room.connect().refusal("info xyzzy")
    assert (error["message"], error["hint"]) == (
        "There is no game 'xyzzy'.",
        "'list' shows the games.",
    )
    terminal = Terminal(room)
    assert f"{error['message']} {error['hint']}" in terminal.type("info xyzzy")
    (ann,) = room.seat("Ann")
    for line in ("guest Bob", "join main"):
        terminal.type(line)
    notice = room.run_until(lambda: [each for each in ann.all("notice") if each["hint"]])[0]
    assert notice["text"] == "Your time ran out again. You sit out until you come back."
    ann.ask("back")
    room.run_until(lambda: "again" in terminal.text)
    shown = " ".join(COLOUR.sub("", terminal.text).split())
    assert f"{notice['text']} Type 'back' to play on." in shown
