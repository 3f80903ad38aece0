"""A card names an ability and gives no id, so a recap must know when a name stood for two."""

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.finders import abilities_at_hand
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import whose

# The abilities that an entry renames, whose old name another still has.
HAD_NAMESAKES = FactKey("had_namesakes", tuple[str, ...])


def note_namesakes(tx: Transaction) -> None:
    renamed = {new.id: old for old, new in tx.replaced(Ability) if old.name != new.name}

    def had_a_namesake(old: Ability) -> bool:
        found = abilities_at_hand(tx, whose(tx, old), old.name)
        return any(each.name == old.name and each.id not in renamed for each in found)

    shared = list(filter(had_a_namesake, renamed.values()))
    in_the_open = [each for each in shared if whose(tx, each).readers == EVERYONE]
    for audience, abilities in ((GM, shared), (EVERYONE, in_the_open)):
        if abilities:
            tx.show(HAD_NAMESAKES, tuple(each.id for each in abilities), audience)
