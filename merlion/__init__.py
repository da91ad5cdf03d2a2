"""A play-money poker server. `merlion.poker` is public; every other module is internal."""

__version__ = "0.1.0"
