"""This module names computer players.

People cannot take them, so a name at a table means one player.
"""

from collections.abc import Container
from itertools import count
from random import Random

_FIRST_WORDS = """
    Amber Brisk Cedar Chilli Copper Dusty Ginger Hazel Indigo Jolly Kopi Lazy Lucky Mango Mellow
    Misty Olive Pepper Quiet Rusty Salty Sleepy Sly Sunny Tidal Velvet Windy Zesty
"""
_SECOND_WORDS = """
    Badger Bison Civet Crane Dingo Egret Finch Gecko Heron Ibis Jackal Koi Lemur Lynx Marlin
    Moth Myna Newt Otter Panda Puffin Quail Raven Stoat Tapir Toucan Walrus Wren Yak
"""
_STEMS = [first + second for first in _FIRST_WORDS.split() for second in _SECOND_WORDS.split()]
_STEM_KEYS = frozenset(stem.casefold() for stem in _STEMS)


def pick_nickname(rng: Random, taken: Container[str]) -> str:
    for attempt in count():
        # Longer and longer numbers, so that a field of any size finds free names.
        number = str(rng.randrange(10**attempt)) if attempt > 1 else ""
        name = rng.choice(_STEMS) + number
        if name not in taken:
            break
    return name


def is_nickname(name: str) -> bool:
    return name.casefold().rstrip("0123456789") in _STEM_KEYS
