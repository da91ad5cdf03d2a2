"""These tests hold the small games and the game files to OpenSpiel's.

Its `universal_poker` runs the ACPC dealer's own rules.
"""

import re
from random import Random

import pyspiel
import pytest

from merlion import poker
from merlion.acpc.gamedef import parse_gamedef, usual_game
from merlion.acpc.notation import hand_text
from merlion.games.bot_table.dealing import deal_with_fresh_stacks
from merlion.poker.cards import RANK_OF, RANKS, SUITS
from tests.support.matches import hands_of
from tests.support.notation import deal_on

FOLD, CALL, RAISE = range(3)  # OpenSpiel's actions, in all but Kuhn
SINGLE = ("numPlayers", "numRounds", "numSuits", "numRanks", "numHoleCards")


def new_hand(game, deck):
    deal = deal_with_fresh_stacks(game, 0)
    stacks = dict(enumerate(game.stacks, start=1))
    return poker.Hand(game.variant, game.stakes, stacks, deal.positions, deck, competition=True)


def actions_in(hand):
    """Return the legal actions, by OpenSpiel's numbers for them."""
    options = hand.options
    raises = {RAISE: poker.raise_to(options.raise_range[0])} if options.raise_range else {}
    actions = ({FOLD: poker.FOLD} if options.call else {}) | {CALL: poker.CALL} | raises
    # Kuhn has only a pass and a bet, which against a bet are the fold and the call.
    return dict(enumerate(actions.values())) if hand.variant.name == "kuhn" else actions


def leaves(game, state, dealt=(), actions=()):
    """Walk both trees together, and yield the two payoffs at each leaf."""
    deck = sorted(game.variant.deck_for(len(game.stacks)), key=RANK_OF.get)
    if state.is_chance_node():
        assert [deck[n] for n in state.legal_actions()] == [c for c in deck if c not in dealt]
        for number in state.legal_actions():
            yield from leaves(game, state.child(number), (*dealt, deck[number]), actions)
        return
    hand = new_hand(game, [*dealt, *(card for card in deck if card not in dealt)])
    for action in actions:
        hand.act(action)
        deal_on(hand)
    assert hand.board == dealt[len(game.stacks) :]
    if state.is_terminal():
        won = [hand.result.stacks[seat] - stack for seat, stack in hand.starting_stacks.items()]
        yield won, state.returns()
        return
    legal = actions_in(hand)
    assert (hand.actor - 1, list(legal)) == (state.current_player(), state.legal_actions())
    for number, action in legal.items():
        yield from leaves(game, state.child(number), dealt, (*actions, action))


@pytest.mark.parametrize(
    ("name", "players", "count"), [("kuhn", 2, 30), ("kuhn", 3, 312), ("leduc", 2, 5520)]
)
def test_the_game_trees_match_payoff_for_payoff(name, players, count):
    root = pyspiel.load_game(f"{name}_poker", {"players": players}).new_initial_state()
    ours, theirs = zip(*leaves(usual_game(poker.variant_named(name), players), root), strict=True)
    assert (len(ours), ours) == (count, theirs)


def random_keys(rng):
    """Return a game file's betting structure and its keys. The stacks are equal."""
    players, rounds = rng.choice([2, 2, 3, 4, 6]), rng.randint(1, 4)

    def some(count, *choices):
        return [rng.choice(choices) for _ in range(count)]

    keys = {
        "numPlayers": [players],
        "numRounds": [rounds],
        "blind": rng.sample([1, *some(1, 1, 2, 10), *some(players - 2, 0, 0, 1, 4)], players),
        "firstPlayer": some(rounds, *range(1, players + 1)),
        "numSuits": some(1, 3, 4),
        "numRanks": some(1, 9, 13),
        "numHoleCards": some(1, 1, 2, 3),
        "numBoardCards": [0, *some(min(1, rounds - 1), 0, 1, 3), *some(rounds - 2, 0, 1)],
    }
    if players > 4 or rng.random() < 0.5:  # OpenSpiel crashes on a larger limit game.
        return "nolimit", keys | {"stack": some(1, 25, 60) * players}
    return "limit", keys | {"raiseSize": some(rounds, 1, 2, 10), "maxRaises": some(rounds, 0, 1, 3)}


def replayed(record, game, ranks, suits):
    """Return OpenSpiel's state after a hand, having checked whose turn each action was."""
    # Its small decks take the lowest cards, where the dealer's take the highest.
    cards = (
        (RANKS.index(rank) - len(RANKS) + ranks) * suits + SUITS.index(suit) - len(SUITS) + suits
        for rank, suit in [*(card for row in record.seats for card in row.cards), *record.board]
    )
    state, seats = game.new_initial_state(), [row.seat for row in record.seats]
    moves = re.findall(r"[fc]|r\d*", hand_text(record).partition(":")[0])
    for acted, move in zip(record.actions, moves, strict=True):
        while state.is_chance_node():
            state.apply_action(next(cards))
        assert state.current_player() == seats.index(acted.seat)
        state.apply_action_with_legality_check(int(move[1:] or "fcr".index(move)))
    while state.is_chance_node():
        state.apply_action(next(cards))
    return state


@pytest.mark.parametrize("seed", range(60))
def test_a_match_of_a_random_game_file_plays_as_the_dealer_would(seed):
    betting, keys = random_keys(Random(seed))
    lines = {key: " ".join(map(str, numbers)) for key, numbers in keys.items()}
    game = parse_gamedef("\n".join([betting, *map(" = ".join, lines.items())]))
    values = {key: int(text) if key in SINGLE else text for key, text in lines.items()}
    abstraction = "fullgame" if betting == "nolimit" else "fcpa"
    theirs = pyspiel.load_game(
        "universal_poker", {"betting": betting, "bettingAbstraction": abstraction, **values}
    )
    for record in hands_of(*["random"] * len(game.stacks), game=game, deals=10):
        state = replayed(record, theirs, values["numRanks"], values["numSuits"])
        assert state.is_terminal()
        assert f"STATE:0:{hand_text(record).partition(':')[0]}:" in str(state)
        won = [row.finishing_stack - row.starting_stack for row in record.seats]
        assert won == pytest.approx(state.returns(), abs=0.99)  # The dealer splits a chip.
