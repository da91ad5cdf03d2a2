"""This is the smallest bot. Try it with: merlion match bots/caller.py npc:textbook"""

from merlion.client import CALL, Action, Bot, View


class Caller(Bot):
    """This bot always checks or calls."""

    def act(self, view: View) -> Action:
        return CALL
