"""The GM's one click on a contest's card."""

from typing import Annotated

from rollwire_rules.d10.contests.damage import applying
from rollwire_rules.d10.contests.showing import show_contest
from rollwire_rules.d10.harm import MOST_DAMAGE
from rollwire_rules.d10.rolling.reopening import WORKINGS, carry_on, opponent_in, whole_roll
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import GM, NOBODY, Audience, Record
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.undo import Seq


class AvertedDamage(Record, tag="averted_damage"):
    """A delayed attack was ended before it landed, so its card no longer offers the damage."""

    is_bookkeeping = True

    to: Annotated[str, Field(secret=True)] = GM

    @classmethod
    def id_for(cls, roll: int) -> str:
        return f"{cls.tag}-{roll}"

    def audience(self, table: Table) -> Audience:
        return self.to


class ApplyDamage(Command, tag="damage.apply"):
    """Applies a roll's damage to one of its targets, once. `amount` replaces the card's figure.

    `seq` is any entry of that roll.
    """

    seq: Seq
    target: CharacterId
    amount: Annotated[int | None, Field(min=0, max=MOST_DAMAGE)] = None

    def run(self, tx: Transaction) -> None:
        character, workings = carry_on(tx, whole_roll(tx, self.seq))
        opponent = opponent_in(workings, self.target)
        gone = "That target is no longer at the table."
        name = tx.get(Character, self.target, "target", missing=gone).name
        if opponent.is_asked:
            raise Refusal(f"{name} has yet to defend.", field="target")
        if opponent.applied is not None:
            message = f"{name} has taken this roll's damage already."
            raise Refusal(message, Code.CONFLICT, field="target")
        assert workings.contest
        if tx.find(AvertedDamage, AvertedDamage.id_for(workings.seq)):
            message = "That attack was ended before it landed."
            raise Refusal(message, Code.CONFLICT, field="seq")
        if self.amount is None and (workings.contest.is_harmless or not opponent.won):
            raise Refusal(f"This roll does {name} no damage. Give a figure.", field="amount")
        amount = opponent.damage if self.amount is None else self.amount
        workings = workings.against(applying(tx, opponent, amount))
        if not amount:
            # No harm is announced, and an entry needs a line in the feed to be undone from.
            tx.say(f"{name} takes no damage.", GM)
        show_contest(tx, character, workings, settles=False)
        tx.show(WORKINGS, workings, NOBODY)
