"""Health: Damage Capacity less all the harm that a character has taken, at every table."""

from dataclasses import replace
from enum import StrEnum

from rollwire_rules.d10.contests.rules import ContestRules
from rollwire_rules.d10.derived import HarmCount, Quantity, Vitals, quantity_of
from rollwire_rules.d10.gear.in_use import armour_total
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, CharacterId

# Every record that counts some harm. They all add up, and they heal in this order.
harm_counts: Hook[type[HarmCount]] = Hook(even_if_off=True)


class HealthWord(StrEnum):
    """All that players learn of a secret character's health."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly_hurt"
    DOWN = "down"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ")


class Health(Shape):
    word: HealthWord
    damage: int
    # Both are absent for a character with no Damage Capacity.
    capacity: int | None = None
    left: int | None = None

    @property
    def is_down(self) -> bool:
        return self.word is HealthWord.DOWN

    @property
    def is_used_up(self) -> bool:
        return self.damage > 0 and self.left == 0


def harm_of(tx: Transaction, character: Character) -> int:
    return sum(tx.one(kind, character.id).harm for kind in tx.handlers(harm_counts))


def _is_badly_hurt(tx: Transaction, left: int, capacity: int) -> bool:
    return 100 * left <= tx.one(ContestRules).badly_hurt_percent * capacity


def health_of(tx: Transaction, character: Character) -> Health:
    damage = harm_of(tx, character)
    capacity = quantity_of(tx, character, Derived.DAMAGE_CAPACITY).value
    left = None if capacity is None else max(0, capacity - damage)
    health = Health(word=HealthWord.UNHURT, damage=damage, capacity=capacity, left=left)
    ruled_down = tx.one(Vitals, character.id).ruled_down
    if health.is_used_up if ruled_down is None else ruled_down:
        return replace(health, word=HealthWord.DOWN)
    if damage and capacity is not None and _is_badly_hurt(tx, capacity - damage, capacity):
        return replace(health, word=HealthWord.BADLY_HURT)
    return replace(health, word=HealthWord.HURT) if damage else health


class Standing(Shape):
    quantities: tuple[Quantity, ...]
    damage: int
    capacity: int | None = None
    down: bool
    health: Health
    armour: int


class ReadDerived(Question, tag="derived.read"):
    """A character's derived quantities, with where each comes from, and their health and armour."""

    character: CharacterId

    def answer(self, tx: Transaction) -> Standing:
        character = tx.get(Character, self.character, "character")
        health = health_of(tx, character)
        return Standing(
            quantities=tuple(quantity_of(tx, character, each) for each in Derived),
            damage=health.damage,
            capacity=health.capacity,
            down=health.is_down,
            health=health,
            armour=armour_total(tx, character),
        )
