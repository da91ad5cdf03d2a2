"""This package exports hand records for other programs, with only the cards the reader may see."""

from collections.abc import Callable

from attrs import frozen

from merlion.history.export.phh import phh_text
from merlion.history.export.pokerstars import pokerstars_text
from merlion.history.export.view import RecordView


@frozen
class Format:
    """This is an export format. The texts of any number of hands, joined, make a file."""

    suffix: str
    text: Callable[[RecordView], str]


FORMATS = {"phh": Format(".phhs", phh_text), "pokerstars": Format(".txt", pokerstars_text)}
