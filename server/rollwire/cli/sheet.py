"""`rollwire sheet`, which imports the sheet into a table in memory, so it reads as in play."""

from collections.abc import Iterator
from typing import BinaryIO

import click

from rollwire.cli.flags import json_flag, print_json, text_of
from rollwire_rules.borigon.power_parts import PowerSheet, PowerTraits
from rollwire_rules.borigon.skill_parts import SkillSheet
from rollwire_rules.d10.sheets.commands import REMARKS, ExportSheet, ImportCharacter
from rollwire_rules.d10.sheets.sheet import Sheet, SheetAbility
from rollwire_rules.engine.memory import MemoryTable
from rollwire_rules.in_media_res.parts import OptionSheet, options_of
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import restore
from rollwire_rules.table.characters import CHARACTER
from rollwire_rules.table.seats import OpenTable
from rollwire_rules.words import counted


@click.command()
@click.argument("file", type=click.File("rb"))
@json_flag
def sheet(file: BinaryIO, as_json: bool) -> None:
    """Read a typed or JSON sheet, and print it. FILE may be -."""
    table = MemoryTable(RULEBOOK)
    table.do(OpenTable(name="Sheet"))
    entry = table.do(ImportCharacter(text=text_of(file)))
    read = table.look(ExportSheet(character=entry.required_fact(CHARACTER)))
    if as_json:
        print_json(read)
    else:
        click.echo("\n".join(_lines(restore(Sheet, read))))
    for remark in entry.required_fact(REMARKS):
        click.echo(f"Line {remark.line}, “{remark.text}”: {remark.message}", err=as_json)


def _lines(sheet: Sheet) -> Iterator[str]:
    yield sheet.name
    yield ", ".join(f"{attribute.value}: {level}" for attribute, level in sheet.attributes.items())
    yield f"HP: {SkillSheet.of(sheet).history_points}, Karma: {OptionSheet.of(sheet).karma}"
    yield from (f"{quantity.label}: {value}" for quantity, value in (sheet.derived or {}).items())
    widest = max((len(ability.name) for ability in sheet.abilities), default=0)
    sections = {
        "Abilities": [
            f"{ability.name:{widest}} {ability.level:3}  {_nature(ability)}"
            for ability in sheet.abilities
        ],
        "Detriments": [
            f"{pool.title()}: level {detriment.level}, from {counted(detriment.pips, 'pip')}"
            for pool, detriment in vars(PowerSheet.of(sheet).detriments).items()
            if detriment.pips
        ],
        "Items": [f"{item.name} {item.plus:+}" for item in sheet.items],
        "Flaws": [f"{flaw.name}, {flaw.karma} karma" for flaw in OptionSheet.of(sheet).flaws],
        "Notes": list(sheet.notes),
    }
    for heading, lines in sections.items():
        if lines:
            yield f"\n{heading}"
            yield from (f"  {line}" for line in lines)
    yield ""


def _nature(ability: SheetAbility) -> str:
    options = (option.title for option in options_of(ability))
    power = PowerTraits.of(ability)
    style = power.style and f"{power.style} magic"
    words = (
        f"{ability.grade} {ability.kind}",
        ability.basis_in_words,
        power.power_type,
        style,
        *options,
    )
    return ", ".join(filter(None, words))
