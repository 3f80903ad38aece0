"""`rollwire export`."""

import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

import click

from rollwire.cli.flags import flag, progress, store_flags
from rollwire.stores import open_backup, open_store
from rollwire.stores.base import EMPTY, Store
from rollwire.stores.format import FORMAT, DamagedData
from rollwire.tables.replica import TableReplica
from rollwire.transfer.file import export_lines
from rollwire.transfer.stored_log import StoredLog, write_atomically
from rollwire_rules.engine.records import SERVER, Seed, TableInfo
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.seeds import RenewSeed
from rollwire_rules.words import counted

# A worker may store an entry of its own between the read and the write.
TRIES_TO_END_THE_SEED = 5


@click.command()
@click.argument("table")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, readable=False))
@flag("--before-upgrade", is_flag=True, help="Export the backup that the last upgrade made.")
@store_flags
def export(
    *,
    table: str,
    file: str,
    before_upgrade: bool,
    data: Path | None,
    redis: str | None,
    disposable: bool,
) -> None:
    """Write a table and its history to FILE, which may be -. The server can be running.

    As a GM's download does, it first reveals the dice's seed, unless a server holds the
    embedded store.

    TABLE is an id. If there is no such table, the ids and names are listed.
    """
    if before_upgrade:
        store, stored_as = open_backup(data, redis, table)
    else:
        store, stored_as = open_store(data, redis, disposable=disposable, read_only=True), table
    with closing(store):
        if before_upgrade and store.heads([stored_as]) == [EMPTY]:
            raise Refusal(f"There is no backup of table {table} from an upgrade.", Code.NOT_FOUND)
        if not before_upgrade and table not in store.tables():
            message = f"There is no table with the id {table}. {_listing(store)}"
            raise Refusal(message, Code.NOT_FOUND)
        stored = StoredLog(store, stored_as)
        if stored.format == FORMAT and _unrevealed_rolls(store, stored):
            # A table that cannot be written to must still be able to leave.
            with (
                suppress(Refusal),
                closing(open_store(data, redis, disposable=disposable)) as writable,
            ):
                stored = StoredLog(store, stored_as, _end_the_seed(writable, table))
        unrevealed = _unrevealed_rolls(store, stored)
        with progress(stored, stored.newest.seq) as entries:
            _write(
                file,
                export_lines(
                    table,
                    stored.newest,
                    entries,
                    stored.entry,
                    SERVER,
                    version=stored.format,
                    portraits=stored.portraits,
                ),
            )
    click.echo(f"Exported table {table}, up to entry {stored.newest.seq}.", err=True)
    if unrevealed:
        click.echo(
            f"The last {counted(unrevealed, 'public roll')} cannot be checked from this file, since "
            "their seed is still in use. To have them checked, let the GM reveal it or stop the "
            "server, and export again.",
            err=True,
        )


def _unrevealed_rolls(store: Store, stored: StoredLog) -> int:
    # The log may be whole though this record is not.
    with suppress(DamagedData):
        if seed := store.record(stored.table, Seed.tag):
            return max(0, stored.newest.public_rolls - int(seed["first_roll"]) + 1)
    return 0


def _end_the_seed(store: Store, table: str) -> int | None:
    """Returns the number of the entry that reveals it."""
    for _ in range(TRIES_TO_END_THE_SEED):
        if replica := TableReplica.load(store, table):
            entry = replica.do(RenewSeed())
            if isinstance(replica.store_pending(), list):
                return entry.seq
    return None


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
