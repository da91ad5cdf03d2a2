"""This package knows who is connected and which games are open, and routes each command.

A `Session` (one for each connection) gives its commands to the `Lobby`, which finds each one's
handler by its `@handles` mark. Commands for a game go through `game_commands.py`, and the games'
events come back through `event_router.py`.
"""
