"""Flags, each with its `ROLLWIRE_*` variable, and the input and output that subcommands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from rollwire_rules.d10.sheets.decoding import decoded

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def flag(name: str, *names: str, **settings: Any) -> Callable[[F], F]:
    """`click.option`, where `--public-url` can also be set as ROLLWIRE_PUBLIC_URL."""
    variable = "ROLLWIRE_" + name.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(name, *names, envvar=variable, show_envvar=True, **settings)


def store_flags(command: F) -> F:
    """Adds `data` (None for the user's data directory), `redis` and `disposable`."""
    command = flag(
        "--disposable", is_flag=True, help="Accept a Redis that would lose or evict data."
    )(command)
    command = flag("--redis", metavar="URL", help="Keep tables in this Redis.")(command)
    return flag(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="The folder for the embedded store and for backups, in place of your own data directory.",
    )(command)


def json_flag(command: F) -> F:
    return flag("--json", "as_json", is_flag=True, help="Print JSON.")(command)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False))


@contextmanager
def progress(entries: Iterable[T], length: int) -> Iterator[Iterable[T]]:
    """A bar on standard error, when that is a terminal."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        entries,
        length,
        label="Entries",
        file=sys.stderr,
        hidden=hidden,
        update_min_steps=max(length // 200, 1),
    ) as bar:
        yield bar


def text_of(file: BinaryIO) -> str:
    return decoded(file.read())
