"""Damage, counted against Damage Capacity."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.derived import Vitals, standing_of
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId, controlled
from rollwire_rules.table.queue import ask_gm

MOST_DAMAGE = 1_000_000


Points = Annotated[int, Field(min=1, max=MOST_DAMAGE)]


def change_damage(tx: Transaction, character: Character, points: int) -> None:
    """Damage for a positive number, healing for a negative one. It says so, and never refuses."""
    vitals = tx.one(Vitals, character.id)
    damage = min(MOST_DAMAGE, max(0, vitals.damage + points))
    tx.put(replace(vitals, damage=damage))
    standing = standing_of(tx, character)
    what = f"takes {points} damage" if points > 0 else f"heals {vitals.damage - damage}"
    capacity = "" if standing.capacity is None else f" of {standing.capacity}"
    warning = " Damage Capacity is used up." if standing.down else ""
    tx.say(f"{character.name} {what}: now {damage}{capacity}.{warning}", character.readers)


class TakeDamage(Command, tag="damage.take"):
    """Counts damage against a character's Damage Capacity."""

    who = Who.SEATED

    character: CharacterId
    amount: Points = 1

    def run(self, tx: Transaction) -> None:
        change_damage(tx, controlled(tx, self.character), self.amount)


class Heal(Command, tag="damage.heal"):
    """Takes damage away. A player's healing waits for the GM."""

    who = Who.SEATED

    character: CharacterId
    amount: Points = 1

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        if not tx.one(Vitals, character.id).damage:
            raise Refusal(f"{character.name} has no damage to heal.")
        if tx.authority.approved:
            change_damage(tx, character, -self.amount)
        else:
            ask_gm(tx, self, f"{character.name} heals {self.amount}", character)
