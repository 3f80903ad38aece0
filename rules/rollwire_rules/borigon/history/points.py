"""A character's History Points, and the ledger of how they came and went."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, Count, Shape
from rollwire_rules.table.characters import Belonging, Character, CharacterId
from rollwire_rules.table.clock import now
from rollwire_rules.table.sheets.sheet import Sheet, Stored, sheet_stored, sheet_wanted

MOST_HP = 1_000_000
# Older lines are dropped from the sheet. The feed keeps them, and the totals still count them.
LEDGER_LINES = 50
BY_HAND = "Corrected by hand"


class HistoryPoints(Belonging, tag="history_points"):
    balance: Annotated[Count, About(correctable=True, label="History Points")] = 0
    gained: int = 0
    spent: int = 0

    @property
    def unbooked(self) -> int:
        """What corrections have added since the ledger's last line."""
        return self.balance - (self.gained - self.spent)


class LedgerLine(Belonging, tag="ledger_line"):
    at: int
    reason: str
    amount: int
    balance: int


def balance_of(turn: Turn, character: Character) -> int:
    return turn.one(HistoryPoints, character.id).balance


def gain_hp(turn: Turn, character: Character, amount: int, reason: str) -> None:
    if balance_of(turn, character) + amount > MOST_HP:
        raise Refusal(f"{character.name} cannot hold more than {MOST_HP:,} HP.", Code.TOO_LARGE)
    _move(turn, character, amount, reason)


def spend_hp(turn: Turn, character: Character, price: int, reason: str) -> None:
    """`reason` is the subject of a sentence, such as "Swimming 3"."""
    balance = balance_of(turn, character)
    if price > balance:
        missing = price - balance
        raise Refusal(
            f"{reason} costs {price} HP. {character.name} has {balance}: {missing} short."
        )
    _move(turn, character, -price, reason)


def _move(turn: Turn, character: Character, amount: int, reason: str) -> None:
    if amount:
        _book(turn, character, turn.one(HistoryPoints, character.id).unbooked, BY_HAND)
        _book(turn, character, amount, reason)


def _book(turn: Turn, character: Character, amount: int, reason: str) -> None:
    if not amount:
        return
    old = turn.one(HistoryPoints, character.id)
    gained, spent = old.gained + max(0, amount), old.spent + max(0, -amount)
    balance = turn.put(replace(old, balance=gained - spent, gained=gained, spent=spent)).balance
    turn.put(
        LedgerLine(
            character=character.id, at=now(turn), reason=reason, amount=amount, balance=balance
        )
    )
    for line in turn.table.all(LedgerLine, character.id)[:-LEDGER_LINES]:
        turn.remove(line)


class Ledger(Shape):
    """`gained` less `spent` is `balance`. The lines are the latest, newest first."""

    balance: int
    gained: int
    spent: int
    lines: tuple[LedgerLine, ...]


class ReadLedger(Question, tag="hp.ledger"):
    """How a character's History Points came and went."""

    game = Game.BORIGON

    character: CharacterId

    def answer(self, turn: Turn) -> Ledger:
        character = turn.get(Character, self.character, "character")
        _book(turn, character, turn.one(HistoryPoints, character.id).unbooked, BY_HAND)
        points = turn.one(HistoryPoints, character.id)
        lines = tuple(reversed(turn.all(LedgerLine, character.id)))
        return Ledger(balance=points.balance, gained=points.gained, spent=points.spent, lines=lines)


@sheet_stored()
def store_history_points(turn: Turn, stored: Stored) -> None:
    if stored.is_new:
        gain_hp(turn, stored.character, stored.sheet.history_points, "Starting HP")


@sheet_wanted()
def fill_in_history_points(turn: Turn, character: Character, sheet: Sheet) -> Sheet:
    return replace(sheet, history_points=balance_of(turn, character))
