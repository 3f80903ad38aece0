"""Pricing one ability away from any table, as `rollwire price` does."""

from rollwire_rules.d10.abilities import Level
from rollwire_rules.in_media_res.ladders import Label
from rollwire_rules.in_media_res.options import every  # noqa: F401 (declares the options)
from rollwire_rules.in_media_res.parts import OptionTraits
from rollwire_rules.in_media_res.pricing import House, Price, price
from rollwire_rules.shapes import Json, JsonSource, load


class ToPrice(OptionTraits):
    name: Label = ""
    level: Level = 1


class Quote(Price):
    name: str
    level: int


def quote(sent: Json) -> Quote:
    """Raises a refusal that names the place, for bad input and for what the book forbids."""
    ability = load(ToPrice, sent, JsonSource.FILE)
    priced = price(ability, ability.options, ability.level, House(), is_new=True)
    return Quote(name=ability.name, level=ability.level, **vars(priced))
