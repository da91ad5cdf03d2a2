"""This package has clubs: lasting groups of players, with games and seasons of their own.

A club is one stored record. A change is a function of that record, which runs in the store's
transaction, and the result is then sent to every node's `ClubDirectory`. A club's games are home
games, which let in its members and obey its managers.
"""
