"""`merlion audit` checks the stored ledger."""

import click

from merlion.cli.options import config_option, stored_room
from merlion.config import Config
from merlion.store import audit as auditing

_PROBLEMS_SHOWN = 50


@click.command()
@config_option
def audit(config: Config) -> None:
    """Check that the stored ledger balances. Exits 1 if it does not."""
    with stored_room(config, "audit") as db:
        report = auditing.audit(db)

    click.echo(f"Players: {report.players:,}")
    click.echo(f"Hands: {report.hands:,}")
    click.echo(f"Transfers: {report.transfers:,}")
    click.echo(
        f"Players' chips: {report.in_bankrolls:,} in bankrolls, {report.at_tables:,} in play"
    )
    for problem in report.problems[:_PROBLEMS_SHOWN]:
        click.echo(problem)
    if report.problems:
        raise click.ClickException(
            f"the ledger does not balance (faults: {len(report.problems):,})"
        )
    click.echo("The ledger balances.")
