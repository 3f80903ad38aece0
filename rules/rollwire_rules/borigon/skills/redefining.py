"""Changing what an ability on a sheet is."""

from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.borigon.history.training import (
    own_hp_ability,
    training_of,
    watch_knock_on_costs,
)
from rollwire_rules.borigon.powers.kinds import stated_in_full
from rollwire_rules.borigon.skill_parts import SkillTraits
from rollwire_rules.borigon.skills.inventing import with_its_kind
from rollwire_rules.d10.abilities import (
    AbilityName,
    Identity,
    Kind,
    ability_named,
    check_abilities,
    differing_traits,
    identity_of,
)
from rollwire_rules.engine.commands import Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.merging import merged
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.table.trials import Edit
from rollwire_rules.words import listed

# The traits whose field names mean nothing at the table.
SPOKEN = {
    "power_type": "type",
    "style": "style of magic",
    "method": "way of casting",
    "power_condition": "effect on powers",
    "helps_magic": "use in magic",
}


class Redefine(Edit, tag="ability.redefine"):
    """Changes what an ability is. Its level, pips and specials stay. A player's waits for the GM.

    With `was`, the definition that the sender started from, only what differs from that changes.
    """

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    to: Identity
    was: Annotated[Identity | None, Field(widget="none")] = None

    def as_of_now(self, tx: Transaction) -> Self:
        old = ability_named(tx, tx.get(Character, self.character), self.ability)
        current = _redefinable(tx, old)
        was = _redefinable(tx, self.was) if self.was else current
        to = merged(was, _redefinable(tx, self.to), current)
        return replace(self, ability=old.id, to=to, was=current)

    def run(self, tx: Transaction) -> None:
        character, old = own_hp_ability(tx, self.character, self.ability)
        if old.kind is Kind.ATTRIBUTE:
            raise Refusal("An attribute cannot be redefined.", field="ability")
        edit = self.as_of_now(tx)
        to = stated_in_full(with_its_kind(edit.to))
        earned = SkillTraits.of(old)
        to = to.changing(SkillTraits, specials=earned.specials, banked_pips=earned.banked_pips)
        to = to.having(*(part for part in old.parts if not tx.is_on(type(part))))
        changed = [SPOKEN.get(name, name.replace("_", " ")) for name in differing_traits(old, to)]
        if not changed:
            if tx.previewing:
                return  # the form has only just been opened
            raise Refusal("Nothing has changed.")
        summary = f"{character.name}'s {old.name} changes its {listed(changed)}"
        if character.approved and ask_gm(tx, edit, summary, character, about=(old.id,)):
            return
        tx.put(training_of(tx, old))
        charge_knock_on = watch_knock_on_costs(tx, character)
        new = tx.put(replace(old, **identity_of(to)))
        check_abilities(tx, character, [new])
        tx.say(f"{summary}{charge_knock_on(new)}.", character.readers)


def _redefinable(tx: Transaction, ability: Identity) -> Identity:
    """Without what it has earned, or holds of a game that is off: those stay as they are."""
    parts = tuple(part for part in ability.parts if tx.is_on(type(part)))
    identity = replace(Identity(**identity_of(ability)), parts=parts)
    return identity.changing(SkillTraits, specials=(), banked_pips=None)
