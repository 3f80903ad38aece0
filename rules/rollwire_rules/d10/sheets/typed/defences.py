"""A typed sheet does not say what its character defends with, so that is guessed from the names."""

import re
from collections import Counter
from collections.abc import Sequence

from rollwire_rules.d10.abilities import Identity, Kind
from rollwire_rules.d10.sheets.sheet import SheetAbility
from rollwire_rules.words import folded

DEFENCES = re.compile(
    r"(?:block|dodge|dodging|evade|evasion|parry|defen[cs]e|defend|deflect(?:ion)?|shield|take cover)"
    r"(?:ing)?(?: ?\(.*)?"
)


def is_a_defence(ability: Identity) -> bool:
    return ability.kind is Kind.SKILL and bool(DEFENCES.fullmatch(folded(ability.name)))


def likely_defence(abilities: Sequence[SheetAbility]) -> SheetAbility | None:
    """The highest such skill. A power or a gift would have to be paid for at every blow."""
    names = Counter(folded(each.name) for each in abilities)
    fitting = (each for each in abilities if is_a_defence(each) and names[folded(each.name)] == 1)
    return max(fitting, key=lambda each: each.level or 0, default=None)
