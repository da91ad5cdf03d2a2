"""This package has the formats: who plays at which table, for what, and when it deals.

Cash games and bot tables build on `single_table.py`. Tournaments and leagues are played in
numbered runs, and build on `scheduled_game.py` and `run.py`. All four reach their tables through
`table_link.py`, and share `absence.py` and `spectators.py`, since both outlast any one table.
"""
