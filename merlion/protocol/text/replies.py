"""Replies in words."""

from collections.abc import Iterator
from functools import singledispatch
from itertools import groupby
from textwrap import wrap

from merlion.protocol import replies as r
from merlion.protocol.rows import PastHand
from merlion.protocol.text import phrases

_WIDTH = 78

# Other bare replies need no words: the event that follows them says what happened.
_ACKNOWLEDGEMENTS = {
    "watch": "You are watching {game}. 'unwatch' stops.",
    "unwatch": "You have stopped watching {game}.",
    "sitout": "You are sitting out at {game} from the next hand. 'back' deals you in again.",
    "back": "You are back at {game}.",
}


@singledispatch
def reply_lines(reply: r.Reply, channel: str) -> Iterator[str]:
    if isinstance(reply, r.GameReply) and channel in _ACKNOWLEDGEMENTS:
        yield _ACKNOWLEDGEMENTS[channel].format(game=reply.game)


@reply_lines.register
def _error(reply: r.Error, channel: str) -> Iterator[str]:
    yield f"Error: {reply.message}"


@reply_lines.register
def _profile(reply: r.Profile, channel: str) -> Iterator[str]:
    elsewhere = f", besides those at {', '.join(reply.games)}" if reply.games else ""
    yield f"You are {reply.name}, with {reply.chips:,} chips{elsewhere}."


@reply_lines.register
def _signed_in(reply: r.SignedIn, channel: str) -> Iterator[str]:
    yield from _profile(reply, channel)
    if not reply.registered:
        yield f"To come back as {reply.name}, type: resume {reply.token}"
    if not reply.games:
        yield "'list' shows the games, and 'join GAME' takes a seat."


@reply_lines.register
def _games(reply: r.GameList, channel: str) -> Iterator[str]:
    rows = [("Game", "Variant", "Blinds", "Buy-in", "Players", "")]
    for game in reply.games:
        notes = [f"{game.waiting} waiting"] if game.waiting else []
        notes += ["accounts only"] if game.registered_only else []
        rows.append(
            (
                game.id,
                phrases.VARIANT_TITLES[game.variant],
                phrases.stakes(game.blinds, game.ante),
                f"{game.buy_in[0]:,}-{game.buy_in[1]:,}",
                f"{game.players}/{game.seats}",
                ", ".join(notes),
            )
        )
    yield from phrases.columns(rows, "<<>>><") if reply.games else ["There are no games."]


@reply_lines.register
def _joined(reply: r.Joined, channel: str) -> Iterator[str]:
    if reply.waiting:
        yield f"You are number {reply.waiting} on the waiting list for {reply.game}."
    else:
        yield f"You have seat {reply.seat} at {reply.game}."


@reply_lines.register
def _left(reply: r.Left, channel: str) -> Iterator[str]:
    if reply.after_hand:
        yield f"You leave {reply.game}, with your chips, when this hand ends."
    else:
        yield f"You have left {reply.game}."


@reply_lines.register
def _topped_up(reply: r.ToppedUp, channel: str) -> Iterator[str]:
    yield f"You add {reply.chips:,} chips{' when this hand ends' if reply.after_hand else ''}."


@reply_lines.register
def _standings(reply: r.StandingsPage, channel: str) -> Iterator[str]:
    rows = [
        (f"{row.place:,}", phrases.player(row.name, row.npc), f"{row.stack:,}")
        for row in reply.standings
    ]
    yield from phrases.columns([("Place", "Player", "Stack"), *rows], "><>")


@reply_lines.register
def _help(reply: r.HelpPage, channel: str) -> Iterator[str]:
    yield from phrases.columns([(row.usage, row.summary) for row in reply.commands], "<<")
    if len(reply.commands) > 1:
        yield "At several tables, end a command with @TABLE, as in 'fold @main'."
        yield "Leave the password off 'login' or 'register' to type it unseen."
    elif reply.commands[0].aliases:
        yield f"Also: {', '.join(reply.commands[0].aliases)}"


@reply_lines.register
def _history(reply: r.PastHands, channel: str) -> Iterator[str]:
    if not reply.hands:
        yield "You have not finished a hand yet."
    # Oldest first, which leaves the newest beside the cursor.
    for hand in reversed(reply.hands):
        yield from _past_hand(hand)


def _past_hand(hand: PastHand) -> Iterator[str]:
    names = {row.seat: row.name for row in hand.seats}
    net = sum(row.stack - row.starting_stack for row in hand.seats if row.seat == hand.seat)
    yield f"Hand {hand.hand} at {hand.table}: {phrases.cards(hand.cards)}, {net:+,}"
    details = []
    for street, actions in groupby(hand.actions, key=lambda row: row.street):
        moves = (
            f"{names[row.seat]} {phrases.move(row.action, row.amount, row.added)}"
            for row in actions
        )
        details.append(f"{street.capitalize()}: {', '.join(moves)}.")
    if hand.board:
        details.append(f"Board: {phrases.cards(hand.board)}.")
    for row in hand.seats:
        if row.cards and row.seat != hand.seat:
            details.append(f"{row.name} shows {phrases.cards(row.cards)}.")
    for detail in (*details, *phrases.winnings(hand.pots, names)):
        yield from wrap(detail, _WIDTH, initial_indent="  ", subsequent_indent="    ")
