"""Taking harm and healing it, and the GM's word on who is down."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.derived import Vitals
from rollwire_rules.d10.health import Health, harm_counts, harm_of, health_of
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId, controlled
from rollwire_rules.table.queue import ask_gm

MOST_DAMAGE = 1_000_000

Points = Annotated[int, Field(min=1, max=MOST_DAMAGE)]


def _in_words(health: Health) -> str:
    if health.capacity is None:
        return f"{health.damage} damage in all"
    words, excess = f"health {health.left} of {health.capacity}", health.damage - health.capacity
    # Without the excess, healing one who is that far down would seem to do nothing.
    return f"{words}, with {excess} damage past 0" if excess > 0 else words


def hurt(tx: Transaction, character: Character, points: int) -> None:
    vitals = tx.one(Vitals, character.id)
    tx.put(vitals.with_harm(min(MOST_DAMAGE, vitals.harm + points)))
    now = _in_words(health_of(tx, character))
    tx.say(f"{character.name} takes {points} damage: {now}.", character.readers)


def heal(tx: Transaction, character: Character, points: int) -> None:
    healed = 0
    for kind in tx.handlers(harm_counts):
        count = tx.one(kind, character.id)
        if share := min(count.harm, points - healed):
            tx.put(count.with_harm(count.harm - share))
            healed += share
    now = _in_words(health_of(tx, character))
    tx.say(f"{character.name} heals {healed}: {now}.", character.readers)


class TakeDamage(Command, tag="damage.take"):
    """Takes from a character's health."""

    who = Who.SEATED

    character: CharacterId
    amount: Points = 1

    def run(self, tx: Transaction) -> None:
        hurt(tx, controlled(tx, self.character), self.amount)


class Heal(Command, tag="damage.heal"):
    """Gives health back, whatever took it. A player's healing waits for the GM."""

    who = Who.SEATED
    tells_its_changes = True
    is_repeatable = True

    character: CharacterId
    amount: Points = 1

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        if not harm_of(tx, character):
            raise Refusal(f"{character.name} has no damage to heal.")
        if not ask_gm(tx, self, f"{character.name} heals {self.amount}", character):
            heal(tx, character, self.amount)


class RuleDown(Command, tag="damage.down"):
    """Says that a character is down, or fights on, whatever their health. It holds until they heal."""

    character: CharacterId
    down: bool = True

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        health = health_of(tx, character)
        if health.is_down == self.down:
            state = "down already" if self.down else "not down"
            raise Refusal(f"{character.name} is {state}.", Code.CONFLICT)
        ruling = None if self.down == health.is_used_up else self.down
        tx.put(replace(tx.one(Vitals, character.id), ruled_down=ruling))
