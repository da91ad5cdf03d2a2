"""The replies to an operator, in words."""

from collections.abc import Iterator

from merlion.protocol import replies as r
from merlion.protocol.text import phrases
from merlion.protocol.text.layout import columns


def operator_lines(reply: r.Done | r.Crowd | r.Acts, channel: str) -> Iterator[str]:
    if isinstance(reply, r.Crowd):
        rows = [
            (row.name or "-", row.address, "muted" * row.muted, ", ".join(row.games))
            for row in reply.visitors
        ]
        yield from columns([("Player", "Address", "", "Games"), *rows], "<<<<")
        yield f"Shown: {len(rows):,} of {reply.connections:,} connections."
    elif isinstance(reply, r.Acts):
        acts = [f"{phrases.moment(row.time)}, {row.operator}: {row.act}" for row in reply.acts]
        yield from reversed(acts or ["No operator has done anything yet."])
    else:
        yield reply.text
    if isinstance(reply, r.PasswordReset):
        yield f"They can log in once, with: {reply.password}"
