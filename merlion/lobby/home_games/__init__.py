"""This package has home games: private games that a player creates, and shares by a code."""
