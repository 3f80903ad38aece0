"""`rollwire verify`."""

from typing import BinaryIO

import click

from rollwire.transfer.dice_check import check_export
from rollwire.transfer.file import ExportFile
from rollwire_rules.words import counted


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Recheck every public die in an export whose seed has been revealed. FILE may be -."""
    findings = check_export(ExportFile(file))
    click.echo(f"Checked {_dice(findings.checked)} against revealed seeds.")
    for seed_hash in findings.hashes:
        click.echo(f"  Seed with the hash {seed_hash}")
    if findings.unrevealed:
        click.echo(f"No seed has been revealed for {_dice(findings.unrevealed)}.")
    if findings.problems:
        heading = f"{counted(len(findings.problems), 'problem')} with these dice:"
        raise click.ClickException("\n  ".join((heading, *findings.problems)))
    click.echo("No public roll is missing, and every public card shows the dice that were drawn.")


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
