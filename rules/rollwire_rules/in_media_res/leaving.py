"""A character who leaves the table takes their effects along, and those affected are told."""

from rollwire_rules.d10.fights.showing import known_name
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect
from rollwire_rules.in_media_res.options.contagious import Contact
from rollwire_rules.table.characters import Character, party


def end_their_effects(tx: Transaction, leaver: Character) -> None:
    # The notices of a secret character's effects name its abilities, so only the GM gets them.
    untold = [] if leaver.readers == EVERYONE else _heroes_affected(tx, leaver)
    for effect in tx.all(Effect, leaver.id):
        effect.end(tx, "ends")
    for contact in tx.all(Contact, leaver.id):
        contact.fall_due(tx)
    for hero, seq in untold:
        who = known_name(tx, leaver.id, seq) or "someone unseen"
        tx.say(f"Whatever {who} put on {hero.name} has ended.", hero.controllers)


def _heroes_affected(tx: Transaction, user: Character) -> list[tuple[Character, int]]:
    """Each with the first roll at them.

    A private roll stays a secret, and so does a contagion, which only the GM was told of.
    """
    aims = [each.aim for each in tx.all(Effect, user.id) if each.aim and each.aim.was_public]
    rolls = ((hero, [aim.seq for aim in aims if hero.id in aim.targets]) for hero in party(tx))
    return [(hero, min(seqs)) for hero, seqs in rolls if seqs]
