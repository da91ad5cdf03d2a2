"""The fast-fold league: one pool, a new hand for whoever folds, and a ranking by chips won."""
