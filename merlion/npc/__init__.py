"""This package has the computer players, each a function from a seat's view to an action."""
