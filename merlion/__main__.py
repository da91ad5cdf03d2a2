"""`python -m merlion` runs the `merlion` command."""

from merlion.cli.main import main

main(prog_name="merlion")
