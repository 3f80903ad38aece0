"""A character's History Points, and the ledger of how they came and went."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.skill_parts import SkillSheet
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.records import made_in
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Count, Field
from rollwire_rules.table.characters import Character, CharacterRecord
from rollwire_rules.table.clock import now

MOST_HP = 1_000_000
# The sheet holds the latest lines. Older ones are read from the log.
LEDGER_LINES = 50
BY_HAND = "Corrected by hand"


class HistoryPoints(CharacterRecord, tag="history_points"):
    balance: Annotated[Count, Field(correctable=True, label="History Points")] = 0
    gained: Annotated[int, Field(bookkeeping=True)] = 0
    spent: Annotated[int, Field(bookkeeping=True)] = 0

    noun = ""

    @property
    def funds(self) -> int:
        return self.balance

    @property
    def unbooked(self) -> int:
        """What corrections have added since the ledger's last line."""
        return self.balance - (self.gained - self.spent)


class LedgerLine(CharacterRecord, tag="ledger_line"):
    is_bookkeeping = True

    at: int
    reason: str
    amount: int
    balance: int


def balance_of(tx: Transaction, character: Character) -> int:
    return tx.one(HistoryPoints, character.id).balance


def gain_hp(tx: Transaction, character: Character, amount: int, reason: str) -> None:
    _check_room(tx, character, amount)
    _move(tx, character, amount, reason)


def refund_hp(tx: Transaction, character: Character, amount: int, reason: str) -> None:
    """It comes off what has been spent, and is no gain."""
    _check_room(tx, character, amount)
    _move(tx, character, amount, reason, is_refund=True)


def _check_room(tx: Transaction, character: Character, amount: int) -> None:
    if balance_of(tx, character) + amount > MOST_HP:
        raise Refusal(f"{character.name} cannot hold more than {MOST_HP:,} HP.", Code.TOO_LARGE)


def spend_hp(tx: Transaction, character: Character, price: int, reason: str) -> None:
    """`reason` is the subject of a sentence, such as "Swimming 3"."""
    balance = balance_of(tx, character)
    if price > balance:
        missing = price - balance
        raise Refusal(
            f"{reason} costs {price} HP. {character.name} has {balance}: {missing} short."
        )
    _move(tx, character, -price, reason)


def book_corrections(tx: Transaction, character: Character) -> None:
    _book(tx, character, tx.one(HistoryPoints, character.id).unbooked, BY_HAND)


def _move(
    tx: Transaction, character: Character, amount: int, reason: str, *, is_refund: bool = False
) -> None:
    if amount:
        book_corrections(tx, character)
        _book(tx, character, amount, reason, is_refund=is_refund)
        for line in tx.all(LedgerLine, character.id)[:-LEDGER_LINES]:
            if made_in(line.id) < tx.seq:  # or it would be in no entry at all
                tx.remove(line)


def _book(
    tx: Transaction, character: Character, amount: int, reason: str, *, is_refund: bool = False
) -> None:
    if not amount:
        return
    old = tx.one(HistoryPoints, character.id)
    # What came on a sheet was never spent here, so a refund of more than was spent is partly a gain.
    unspent = min(amount, old.spent if is_refund else 0)
    gained, spent = old.gained + amount - unspent, old.spent - unspent
    balance = tx.put(replace(old, balance=gained - spent, gained=gained, spent=spent)).balance
    tx.put(
        LedgerLine(
            character=character.id, at=now(tx), reason=reason, amount=amount, balance=balance
        )
    )


def store_history_points(tx: Transaction, stored: Stored) -> None:
    if stored.is_new:
        gain_hp(tx, stored.character, SkillSheet.of(stored.sheet).history_points, "Starting HP")


def fill_in_history_points(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    return sheet.changing(SkillSheet, history_points=balance_of(tx, character))
