import pytest

from merlion.config import Config
from merlion.config.source import FileSource
from merlion.games.tournament.settings import TournamentSettings
from merlion.protocol.errors import Refusal


def test_a_suggestion_ends_with_its_question_mark():
    source = FileSource(Config(), None, lambda config: None)
    with pytest.raises(Refusal) as refused:
        source.read_settings(TournamentSettings, {"id": "cup", "timezone": "America/New_Yrok"})
    assert refused.value.message.endswith("'America/New_York'?")
