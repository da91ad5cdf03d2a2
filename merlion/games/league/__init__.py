"""A fast-fold league has one pool, deals a new hand to whoever folds, and ranks by chips won."""
