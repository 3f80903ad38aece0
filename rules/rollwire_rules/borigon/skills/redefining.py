"""Changing what an ability on a sheet is."""

from dataclasses import replace

from rollwire_rules.borigon.history.asking import rehearsal
from rollwire_rules.borigon.history.training import (
    own_hp_ability,
    training_of,
    watch_knock_on_costs,
)
from rollwire_rules.borigon.powers.kinds import stated_in_full
from rollwire_rules.borigon.skill_parts import SkillTraits
from rollwire_rules.borigon.skills.inventing import in_full, with_its_kind
from rollwire_rules.d10.abilities import (
    Ability,
    AbilityName,
    Identity,
    Kind,
    check_abilities,
    differing_traits,
    identity_of,
)
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import listed


class Redefine(Command, tag="ability.redefine"):
    """Changes what an ability is. Its level, pips and specials stay. A player's waits for the GM."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    to: Identity

    def run(self, tx: Transaction) -> None:
        character, old = own_hp_ability(tx, self.character, self.ability)
        if old.kind is Kind.ATTRIBUTE:
            raise Refusal("An attribute cannot be redefined.", field="ability")
        to = stated_in_full(with_its_kind(self.to))
        earned = SkillTraits.of(old)
        to = to.changing(SkillTraits, specials=earned.specials, banked_pips=earned.banked_pips)
        to = to.having(*(part for part in old.parts if not tx.is_on(type(part))))
        changed = [name.replace("_", " ") for name in differing_traits(old, to)]
        if not changed:
            if tx.previewing:
                return  # the form has only just been opened
            raise Refusal("Nothing has changed.")
        summary = f"{character.name}'s {old.name} changes its {listed(changed)}"
        if tx.authority.approved or not character.approved:
            _rewrite(tx, character, old, to, summary)
            return
        with rehearsal(tx):
            _rewrite(tx, character, old, to, summary)
        command = replace(self, ability=old.id)
        ask_gm(tx, command, summary, character, detail=in_full(to), about=(old.id,))


def _rewrite(
    tx: Transaction, character: Character, old: Ability, to: Identity, summary: str
) -> None:
    tx.put(training_of(tx, old))
    charge_knock_on = watch_knock_on_costs(tx, character)
    new = tx.put(replace(old, **identity_of(to)))
    check_abilities(tx, character, [new])
    paid = charge_knock_on(new)
    tx.say(f"{summary}{paid}.", character.readers)
