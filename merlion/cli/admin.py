"""`merlion admin` grants or revokes a player's admin rights."""

import time

import click

from merlion.cli.options import config_option, stored_room
from merlion.config import Config
from merlion.lobby.auth.names import name_key
from merlion.protocol.plain_text import quoted
from merlion.store import accounts
from merlion.store.admin_store import log_action
from merlion.store.database import transaction


@click.command()
@click.argument("name")
@click.option("--revoke", is_flag=True, help="Take the right away.")
@config_option
def admin(name: str, revoke: bool, config: Config) -> None:
    """Let the registered player NAME give the operator's commands. The room may be open."""
    with stored_room(config, "change") as db, transaction(db):
        account = accounts.by_name(db, name_key(name))
        if account is None or not account.is_registered:
            raise click.ClickException(f"there is no account {quoted(name)}; register it first")
        act = f"{account.name} is {'no longer' if revoke else 'now'} an admin."
        accounts.set_admin(db, account.id, not revoke)
        log_action(db, "command line", act, time.time())
    click.echo(act)
