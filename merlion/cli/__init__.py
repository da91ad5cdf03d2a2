"""The `merlion` command."""
