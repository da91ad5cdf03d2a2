"""These tests load configs, and check the errors for bad ones."""

import codecs
from pathlib import Path

import pytest

from merlion.config import ConfigError, default_room, load_config

GAME = '[[cash]]\nid = "main"\n'
CUP = '[[tournament]]\nid = "cup"\n'


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "room.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_config(path)

    return load


def test_the_default_room_has_several_tables_with_npcs_on_loopback():
    config = load_config(None)
    assert len(config.cash) > 2
    assert all(game.npcs for game in config.cash)
    assert config.listen.web == "tcp:11111:interface=127.0.0.1"
    assert config.data == Path.cwd() / "merlion-data"


def test_only_the_files_games_exist_and_data_is_beside_it(load, tmp_path):
    config = load('data = "stuff"')
    assert (config.cash, config.data) == ((), tmp_path / "stuff")


def test_the_values_shown_for_the_first_default_game_are_the_defaults(load):
    assert load(GAME).cash[0] == load_config(None).cash[0]


def test_defaults_follow_the_blinds_the_seats_and_the_variant(load):
    (game,) = load(GAME + 'blinds = [5, 10]\nseats = 2\nvariant = "plo"').cash
    assert (game.buy_in, game.npcs, game.npc_mix) == ((200, 1000), 1, {"equity": 1})


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(" = ", "\u00a0= "),
        lambda text: text.replace('"flhe"', '" FLHE "').replace("buy_in", "Buy-In"),
        lambda text: text.replace("= 10000", '= "10,000"').replace("seats = 9", "seats = 9.0"),
    ],
)
def test_a_config_as_people_save_and_type_it(load, save):
    assert load(save(default_room())) == load(default_room())


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("1.5", 1.5),
        (" .5 ", 0.5),
        ("0.125", 0.125),
        ("1.1250", 1.125),
        ("1,200.5", 1200.5),
        ("1.5k", 1500),
        ("5e-2", 0.05),
        ("0.3333333333333333", 1 / 3),
    ],
)
def test_a_number_in_quotes_may_have_a_fraction(load, typed, seconds):
    assert load(f'{GAME}action_seconds = "{typed}"').cash[0].action_seconds == seconds


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (GAME + "seats = 11", "cash.main.seats must be at most 10, not 11"),
        (GAME + "seats = 2.5", "cash.main.seats must be a whole number"),
        (GAME + "seats = true", "cash.main.seats must be a whole number"),
        (GAME + "blind = [1, 2]", "cash.main.blind is not a known key. Did you mean 'blinds'?"),
        (GAME + "blinds = [2, 1]", "cash.main.blinds must be the small blind, then"),
        (GAME + "blinds = [0, 0]", "cash.main.blinds must be the small blind, then"),
        (GAME + 'blinds = "12"', "cash.main.blinds must be a list of 2"),
        (GAME + "blinds = [0.5, 1]", "cash.main.blinds must be a whole number"),
        (GAME + "buy_in = [200, 40]", "cash.main.buy_in must be the least, then"),
        (GAME + 'variant = "pineapple"', "cash.main.variant must be one of nlhe, flhe, short, plo"),
        (GAME + 'variant = ["razz", "holdem"]', "cash.main.variant must be one of nlhe, flhe"),
        (GAME + "variant = []", "cash.main.variant must list 1 to 20 variants, not 0"),
        (GAME + 'variant = "stud"\nseats = 9', "cash.main.seats must be at most 8 for stud"),
        (GAME + 'variant = "eight_game"\nseats = 7', "cash.main.seats must be at most 6"),
        (GAME + 'variant = "flhe"\nstraddle = true', "cash.main.straddle is for no-limit and"),
        (GAME + 'variant = "razz"\nrun_twice = true', "cash.main.run_twice is for games with a"),
        (GAME + 'variant = "badugi"\nbomb_pot_every = 5', "cash.main.bomb_pot_every is for games"),
        (GAME + 'variant = ["plo", "razz"]\nseats = 9', "seats must be at most 8 for razz"),
        (GAME + 'variant = "razz"\nbig_blind_ante = true', "big_blind_ante cannot be set for razz"),
        (GAME + 'variant = "stud"\nante = 1', "cash.main.ante cannot be set for stud"),
        (GAME + "npcs = 7", "cash.main.npcs must be no more than the 6 seats"),
        (GAME + "npc_mix = { shark = 1 }", "cash.main.npc_mix names 'shark'"),
        (GAME + 'npc_mix = { caller = "x" }', "cash.main.npc_mix.caller must be a whole number"),
        (GAME + "npc_mix = {}", "cash.main.npc_mix needs weights"),
        (GAME + 'variant = "plo"\nnpc_mix = { textbook = 1 }', "plays only hold'em"),
        (GAME + 'registered_only = "no"', "cash.main.registered_only must be true or false"),
        (GAME + "action_seconds = 0", "cash.main.action_seconds must be more than 0, not 0"),
        (GAME + 'pace = "1,5"', "cash.main.pace must be a number such as 2 or 1.5, not '1,5'"),
        (GAME + 'pace = "1.500"', "pace can be read two ways as '1.500'; write 1.5 or 1500"),
        (GAME + 'pace = "1.125"', "write 1.1250 or 1125"),
        (GAME + 'pace = "1e999"', "cash.main.pace must be a number"),
        (GAME + 'seats = "2.5"', "cash.main.seats must be a whole number"),
        (CUP + "late_seconds = 1e9", "late_seconds must be at most 31,536,000, not"),
        (GAME + "pace = nan", "cash.main.pace must be a number"),
        (GAME + "seats = 2\nSeats = 3", "cash.seats is given twice"),
        (GAME + GAME.replace("main", "MAIN"), "cash.MAIN.id is used by more than one game"),
        (GAME + "[[cash]]\nseats = 2", "cash[2].id is missing"),
        ('[[cash]]\nid = "a b"', "cash[1].id must be 1 to 32 letters"),
        ('[cash]\nid = "main"', "cash must be sections headed in [[double brackets]]"),
        (CUP + "levels = [[25, 50], [20, 40]]", "tournament.cup.levels level 2 lowers the blinds"),
        (CUP + "levels = [[50, 25, 0]]", "tournament.cup.levels level 1 needs a big blind"),
        (CUP + "levels = [[25]]", "tournament.cup.levels level 1 must be [small blind,"),
        (CUP + 'levels = [["break", 5], [1, 2]]', "levels has a break before level 1"),
        (CUP + "levels = [[25, 50, 0, 0]]", "levels level 1 must last from a second"),
        (CUP + "levels = [25, 50]", "tournament.cup.levels must be a list"),
        (CUP + "levels = []", "tournament.cup.levels needs at least one level"),
        (
            CUP + 'levels = "fast"',
            "tournament.cup.levels must be a list of levels, or one of turbo",
        ),
        (CUP + "seats = 4\nmin_seats = 5", "tournament.cup.min_seats must be no more than the 4"),
        (CUP + "late_seconds = -60", "tournament.cup.late_seconds must be at least 0"),
        (CUP + "min_players = 9\nmax_players = 6", "tournament.cup.min_players must be no more"),
        (
            CUP + 'start = ["19:00", "25:00"]',
            "tournament.cup.start has '25:00', which is not a time",
        ),
        (CUP + 'start = "teatime"', "tournament.cup.start has 'teatime'"),
        (CUP + 'start = ["full", "19:00"]', "tournament.cup.start has 'full'"),
        (CUP + "start = 2027-03-01", "tournament.cup.start has '2027-03-01'"),
        (CUP + "start = []", "tournament.cup.start needs at least one time"),
        (CUP + 'balancing = "luck"', "tournament.cup.balancing must be one of seats, stacks"),
        (GAME + CUP.replace("cup", "main"), "tournament.main.id is used by more than one game"),
        ('[[fastfold]]\nid = "f"\nstart = "full"', 'fastfold.f.start cannot be "full"'),
        ('[[fastfold]]\nid = "f"\nblinds = [2, 1]', "fastfold.f.blinds must be the small blind"),
        ("[listen]\ntcp = 10001", "listen.tcp must be text in quotes"),
        ("listen = 5", "listen must be a table of keys"),
        ("[limits]\ncommands_per_second = -1", "limits.commands_per_second must be at least 0"),
        ("[acounts]", "acounts is not a known key. Did you mean 'accounts'?"),
        ("seats = = 2", "not valid TOML: Invalid value (at line 1"),
        (b"# caf\xe9", "line 1 is not UTF-8"),
    ],
)
def test_a_bad_config_names_the_file_and_the_key(load, content, complaint):
    with pytest.raises(ConfigError) as caught:
        load(content)
    assert complaint in str(caught.value)
    assert "room.toml" in str(caught.value)
