"""Abilities, the attributes among them, and finding one by its id or its name."""

import re
from collections.abc import Callable
from dataclasses import fields, replace
from enum import StrEnum
from typing import Annotated, Any, TypeVar

from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.d10.checks import Grade
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Extensible, Field, Name, Paragraph, flat
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.table.characters import Character, CharacterId, CharacterRecord, controlled
from rollwire_rules.table.references import follow_renames
from rollwire_rules.words import folded

MOST_ABILITIES = 500
HIGHEST_LEVEL = 1000

A = TypeVar("A", bound="Identity")
T = TypeVar("T")

AbilityName = Annotated[str, Field(min=1, max=100, refers="ability")]
Level = Annotated[int, Field(min=0, max=HIGHEST_LEVEL)]


class Attribute(StrEnum):
    PF = "PF"
    MA = "MA"
    IN = "IN"
    IU = "IU"
    PY = "PY"
    MP = "MP"

    @property
    def full_name(self) -> str:
        return ATTRIBUTE_NAMES[self]

    @property
    def aliases(self) -> tuple[str, ...]:
        return (self.full_name, "PP") if self is Attribute.PY else (self.full_name,)

    @property
    def label(self) -> str:
        return f"{self.value} ({self.full_name})"


ATTRIBUTE_NAMES = {
    Attribute.PF: "Physical Fitness",
    Attribute.MA: "Mechanical Aptitude",
    Attribute.IN: "Intellect",
    Attribute.IU: "Intuition",
    Attribute.PY: "Psychic Prowess",
    Attribute.MP: "Mystical Prowess",
}


# A basis in either of these makes an ability a power.
PROWESSES = {Attribute.PY, Attribute.MP}


class Kind(StrEnum):
    SKILL = "skill"
    POWER = "power"
    CONDITION = "condition"
    GIFT = "gift"
    # An attribute is rolled, helps and is raised as any ability is. Its basis is itself.
    ATTRIBUTE = "attribute"


class Identity(Extensible):
    """What an ability is, apart from how good a character is at it. Each game adds its traits."""

    name: Annotated[Name, Field(correctable=True)]
    kind: Kind = Kind.SKILL
    grade: Annotated[Grade, Field(correctable=True, reads="{}")] = Grade.BASIC
    basis: Annotated[tuple[Attribute, ...], Field(max=6, reads="based on {}")] = ()
    either: Annotated[bool, Field(label="Either one of the basis, not their average")] = False
    definition: Annotated[Paragraph, Field(correctable=True, reads="{}")] = ""
    bought_with_karma: bool = False

    @property
    def uses_karma(self) -> bool:
        return self.kind is Kind.GIFT or self.bought_with_karma

    @property
    def basis_in_words(self) -> str:
        """Such as "PF + MA" or "IN or IU"."""
        return (" or " if self.either else " + ").join(self.basis)


class Ability(CharacterRecord, Identity, tag="ability"):
    level: Annotated[Level, Field(correctable=True)] = 0

    @property
    def noun(self) -> str:
        return self.kind.value

    @property
    def in_its_noun(self) -> tuple[str, ...]:
        return ("kind", "basis") if self.kind is Kind.ATTRIBUTE else ("kind",)


def identity_of(ability: Identity) -> dict[str, Any]:
    """What a library entry, a sheet's ability and a record all share, as arguments for any of them."""
    return {field.name: getattr(ability, field.name) for field in fields(Identity)}


def differing_traits(old: Identity, new: Identity) -> list[str]:
    """The names of the fields, those of the games included, in which two abilities differ."""
    before, after = flat(old), flat(new)
    return [each.name for each in fields_of(Identity) if before[each.name] != after[each.name]]


def starting_level(ability: Identity, attributes: dict[Attribute, int]) -> int:
    """The attribute; the average of several, rounded up; the higher of alternatives; or 1."""
    levels = [attributes.get(attribute, 0) for attribute in ability.basis]
    if ability.kind is Kind.CONDITION or not levels:
        return 1
    return max(levels) if ability.either else -(-sum(levels) // len(levels))


def attributes_of(tx: Transaction, character: Character) -> dict[Attribute, int]:
    return tx.index(Ability, character.id, _attribute_levels)


def _attribute_levels(abilities: list[Ability]) -> dict[Attribute, int]:
    return {each.basis[0]: each.level for each in abilities if each.kind is Kind.ATTRIBUTE}


def _by_name(abilities: list[Ability]) -> dict[str, list[Ability]]:
    names: dict[str, list[Ability]] = {}
    for ability in abilities:
        names.setdefault(folded(ability.name), []).append(ability)
    for ability in abilities:
        if ability.kind is Kind.ATTRIBUTE:
            names.setdefault(folded(ability.basis[0].full_name), [ability])
    return names


def abilities_called(tx: Transaction, character: Character, name: str) -> list[Ability]:
    by_id = tx.find(Ability, name)
    if by_id and by_id.character == character.id:
        return [by_id]
    return tx.index(Ability, character.id, _by_name).get(folded(name), [])


def abilities_shortened_to(tx: Transaction, character: Character, name: str) -> list[Ability]:
    """Those whose names go on in brackets, as "Phobia (spiders)" does from "Phobia"."""
    owned = tx.all(Ability, character.id)
    return [each for each in owned if folded(each.name.partition("(")[0]) == folded(name)]


def ability_named(
    tx: Transaction, character: Character, name: str, field: str = "ability"
) -> Ability:
    found = abilities_called(tx, character, name)
    if not found:
        is_an_id = re.fullmatch("[a-z_]+-[0-9a-f]{11,}", name)
        lack = "no longer has that" if is_an_id else f"has no ability called {name}"
        message = f"{character.name} {lack}."
        raise Refusal(message, Code.NOT_FOUND, field=field)
    return the_only(found, character, name, field)


def the_only(found: list[T], character: Character, name: str, field: str) -> T:
    """Refuses a name that several things on the sheet have."""
    if len(found) > 1:
        message = f"{name} is ambiguous: {character.name} has {len(found)} of that name. Pick one."
        raise Refusal(message, field=field)
    return found[0]


def name_on_a_sheet(tx: Transaction, ability_id: str | None) -> str | None:
    """What a sheet's file calls an ability that it points at. None if no name would find it again."""
    ability = tx.find(Ability, ability_id)
    if ability is None:
        return None
    namesakes = tx.index(Ability, ability.character, _by_name)[folded(ability.name)]
    return ability.name if len(namesakes) == 1 else None


# Returns a new ability with what its sheet left unsaid filled in, such as a power's type.
completing: Hook[Callable[[Identity], Identity]] = Hook(even_if_off=True)

# Refuses an ability that breaks a rule. Runs once all of a sheet's changes are in place.
ability_checks: Hook[Callable[[Transaction, Ability], None]] = Hook(even_if_off=True)


def completed(rulebook: Rulebook, ability: A) -> A:
    checkpoint.reached()
    for complete in rulebook.handlers(completing):
        ability = replace(ability, **identity_of(complete(ability)))
    return ability


def namesake_warning(tx: Transaction, character: Character, ability: Identity) -> str | None:
    """For an ability that is about to go on the sheet, or has just gone on it."""
    own_id = ability.id if isinstance(ability, Ability) else None
    others = [each for each in abilities_called(tx, character, ability.name) if each.id != own_id]
    if not others:
        return None
    return f"{character.name} already has {others[0].name} {others[0].level}. This one is separate."


def check_abilities(tx: Transaction, character: Character, changed: list[Ability]) -> None:
    owned = tx.all(Ability, character.id)
    if len(owned) - len(attributes_of(tx, character)) > MOST_ABILITIES:
        raise Refusal(f"A character has at most {MOST_ABILITIES} abilities.", Code.TOO_LARGE)
    follow_renames(tx)  # checks and prices go by what an ability is linked to
    for ability in changed:
        for check in tx.handlers(ability_checks):
            check(tx, tx.find(Ability, ability.id) or ability)


class RemoveAbility(Command, tag="ability.remove"):
    """Takes an ability off a sheet. Nothing is refunded."""

    character: CharacterId
    ability: AbilityName

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        ability = ability_named(tx, character, self.ability)
        if ability.kind is Kind.ATTRIBUTE:
            raise Refusal("An attribute cannot be removed. Set it to 0.", field="ability")
        tx.remove_whole(ability)
        tx.say(f"{character.name} loses {ability.name}.", character.readers)
