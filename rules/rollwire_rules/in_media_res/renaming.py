"""A prop or a framework that is given a new name is still where it was, and as it was."""

from collections.abc import Iterator
from dataclasses import replace

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.groups import Shared
from rollwire_rules.in_media_res.moved_sets import follow_moved_sets
from rollwire_rules.in_media_res.options.modular import Modular
from rollwire_rules.in_media_res.options.prop import Prop, Whereabouts
from rollwire_rules.in_media_res.options.switching import Slots
from rollwire_rules.in_media_res.parts import options_of
from rollwire_rules.in_media_res.pricing import of_kind


def keep_props_and_frameworks(tx: Transaction) -> None:
    replaced = tx.replaced(Ability)
    for old, new in replaced:
        if options_of(old) != options_of(new):
            before = {new.id: old for old, new in replaced}
            _carry_over(tx, Prop, Whereabouts, new, before)
            _carry_over(tx, Modular, Slots, new, before)
            follow_moved_sets(tx, old, new)


def _carry_over(
    tx: Transaction,
    kind: type[Shared],
    state: type[Whereabouts | Slots],
    ability: Ability,
    before: dict[str, Ability],
) -> None:
    def keys(*abilities: Ability) -> Iterator[str]:
        return (o.key or each.id for each in abilities for o in of_kind(options_of(each), kind))

    sheet = tx.all(Ability, ability.character)
    known = set(keys(*(before.get(each.id, each) for each in sheet)))
    had, has = list(keys(before[ability.id])), list(keys(ability))
    left, joined = [key for key in had if key not in has], [key for key in has if key not in had]
    for was, now in zip(left, joined, strict=False):
        states = {each.key: each for each in tx.all(state, ability.character)}
        if was not in states:
            continue
        # Its members are renamed one at a time. The first takes a copy, and the rest join that.
        is_left_empty = was not in keys(*sheet)
        if is_left_empty and now not in known and now not in states:
            # The same record, or the list of changes would tell of one lost and another gained.
            tx.put(replace(states[was], key=now))
            continue
        if now not in known:
            tx.put(replace(states[was], id=states[now].id if now in states else "", key=now))
        if is_left_empty:
            tx.remove(states[was])
