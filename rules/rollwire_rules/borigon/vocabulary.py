"""Borigon's words on a typed sheet."""

from rollwire_rules.borigon.library.entries import BOOK
from rollwire_rules.borigon.power_parts import PSYCHIC_ONLY, PowerTraits, PowerType, Style
from rollwire_rules.d10.abilities import Attribute, Kind
from rollwire_rules.d10.library.materials import ListedAbility
from rollwire_rules.d10.library.shelves import shelved
from rollwire_rules.d10.sheets.typed.vocabulary import PowerWord, Total, Vocabulary
from rollwire_rules.engine.transaction import Transaction

TOTALS = (Total("hp", "history_points"), Total("history points", "history_points"))
POWERS = (
    *(
        PowerWord(
            style.label.lower(),
            Attribute.MP,
            PowerTraits(style=style),
            assumed_as="a low magic power" if style is Style.LOW else None,
        )
        for style in Style
    ),
    # A type needs its whole phrase, since "Perception" alone is a likely name for a skill.
    *(
        PowerWord(f"{psychic}power of {kind}", Attribute.PY, PowerTraits(power_type=kind))
        for kind in sorted(PSYCHIC_ONLY)
        for psychic in ("psychic ", "")
    ),
    PowerWord("internal psychic power", Attribute.PY, PowerTraits(power_type=PowerType.INTERNAL)),
    PowerWord("psychic", Attribute.PY, assumed_as="a psychic power of thought"),
)


def vocabulary(tx: Transaction) -> Vocabulary:
    known = [each.ability for each in BOOK.values()]  # also while Borigon is off
    known += (each.material.ability for each in shelved(tx, ListedAbility))
    conditions = tuple(each.name for each in known if each.kind is Kind.CONDITION)
    return Vocabulary(totals=TOTALS, powers=POWERS, conditions=conditions)
