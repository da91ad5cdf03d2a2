"""`merlion schema` prints the protocol's JSON Schema."""

import click

from merlion.protocol.schema import schema_text


@click.command()
def schema() -> None:
    """Print the protocol's JSON Schema."""
    click.echo(schema_text(), nl=False)
