"""Home games: private ones that a player makes, and shares by a code."""
