"""This module reads ACPC game files, which define a game whose stacks are reset each hand."""

from pathlib import Path

from attrs import field, frozen

from merlion.acpc.game_file import MAX_NUMBER, BadGameFile, GameFile
from merlion.poker import FixedLimitHoldem, Stakes, Street, Variant
from merlion.poker.cards import DECK, RANKS, SUITS
from merlion.poker.variants import VARIANTS, variant_named
from merlion.poker.variants.custom import (
    UNCAPPED,
    Definition,
    custom_variant,
    definition_of,
    equivalent_definition,
)
from merlion.poker.variants.variant import FLOP_ROUNDS, MAX_PLAYERS, MIN_PLAYERS
from merlion.protocol.amounts import MAX_CHIPS
from merlion.textfile import UnreadableFile, read_text

__all__ = [
    "BadGameFile",
    "GameDef",
    "acpc_variants",
    "parse_gamedef",
    "read_gamedef",
    "usual_game",
]

_USUAL_STACK = 20_000
_HOLDEM_BOARD = tuple(each.board for each in FLOP_ROUNDS)

# These are the most that ACPC programs can hold.
_MAX_HOLE_CARDS, _MAX_BOARD_CARDS = 3, 7


@frozen
class GameDef:
    """This is a game whose stacks are reset each hand.

    `stacks` go by position, from the button's left. `skipped_lines` are the numbers of any lines
    in its file that set nothing.
    """

    variant: Variant
    stakes: Stakes
    stacks: tuple[int, ...]
    skipped_lines: tuple[int, ...] = field(default=(), eq=False, repr=False)

    @property
    def fits_acpc(self) -> bool:
        """True if the ACPC protocol can express this game."""
        return equivalent_definition(self.variant, self.stakes, len(self.stacks)) is not None

    @property
    def is_holdem(self) -> bool:
        """True if the cards are dealt as in hold'em, whatever the blinds and the order of play."""
        if (game := definition_of(self.variant)) is None:
            return self.variant.is_holdem
        cards = game.ranks * game.suits, game.hole_cards, game.board_cards
        return cards == (len(DECK), 2, _HOLDEM_BOARD)


def usual_game(variant: Variant, players: int) -> GameDef:
    """Return a variant's game at the stakes that are usual between bots."""
    return GameDef(variant, Stakes(*variant.usual_blinds), (_USUAL_STACK,) * players)


def acpc_variants() -> list[str]:
    """Return the names of the variants that the ACPC protocol can express."""
    return [name for name, each in VARIANTS.items() if usual_game(each, MIN_PLAYERS).fits_acpc]


def read_gamedef(path: Path) -> GameDef:
    try:
        return parse_gamedef(read_text(path))
    except UnreadableFile as error:
        raise BadGameFile(str(error)) from error


def parse_gamedef(text: str) -> GameDef:
    """Return a file's game, or raise BadGameFile. One that is in the registry keeps its name."""
    file = GameFile(text)
    definition = _definition(file)
    stacks = _stacks(file, definition)
    return GameDef(_variant(definition), definition.stakes, stacks, tuple(file.skipped_lines))


def _definition(file: GameFile) -> Definition:
    players = file.number("numPlayers", MIN_PLAYERS, MAX_PLAYERS)
    rounds = file.number("numRounds", 1, len(Street), default=len(FLOP_ROUNDS))
    ranks = file.number("numRanks", 1, len(RANKS), default=len(RANKS))
    suits = file.number("numSuits", 1, len(SUITS), default=len(SUITS))
    hole_cards = file.number("numHoleCards", 1, _MAX_HOLE_CARDS, default=2)
    board_cards = _board_cards(file, rounds)
    if (needed := players * hole_cards + sum(board_cards)) > ranks * suits:
        deck = f"and numSuits make a deck of {ranks * suits} cards, but a hand needs {needed}"
        raise file.error("numRanks", deck)
    openers = file.numbers("firstPlayer", rounds, 1, players, default=1)
    raises = file.numbers("maxRaises", rounds, default=UNCAPPED)
    return Definition(
        ranks=ranks,
        suits=suits,
        hole_cards=hole_cards,
        board_cards=board_cards,
        blinds=file.numbers("blind", players, default=0 if "blind" in file else None),
        openers=tuple(position - 1 for position in openers),
        # A round's last action is never a raise, so one less than UNCAPPED is no cap either.
        raises=tuple(n if file.is_limit or n < UNCAPPED - 1 else UNCAPPED for n in raises),
        bet_sizes=_bet_sizes(file, raises) if file.is_limit else None,
    )


def _board_cards(file: GameFile, rounds: int) -> tuple[int, ...]:
    if "numBoardCards" not in file and rounds == len(FLOP_ROUNDS):
        return _HOLDEM_BOARD
    cards = file.numbers("numBoardCards", rounds, 0, _MAX_BOARD_CARDS)
    if sum(cards) > _MAX_BOARD_CARDS:
        problem = f"adds up to {sum(cards)}, and a board holds {_MAX_BOARD_CARDS} at most"
        raise file.error("numBoardCards", problem)
    return cards


def _bet_sizes(file: GameFile, raises: tuple[int, ...]) -> tuple[int, ...]:
    sizes = file.numbers("raiseSize", len(raises))
    for number, (size, count) in enumerate(zip(sizes, raises, strict=True), start=1):
        if count and not size:
            raise file.error("raiseSize", f"is 0 in round {number}, so maxRaises must be 0 there")
    return tuple(size or 1 for size in sizes)


def _stacks(file: GameFile, definition: Definition) -> tuple[int, ...]:
    blinds, sizes = definition.blinds, definition.bet_sizes
    if "stack" in file:
        stacks = file.numbers("stack", len(blinds), least=1)
    elif sizes:
        most = max(blinds) + sum(size * n for size, n in zip(sizes, definition.raises, strict=True))
        if most >= MAX_CHIPS:
            raise file.error("raiseSize", f"and maxRaises need stacks of more than {MAX_CHIPS:,}")
        stacks = (max(_USUAL_STACK, most + 1),) * len(blinds)
    else:
        stacks = (MAX_NUMBER,) * len(blinds)  # The ACPC dealer gives as much.
    for player, (blind, stack) in enumerate(zip(blinds, stacks, strict=True), start=1):
        if blind > stack:
            raise file.error("stack", f"is {stack:,} for player {player}, whose blind is {blind:,}")
    if stacks == blinds:
        raise file.error("stack", "equals every player's blind, so nobody could act")
    return stacks


def _variant(definition: Definition) -> Variant:
    custom, players = custom_variant(definition), len(definition.blinds)
    known = list(VARIANTS.values())
    if custom.caps and len(custom.caps) == len(FLOP_ROUNDS):
        known.append(variant_named(FixedLimitHoldem.name, custom.caps))
    stakes = definition.stakes
    seated = (each for each in known if players <= each.max_seats)
    same = (each for each in seated if equivalent_definition(each, stakes, players) == definition)
    return next(same, custom)
