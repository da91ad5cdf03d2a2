"""`python -m merlion`."""

from merlion.cli.main import main

main(prog_name="merlion")
