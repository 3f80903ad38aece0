"""No two heroes share a name, since cards, targets and whispers know them by it.

Only the party counts. A refusal or a number that came from any other name would give that away.
"""

from dataclasses import replace

from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.characters import Character, party
from rollwire_rules.table.numbering import unused_names
from rollwire_rules.words import folded


def keep_heroes_apart(tx: Transaction) -> None:
    """One who joins the party under a name that is taken gets a number. A rename to one is refused."""
    for key, old in dict(reversed(tx.writes)).items():
        hero = tx.find(Character, key)
        if hero is None or hero.readers != EVERYONE:
            continue
        was = old.name if isinstance(old, Character) and old.readers == EVERYONE else None
        if was and folded(was) == folded(hero.name):
            continue
        taken = {folded(each.name) for each in party(tx) if each.id != hero.id}
        if folded(hero.name) not in taken:
            continue
        if was:
            raise Refusal(f"Another hero is called {hero.name}.", Code.CONFLICT)
        (name,) = unused_names(hero.name, 1, taken)
        tx.put(replace(hero, name=name))
        tx.say(f"Another hero is called {hero.name}, so this one is {name}.", EVERYONE)
