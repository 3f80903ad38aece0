"""What a command has cost, read from the records that it changed, so no purchase has to say."""

from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.words import with_minus


def price_paid(tx: Transaction) -> int:
    """Negative for a refund."""
    pairs = ((old, tx.find(Record, key)) for key, old in tx.replaced_since().items())
    return sum((old.funds if old else 0) - new.funds for old, new in pairs if new)


def price_change(shown: int, price: int) -> str:
    return f"The price has changed from {with_minus(shown)} to {with_minus(price)}"


def check_price(tx: Transaction, shown: int) -> None:
    # A proposal moves nothing until it is accepted, which does not make its refund any smaller.
    if (price := price_paid(tx)) and price > shown:
        raise Refusal(f"{price_change(shown, price)}, so nothing was paid.", Code.CONFLICT)
