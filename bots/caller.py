"""The smallest bot. Try it with: merlion match bots/caller.py npc:textbook"""

from merlion.client import CALL, Action, Bot, View


class Caller(Bot):
    def act(self, view: View) -> Action:
        return CALL
