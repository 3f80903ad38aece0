"""The GM's awards of History Points, and the share of them that Fame can take."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.history.gaining import acquire, add_pips, level_with, put_on_sheet
from rollwire_rules.borigon.history.points import balance_of, gain_hp
from rollwire_rules.borigon.history.prices import HistoryRules, pip_price
from rollwire_rules.borigon.history.training import pay_for, price_of
from rollwire_rules.borigon.library.example_skills import FAME
from rollwire_rules.d10.abilities import abilities_called
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import (
    Character,
    CharacterIds,
    CharacterRecord,
    Nature,
    party,
    several,
)

HP_FOR_ONE_OF_FAME = 10

Award = Annotated[int, Field(min=1, max=10_000, label="HP")]


class FameShare(CharacterRecord, tag="fame_share"):
    is_bookkeeping = True

    # The HP earned in play while the Fame rule was on, and those of them that have gone to Fame.
    earned: int = 0
    paid: int = 0

    @property
    def owed(self) -> int:
        return self.earned // HP_FOR_ONE_OF_FAME - self.paid


class AwardHistoryPoints(Command, tag="hp.award"):
    """Gives HP to each of some characters. With none named, it is every person in the party."""

    amount: Award
    reason: Annotated[str, Field(max=100, label="What for")] = ""
    characters: Annotated[CharacterIds, Field(hint="Leave all blank for the whole party")] = ()
    earned_in_play: Annotated[bool, Field(hint="Only these count towards Fame")] = True

    def run(self, tx: Transaction) -> None:
        people = [each for each in party(tx) if each.nature is Nature.PERSON]
        characters = several(tx, self.characters) or people
        if not characters:
            raise Refusal("Nobody is in the party yet.", field="characters")
        why = f": {self.reason.rstrip('.')}" if self.reason else ""
        for character in characters:
            gain_hp(tx, character, self.amount, self.reason or "Award")
            tx.say(f"{character.name} gains {self.amount} HP{why}.", character.readers)
            if self.earned_in_play and tx.one(HistoryRules).fame:
                share = tx.one(FameShare, character.id)
                _pay_fame(tx, character, replace(share, earned=share.earned + self.amount))


def _pay_fame(tx: Transaction, character: Character, share: FameShare) -> None:
    """Whatever is owed and does not make a whole pip stays owed."""
    tx.put(share)
    fame = next((f for f in abilities_called(tx, character, FAME.name) if not f.uses_karma), None)
    balance = balance_of(tx, character)
    owed = min(share.owed, balance)
    if fame is None:
        if not owed:
            return
        fame = put_on_sheet(tx, character, FAME)
        owed -= pay_for(tx, fame, 1, "Fame's share")
        acquire(tx, character, fame)
    pips = owed // max(1, pip_price(tx, fame))
    while pips and price_of(tx, fame, pips) > owed:
        pips -= 1
    pay_for(tx, fame, pips, "Fame's share")
    if paid := balance - balance_of(tx, character):
        tx.put(replace(share, paid=share.paid + paid))
        level, _ = level_with(fame, pips)
        tx.say(f"{paid} HP of that goes to Fame, which is now {level}.", character.readers)
        add_pips(tx, fame, pips)
