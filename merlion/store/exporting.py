"""Stored hands as the text of a file, a page at a time."""

from merlion.history.export import Format
from merlion.history.export.view import RecordView
from merlion.store import hands
from merlion.store.database import Connection


def text_page(
    db: Connection, wanted: hands.HandFilter, form: Format, after: int, size: int
) -> tuple[list[str], int | None]:
    """Return each hand's text, and the `after` of the next page if there may be one."""
    page = hands.page(db, wanted, after, size)
    views = [
        RecordView.with_all_cards(record)
        if wanted.player is None
        else RecordView.of_player(record, wanted.player)
        for record in page.records
    ]
    return [form.text(view) for view in views], page.after
