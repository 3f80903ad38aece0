"""Taking back the last package, while a character is in the making."""

from dataclasses import replace

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.derived import Vitals
from rollwire_rules.d10.gear.carrying import Item
from rollwire_rules.d10.library.packages import Gain, Term, fingerprint
from rollwire_rules.d10.trade import spent_on, started_at, trades
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import made_in
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character, CharacterId, controlled, gm_only_in_play
from rollwire_rules.words import listed


class TakeBackPackage(Command, tag="package.take_back"):
    """Refunds a character's last package, and removes what it gave. A player can until approval."""

    who = Who.SEATED

    character: CharacterId

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        gm_only_in_play(tx, character, "take a package back")
        if not (terms := tx.all(Term, character.id)):
            raise Refusal(f"{character.name} has taken no package.", field="character")
        term = terms[-1]
        _check_nothing_rests_on(tx, character, term)
        tx.remove(term)
        new = (tx.find(Ability, gain.ability) for gain in term.gains if gain.was is None)
        items = (tx.find(Item, each) for each in term.items)
        tx.remove_whole(*filter(None, new), *filter(None, items))
        for gain in term.gains:
            if gain.was and (now := tx.find(Ability, gain.ability)):
                tx.put(replace(gain.was, name=now.name, definition=now.definition))
        if term.entered_before is not None:
            tx.put(tx.one(Vitals, character.id).with_entered(term.entered_before))
        by_unit = {trade.unit: trade for trade in tx.handlers(trades)}
        for receipt in term.receipts:
            if receipt.unit not in by_unit:
                raise Refusal(f"This table cannot refund {receipt.unit}: its game is off.")
            trade = by_unit[receipt.unit]
            trade.refund(tx, character, receipt.paid, f"Taking back {term.title}")
            if trade.tidy:
                trade.tidy(tx, character, term.gains)
        refund = listed(f"+{each.paid} {each.unit}" for each in term.receipts)
        tx.say(f"{character.name} takes back {term.title}: {refund}.", character.readers)


def _check_nothing_rests_on(tx: Transaction, character: Character, term: Term) -> None:
    """A later ability may have started from an attribute that the package raised."""
    gains = {gain.ability: gain for gain in term.gains}
    later = [
        each.name
        for each in tx.all(Ability, character.id)
        if (term.race and made_in(each.id) > made_in(term.id))
        or (each.id in gains and _is_built_on(tx, character, gains[each.id], each))
    ]
    if later:
        raise Refusal(f"Since {term.title}, {listed(later)} changed. Take that back first.")


def _is_built_on(tx: Transaction, character: Character, gain: Gain, ability: Ability) -> bool:
    """A level that was given up for nothing is no obstacle, but one that was paid for would be lost."""
    spent, has_changed = spent_on(tx, ability), fingerprint(ability) != gain.fingerprint
    if spent is None or gain.spent is None:
        return has_changed
    if spent < gain.spent:
        # Putting it back as it was would restore levels that have been refunded.
        raise Refusal(f"{character.name} had a refund for {ability.name}. Raise it again first.")
    # Starting lower can take a banked pip and leave the level, and there is no taking that back.
    starts_lower = (started_at(tx, ability) or 0) < (gain.started_at or 0)
    return spent > gain.spent or (has_changed and ability.level >= gain.level and not starts_lower)
