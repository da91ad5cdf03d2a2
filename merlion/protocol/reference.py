"""This writes the reference page: `python -m merlion.protocol.reference > docs/commands.md`."""

from collections.abc import Iterable

from msgspec import structs

from merlion.protocol.catalogue import CATALOGUE
from merlion.protocol.entry import Entry

_INTRODUCTION = f"""\
# Commands

Every kind of connection takes these, as words or as JSON. [Playing](playing.md) shows them in use,
and [the protocol](protocol.md) gives their replies. `python -m {__spec__.name}` writes this page.

| Words | Also | JSON fields (optional in brackets) | Does |
|---|---|---|---|
"""


def reference_page() -> str:
    return _INTRODUCTION + "".join(map(_row, CATALOGUE))


def _row(entry: Entry) -> str:
    fields = structs.fields(entry.command)
    required = [field.name for field in fields if field.required]
    optional = [f"[{field.name}]" for field in fields if field.name not in required]
    cells = (_code([entry.usage]), _code(entry.aliases), _code(required + optional), entry.summary)
    return f"| {' | '.join(cells)} |\n"


def _code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


if __name__ == "__main__":
    print(reference_page(), end="")
