"""When sets of modular options are added or removed, the rest keep their spent uses and stay chosen."""

from dataclasses import replace

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.options.limited_uses import Spent
from rollwire_rules.in_media_res.options.variable import ChosenSet, ModularOptions
from rollwire_rules.in_media_res.parts import options_of
from rollwire_rules.in_media_res.pricing import of_kind
from rollwire_rules.table.characters import whose
from rollwire_rules.words import folded


def follow_moved_sets(tx: Transaction, old: Ability, new: Ability) -> None:
    """What is stored about a set names it by its place in the list."""
    had, has = (of_kind(options_of(each), ModularOptions) for each in (old, new))
    if not (had and has):
        return
    written = (was or tx.find(Record, key) for key, was in tx.replaced_since().items())
    if any(isinstance(each, ChosenSet | Spent) and each.ability == new.id for each in written):
        return  # this entry has moved them already, or is an undo that has put them back
    places = _new_places(had[0], has[0])
    if all(places.get(index) == index for index in range(len(had[0].sets))):
        return
    for chosen in tx.all(ChosenSet, new.character):
        if chosen.ability == new.id:
            tx.put(replace(chosen, index=places.get(chosen.index, 0)))
            if chosen.index not in places:
                owner = whose(tx, new)
                news = f"{owner.name}'s {new.name} loses the set in use, and is on {has[0].name_of(0)}."
                tx.say(news, owner.readers)
    moved = []
    for spent in list(tx.all(Spent, new.character)):
        stem, _, place = spent.id.rpartition("/")
        if spent.ability == new.id and place:
            tx.remove(spent)
            if int(place) in places:
                moved.append(replace(spent, id=f"{stem}/{places[int(place)]}"))
    for spent in moved:
        tx.put(spent)


def _new_places(old: ModularOptions, new: ModularOptions) -> dict[int, int]:
    """A set is known by its name, or else by its options, or else by where it stands."""
    places: dict[int, int] = {}
    for was, now in zip(_marks(old), _marks(new), strict=True):
        for index, mark in enumerate(was):
            free = (i for i, each in enumerate(now) if each == mark and i not in places.values())
            if index not in places and mark != "" and (place := next(free, None)) is not None:
                places[index] = place
    return places


def _marks(option: ModularOptions) -> tuple[list[object], ...]:
    return (
        [*map(folded, option.names[: len(option.sets)])],
        [*option.sets],
        [*range(len(option.sets))],
    )
