"""The `rollwire` command. Each subcommand is a function in a module of the same name."""

import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from rollwire_rules.refusal import Refusal

SUBCOMMANDS = {
    "serve": "serve",
    "sheet": "sheet",
    "price": "price",
    "export": "export",
    "import": "import_",
    "verify": "verify",
}


class Rollwire(click.Group):
    """Imports only the subcommand that was asked for, so that pricing does not wait for Flask."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := SUBCOMMANDS.get(cmd_name)) is None:
            return None
        with _nothing_collected():
            command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _write_utf8()
        with _bad_input_exits_1():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _bad_input_exits_1():
            return super().invoke(ctx)


@contextmanager
def _nothing_collected() -> Iterator[None]:
    """What is imported lives to the end. Searching it for garbage would take a third of a short run."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _write_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def _bad_input_exits_1() -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        error.exit_code = 1  # type: ignore[misc]
        raise
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
    except BrokenPipeError:
        raise  # Click ends quietly when a pipe's reader has gone.
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(f"{place}{error.strerror or error}") from None


@click.group(cls=Rollwire, name="rollwire")
@click.version_option(package_name="rollwire")
def main() -> None:
    """A game table for Borigon and In Media Res. Start with `rollwire serve --demo`."""
