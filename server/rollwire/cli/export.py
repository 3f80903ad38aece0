"""`rollwire export`."""

import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click

from rollwire.cli.flags import progress, store_flags
from rollwire.stores import open_store
from rollwire.stores.base import Store
from rollwire.transfer.file import export_lines
from rollwire.transfer.stored_log import StoredLog, write_atomically
from rollwire_rules.engine.records import SERVER, TableInfo
from rollwire_rules.refusal import Code, Refusal


@click.command()
@click.argument("table")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, readable=False))
@store_flags
def export(table: str, file: str, data: Path | None, redis: str | None, disposable: bool) -> None:
    """Write a table and its history to FILE, which may be -. The server can be running.

    TABLE is an id. If there is no such table, the ids and names are listed.
    """
    with closing(open_store(data, redis, disposable=disposable, read_only=True)) as store:
        if table not in store.tables():
            message = f"There is no table with the id {table}. {_listing(store)}"
            raise Refusal(message, Code.NOT_FOUND)
        stored = StoredLog(store, table)
        with progress(stored, stored.newest.seq) as entries:
            _write(file, export_lines(table, stored.newest, entries, SERVER))
    click.echo(f"Exported table {table}, up to entry {stored.newest.seq}.", err=True)


def _listing(store: Store) -> str:
    infos = {table: store.record(table, TableInfo.tag) for table in store.tables()}
    lines = [f"  {table}  {info['name']}" for table, info in infos.items() if info]
    return "\n".join(["This store has:", *lines]) if lines else "This store has no tables."


def _write(file: str, lines: Iterable[bytes]) -> None:
    path = Path(file)
    if file == "-":
        sys.stdout.buffer.writelines(lines)
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        with path.open("wb") as pipe:
            pipe.writelines(lines)
    else:
        try:
            write_atomically(path.resolve(), lines)
        except OSError as error:
            raise Refusal(f"{file} was not written: {error.strerror}.") from None
