"""Changing what an ability on a sheet is."""

from dataclasses import replace

from rollwire_rules.borigon.history.asking import rehearsal
from rollwire_rules.borigon.history.training import own_hp_ability, training_of
from rollwire_rules.borigon.powers.kinds import stated_in_full
from rollwire_rules.borigon.skills.inventing import in_full, with_its_kind
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.groups import groups_of
from rollwire_rules.in_media_res.repricing import pay_for_change
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.abilities import (
    Ability,
    AbilityName,
    Identity,
    Kind,
    check_abilities,
    identity_of,
)
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import listed


class Redefine(Command, tag="ability.redefine"):
    """Changes what an ability is. Its level, pips and specials stay. A player's waits for the GM."""

    who = Who.SEATED
    game = Game.BORIGON

    character: CharacterId
    ability: AbilityName
    to: Identity

    def run(self, tx: Transaction) -> None:
        character, old = own_hp_ability(tx, self.character, self.ability)
        if old.kind is Kind.ATTRIBUTE:
            raise Refusal("An attribute cannot be redefined.", field="ability")
        to = stated_in_full(with_its_kind(self.to))
        to = replace(to, specials=old.specials, banked_pips=old.banked_pips)
        before, after = identity_of(old), identity_of(to)
        changed = [name.replace("_", " ") for name in after if before[name] != after[name]]
        if not changed:
            if tx.previewing:
                return  # the form has only just been opened
            raise Refusal("Nothing has changed.")
        summary = f"{character.name}'s {old.name} changes its {listed(changed)}"
        if tx.as_gm or not character.approved:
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
    before = groups_of(tx, character.id)
    new = tx.put(replace(old, **identity_of(to)))
    check_abilities(tx, character, [new])
    paid = pay_for_change(tx, before, new)
    tx.say(f"{summary}{paid}.", character.readers)
