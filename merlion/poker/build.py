"""This module tells whether the engine was compiled, which `setup.py` does where it can."""

from importlib.machinery import EXTENSION_SUFFIXES

from merlion.poker import hand_state

IS_COMPILED = hand_state.__file__.endswith(tuple(EXTENSION_SUFFIXES))
