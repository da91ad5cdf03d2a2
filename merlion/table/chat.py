"""A line of chat is cleaned and checked here. `lobby/` limits how often one may be sent."""

from merlion.protocol.errors import Code, Refusal
from merlion.protocol.plain_text import plain

MAX_CHAT_LENGTH = 500


def chat_line(typed: str) -> str:
    text = plain(typed)
    if not text:
        raise Refusal(Code.BAD_COMMAND, "There is nothing in that to say.")
    if len(text) > MAX_CHAT_LENGTH:
        raise Refusal(Code.BAD_COMMAND, f"A chat line holds {MAX_CHAT_LENGTH} characters at most.")
    return text
