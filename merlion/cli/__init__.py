"""This package is the `merlion` command, with a module for each subcommand."""
