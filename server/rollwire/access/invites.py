"""How fast one invite gives out seats."""

from rollwire.access.credentials import digest_of
from rollwire.limits import MINUTES_FOR_JOINS, MOST_JOINS
from rollwire.stores.base import Store
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.words import MINUTE


def count_join(store: Store, invite: str) -> None:
    """Counted by invite, so that replacing a leaked one lets the real players in at once."""
    if store.count(f"joins:{digest_of(invite)}", MINUTES_FOR_JOINS * MINUTE) > MOST_JOINS:
        raise Refusal(
            f"This invite has given out {MOST_JOINS} seats in {MINUTES_FOR_JOINS} minutes. "
            "Try again later, or ask the GM to replace it.",
            Code.RATE_LIMITED,
        )
