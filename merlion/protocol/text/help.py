"""The text of `help` is here."""

from collections.abc import Iterator

from merlion.protocol.replies import HelpPage
from merlion.protocol.text.colour import BOLD, cards, marked
from merlion.protocol.text.layout import columns

_FIRST_HAND = (
    ("guest Ann", "Choose a name. You get play chips at once."),
    ("list", "See the games."),
    ("join main", "Sit down. You are dealt into the next hand."),
)
_MOVES = (
    ("fold", "f", "Give up this hand."),
    ("check", "k", "Pass, when there is no bet to match."),
    ("call", "c", "Match the bet."),
    ("raise 20", "r 20", "Bet or raise, to a total of 20 on this round."),
)


def help_lines(page: HelpPage, channel: str) -> Iterator[str]:
    if page.topic is None:
        yield from _first_hand()
    elif page.topic == "operator":
        yield from columns([(row.usage, row.summary) for row in page.commands], "<<")
        yield "An operator can also 'start', 'pause', 'cancel' and 'close' any game."
    elif page.topic == "clubs":
        yield from columns([(row.usage, row.summary) for row in page.commands], "<<")
        yield "Leave out CLUB if you are in only one. 'host club ...' makes a single game for it."
    elif len(page.commands) > 1:
        yield from columns([(row.usage, row.summary) for row in page.commands], "<<")
        yield "At several tables, end a command with @TABLE, as in 'fold @main'."
        yield "Leave the password off 'login' or 'register' to type it unseen."
        yield "'help clubs' lists the commands for clubs, and 'help operator' the operator's."
    else:
        (row,) = page.commands
        yield f"{marked(BOLD, row.usage)}: {row.summary}."
        if row.details:
            yield row.details
        if row.aliases:
            yield f"Also: {', '.join(row.aliases)}"


def _first_hand() -> Iterator[str]:
    yield marked(BOLD, "Your first hand")
    yield from (f"  {line}" for line in columns(_FIRST_HAND, "<<"))
    example = cards(("As", "Th"))
    yield f"You get cards of your own, such as {example}, and five more are dealt to share."
    yield "The best five cards win the pot, unless everyone else folds first."
    yield "At your turn the table is drawn, and a line with > lists what you may type:"
    yield from (f"  {line}" for line in columns(_MOVES, "<<<"))
    yield "'look' draws the table, 'say' talks to it, and 'leave' gives up your seat."
    yield "'host' makes a private game, and 'join CODE' enters a friend's."
    yield "That is hold'em. 'variants' lists the other games, and 'rules stud' explains one."
    yield "'help all' lists every command, and 'help raise' explains one."
    yield "If you see odd symbols here, type 'display plain'."
