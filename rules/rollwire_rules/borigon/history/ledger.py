"""Reading the ledger a page at a time.

The entry that adds a line takes an old one off the sheet, and so holds it. The entries that made
one page's lines therefore hold the page before.
"""

from collections.abc import Iterator
from typing import Annotated

from rollwire_rules.borigon.history.points import HistoryPoints, LedgerLine, book_corrections
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.records import made_in
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Shape, restore
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.undo import Seq


class LedgerPage(Shape):
    """Where some older lines are. Send it back as it came."""

    before: Annotated[str, Field(max=100)]
    entries: Annotated[tuple[Seq, ...], Field(max=100)]


class HistoryLedger(Shape):
    """`gained` less `spent` is `balance`. The lines are one page, newest first."""

    balance: int
    gained: int
    spent: int
    lines: tuple[LedgerLine, ...]
    older: LedgerPage | None = None


class ReadLedger(Question, tag="hp.ledger"):
    """How a character's History Points came and went. Send an answer's `older` as `page` for more."""

    character: CharacterId
    page: LedgerPage | None = None

    def answer(self, tx: Transaction) -> HistoryLedger:
        character = tx.get(Character, self.character, "character")
        book_corrections(tx, character)
        found = (
            _lines_on(tx, character, self.page) if self.page else tx.all(LedgerLine, character.id)
        )
        lines = sorted(found, key=lambda line: line.id, reverse=True)
        points = tx.one(HistoryPoints, character.id)
        return HistoryLedger(
            balance=points.balance,
            gained=points.gained,
            spent=points.spent,
            lines=tuple(lines),
            older=_page_before(tx, character, lines) if lines else None,
        )


def _page_before(
    tx: Transaction, character: Character, lines: list[LedgerLine]
) -> LedgerPage | None:
    entries = {made_in(line.id) for line in lines} - {tx.seq}
    page = LedgerPage(before=lines[-1].id, entries=tuple(sorted(entries, reverse=True)))
    return page if any(_lines_on(tx, character, page)) else None


def _lines_on(tx: Transaction, character: Character, page: LedgerPage) -> Iterator[LedgerLine]:
    for seq in dict.fromkeys(page.entries):
        entry = tx.log.entry(seq) if seq < tx.seq else None
        for change in entry.changes if entry else ():
            old = change.before or {}
            if (old.get("record"), old.get("character")) != (LedgerLine.tag, character.id):
                continue
            if change.id < page.before:
                yield restore(LedgerLine, old)
