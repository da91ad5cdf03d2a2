"""This package runs one table in real time: its seats, its hand, and its players' turns.

A `Table` owns its seats and has two sides. Its game sends it orders (seat these players, deal at
these stakes) and hears reports (a hand was played, a player timed out). Both are the plain values
in `messages.py`, and neither is ever answered by a return value, so any link that keeps their order
could carry them. Its players send it bets, `look` and `say`, and hear its events through an
`EventSink`. The game hears of hands, never of single bets.

A hand counts only once the game has stored it. The table reports `HandPlayed` and waits, and moves
its stacks and announces the result on `HandSaved`. Until then a hand can be voided with nothing to
undo. `states.py` has the transitions.

A table needs a clock but no reactor: it uses no Deferred, and at a pace of 0 sets timers only for
turns. It calls out synchronously, so a caller that answers each turn at once must queue its calls.
"""
