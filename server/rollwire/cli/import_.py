"""`rollwire import`."""

from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from rollwire.access.credentials import link
from rollwire.cli.flags import flag, progress, store_flags
from rollwire.stores import open_store
from rollwire.tables.creation import import_table
from rollwire.transfer.file import ExportFile
from rollwire.transfer.replay import ExportReplay
from rollwire_rules.refusal import Code, Refusal


@click.command("import")
@click.argument("file", type=click.File("rb"))
@flag("--replace", is_flag=True, help="Overwrite the table of the same id, if there is one.")
@flag(
    "--public-url",
    metavar="URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="The address to put in the new GM link.",
)
@store_flags
def import_(
    *,
    file: BinaryIO,
    replace: bool,
    public_url: str,
    data: Path | None,
    redis: str | None,
    disposable: bool,
) -> None:
    """Bring in an exported table, all or nothing, and print its new GM link. FILE may be -.

    With the embedded store, stop the server first, or import from its host page.
    """
    export = ExportFile(file)
    replay, table = ExportReplay(export), export.header.table
    with (
        closing(open_store(data, redis, disposable=disposable)) as store,
        progress(replay, export.header.seq) as entries,
    ):
        try:
            created = import_table(
                store, table, entries, replace=replace, portraits=export.portraits
            )
        except Refusal as refusal:
            if refusal.code is Code.CONFLICT:
                raise Refusal(f"{refusal.message} Add --replace to overwrite it.") from None
            raise
    click.echo(f"Imported table {table}, up to entry {export.header.seq}.")
    click.echo(f"GM link: {link(public_url.rstrip('/'), 'gm', created.gm_token)}")
    click.echo(
        "Its old links do not work here. Send the players the new invite from the Share tab."
    )
