"""What an ability has hung depends on its options: they can end it, or hold its level down."""

from collections.abc import Iterator

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.lasting.effects import EffectSource
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import effects_of
from rollwire_rules.in_media_res.parts import options_of
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.table.characters import Character


def uphold(tx: Transaction, origin: EffectSource) -> str | None:
    """What an ability has hung needs all that its own effect would."""
    ability, user = tx.find(Ability, origin.ability), tx.find(Character, origin.user)
    if origin.needs_upkeep and not effects_of(tx, origin.user, origin.ability):
        return f"{ability.name if ability else 'its power'} is no longer kept up"
    if not (ability and user and options_of(ability)):
        return None
    usable = UsableAbility(tx=tx, ability=ability, user=user)
    return next(filter(None, (option.lapse(usable, None) for option in usable.options)), None)


def levels_held_at(tx: Transaction, origin: EffectSource) -> Iterator[int]:
    ability, user = tx.find(Ability, origin.ability), tx.find(Character, origin.user)
    if ability and user and options_of(ability):
        usable = UsableAbility(tx=tx, ability=ability, user=user)
        yield from (option.holds_at(usable) for option in usable.options)
