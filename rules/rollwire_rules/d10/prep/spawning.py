"""Secret characters from a creature or a prepared NPC."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.library.materials import Creature, EntryId
from rollwire_rules.d10.library.shelves import look_up
from rollwire_rules.d10.sheets.npcs import Copies, add_copies, announce_copies
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character


def spawn(tx: Transaction, reference: str, count: int) -> list[Character]:
    creature = look_up(tx, Creature, reference, "creature").material
    return [
        tx.put(replace(character, colour=creature.colour, emblem=creature.emblem))
        for character in add_copies(tx, creature.sheet, count, joining=True)
    ]


class SpawnNpc(Command, tag="npc.spawn"):
    """Makes secret characters from a creature or a prepared NPC, given its id or its name.

    `library.read` lists them. The entry has `characters`.
    """

    creature: EntryId
    count: Annotated[Copies, Field(label="How many")] = 1

    def run(self, tx: Transaction) -> None:
        announce_copies(tx, spawn(tx, self.creature, self.count))
