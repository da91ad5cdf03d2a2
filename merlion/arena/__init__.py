"""This package is `merlion match`: bots play one another at real tables, with no lobby."""
