"""`rollwire price`."""

from collections.abc import Iterator
from typing import BinaryIO

import click

from rollwire.cli.flags import json_flag, print_json, text_of
from rollwire_rules.d10.sheets.reading import read_json
from rollwire_rules.in_media_res.quote import Quote, quote
from rollwire_rules.shapes import plain


@click.command()
@click.argument("file", type=click.File("rb"))
@json_flag
def price(file: BinaryIO, as_json: bool) -> None:
    """Price one ability and its options, given as JSON. FILE may be -."""
    quoted = quote(read_json(text_of(file)))
    if as_json:
        print_json(plain(quoted))
    else:
        click.echo("\n".join(_lines(quoted)))


def _lines(quoted: Quote) -> Iterator[str]:
    yield f"{quoted.name or 'An ability'}, level {quoted.level}"
    for option in quoted.options:
        yield f"{option.value:+5}  {option.title}" + (f": {option.words}" if option.words else "")
    yield f"{quoted.total:+5}  Option total"
    yield f"{quoted.karma:5}  Karma"
    yield from (f"Warning: {warning}" for warning in quoted.warnings)
