"""Pricing one ability away from any table, as `rollwire price` does."""

from importlib import import_module
from pkgutil import iter_modules

from rollwire_rules.in_media_res import options
from rollwire_rules.in_media_res.ladders import Label
from rollwire_rules.in_media_res.parts import OptionTraits
from rollwire_rules.in_media_res.pricing import House, Price, price
from rollwire_rules.shapes import Json, Source, load
from rollwire_rules.table.abilities import Level

for module in iter_modules(options.__path__, f"{options.__name__}."):
    import_module(module.name)


class ToPrice(OptionTraits):
    name: Label = ""
    level: Level = 1


class Quote(Price):
    name: str
    level: int


def quote(sent: Json) -> Quote:
    """Raises a refusal that names the place, for bad input and for what the book forbids."""
    ability = load(ToPrice, sent, Source.FILE)
    priced = price(ability, ability.options, ability.level, House())
    return Quote(name=ability.name, level=ability.level, **vars(priced))
