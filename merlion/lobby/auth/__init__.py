"""This package finds out who a connection is: names, passwords and tokens."""
