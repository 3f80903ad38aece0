"""A lent prop's abilities stay on its owner's sheet, so what happens there reaches its holder."""

from collections.abc import Iterable

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.options.prop import Prop, Whereabouts
from rollwire_rules.in_media_res.parts import options_of
from rollwire_rules.in_media_res.pricing import of_kind
from rollwire_rules.table.characters import Character


def _holders(ability: Ability, props: Iterable[Whereabouts]) -> set[str]:
    keys = {prop.key or ability.id for prop in of_kind(options_of(ability), Prop)}
    own = (each for each in props if each.character == ability.character)
    return {each.holder for each in own if each.holder and each.key in keys}


def a_hero_holds_their_prop(tx: Transaction, owner: Character) -> str | None:
    props = tx.all(Whereabouts, owner.id)
    first = "first" if tx.is_on(Whereabouts) else "turn In Media Res on, and"
    for ability in tx.all(Ability, owner.id):
        for holder in (tx.find(Character, each) for each in sorted(_holders(ability, props))):
            if holder and holder.owner:
                return (
                    f"{holder.name} holds the prop for {ability.name}, and would lose it. To remove"
                    f" {owner.name}, {first} press Get it back beside {ability.name} on their sheet."
                )
    return None


def tell_holders_what_they_lose(tx: Transaction) -> None:
    """Whether the ability has gone, alone or with its owner, or has only left the prop."""
    before, table = tx.replaced_since(), tx.unfiltered
    for old in before.values():
        if not (isinstance(old, Ability) and of_kind(options_of(old), Prop)):
            continue
        props = table.all(Whereabouts, old.character)
        earlier = [each for each in props if each.id not in before]
        earlier += [each for each in before.values() if isinstance(each, Whereabouts)]
        new = table.find(Ability, old.id)
        losers = _holders(old, earlier) - (_holders(new, props) if new else set())
        for holder in filter(None, (table.find(Character, each) for each in sorted(losers))):
            loss = f"{holder.name} can no longer use {old.name}, which came with a borrowed prop."
            tx.say(loss, holder.controllers)
