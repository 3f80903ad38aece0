"""Trying a stored command against the table as it stands, to see what accepting it would do."""

from hashlib import sha256
from typing import Self

from rollwire_rules.engine.authority import Authority
from rollwire_rules.engine.commands import Command, run_stored
from rollwire_rules.engine.facts import NOTICE
from rollwire_rules.engine.prices import price_paid
from rollwire_rules.engine.transaction import NoDiceInAPreview, Transaction
from rollwire_rules.engine.visibility import view_facts
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape, encode
from rollwire_rules.table.differences import DIFFERENCES, differences


class Edit(Command):
    """A command that holds what its author saw and what they want, and changes only the difference."""

    def as_of_now(self, tx: Transaction) -> Self:
        """The same edit, as it would be written for the table as it stands, with ids for names."""
        raise TypeError(f"{type(self).__name__} does not say how it is brought up to date.")


class Trial(Shape):
    notices: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()
    # None if the trial stopped short, as at a roll's die: the price is unknown, not 0.
    price: int | None = None

    @property
    def digest(self) -> str:
        return sha256(encode((self.notices, self.differences))).hexdigest()[:16]


def try_out(tx: Transaction, command: Command, authority: Authority) -> Trial:
    """As far as `tx.seat` may know it. It refuses if the command would, and leaves no trace."""
    with tx.trial() as trial:
        try:
            run_stored(trial, command, authority)
        except NoDiceInAPreview:
            return Trial()
        if command.shows_its_acceptance:
            return Trial()  # its outcome is the GM's to rule, and may rest on secrets
        if not (trial.facts or trial.changes_since()):
            raise Refusal("That would change nothing.")
        seen = view_facts(trial.facts, tx.seat)
        # A command that lets in what is already stored, as a new sheet is, describes that itself.
        described = seen.get(DIFFERENCES.name) or differences(trial, tx.seat)
        return Trial(
            notices=tuple(seen.get(NOTICE.name, ())),
            differences=tuple(described),
            price=price_paid(trial),
        )
