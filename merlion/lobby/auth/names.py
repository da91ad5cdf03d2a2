"""Players' names are validated and compared here."""

import unicodedata

from merlion.npc.nicknames import is_nickname
from merlion.protocol.errors import Code, Refusal
from merlion.protocol.events import ROOM_NAME

MAX_NAME_LENGTH = 24

_PUNCTUATION = "_-.'\u00b7\u30fb"
# Persian and some Indic scripts need these between letters. They do not tell names apart.
_JOINERS = "\u200c\u200d"
# Unicode files these as letters or marks, yet they show as nothing.
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, width or accent encoding."""
    folded = unicodedata.normalize("NFKC", name.strip()).casefold()
    # Turkish pairs a dotless i with I, and i with a dotted capital, so all four must be one letter.
    folded = folded.replace("\u0131", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFKC", "".join(c for c in folded if c not in _JOINERS))


def checked_name(typed: str) -> str:
    """Return the name as others will see it, or raise a Refusal if nobody may have it."""
    name = unicodedata.normalize("NFKC", typed.strip())
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise Refusal(Code.BAD_COMMAND, f"A name has 1 to {MAX_NAME_LENGTH} characters.")
    starts_well = name[0].isalnum() or name[0] == "_"
    if not starts_well or not all(map(_is_allowed, name)):
        message = "A name is one word of letters and digits, in any script, and may hold _ - . '"
        raise Refusal(Code.BAD_COMMAND, message)
    if is_nickname(name_key(name)) or name_key(name) == name_key(ROOM_NAME):
        raise Refusal(Code.NAME_TAKEN, f"The name {name} is taken.")
    return name


def _is_allowed(character: str) -> bool:
    if character in _PUNCTUATION + _JOINERS:
        return True
    is_invisible = any(word in unicodedata.name(character, "") for word in _INVISIBLE)
    return unicodedata.category(character)[0] in "LMN" and not is_invisible
