"""Checkable dice: a seed's hash is published before its first roll, and the seed after its last."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.dice import seed_hash
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, Seed
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.words import counted


class Promised(Shape):
    hash: str
    first_roll: int


class Revealed(Shape):
    seed: str
    hash: str
    first_roll: int
    last_roll: int


PROMISED = FactKey("promised", Promised)


REVEALED = FactKey("revealed", Revealed)


def start_seed(tx: Transaction) -> None:
    promised = Promised(hash=seed_hash(tx.dice.seed(tx.mark)), first_roll=_public_rolls(tx) + 1)
    tx.put(replace(tx.one(Seed), nonce=tx.mark, **vars(promised)))
    tx.show(PROMISED, promised, EVERYONE)


def rolls_on_this_seed(table: Table) -> int:
    (seed,) = table.all(Seed)
    return table.public_rolls - seed.first_roll + 1


def _end_seed(tx: Transaction, secret: str | None = None) -> None:
    """Reveals the seed and starts another. An imported table's is known only if it is given."""
    seed = tx.one(Seed)
    secret = secret or tx.dice.seed(seed.nonce).hex()
    if seed_hash(bytes.fromhex(secret)) == seed.hash:
        revealed = Revealed(
            seed=secret, hash=seed.hash, first_roll=seed.first_roll, last_roll=_public_rolls(tx)
        )
        tx.show(REVEALED, revealed, EVERYONE)
    start_seed(tx)


def _public_rolls(tx: Transaction) -> int:
    return tx.unfiltered.public_rolls


class RevealSeed(Command, tag="dice.reveal"):
    """Publishes the seed of the public dice so far, so that anyone can check them, and starts another."""

    undoable = False

    def run(self, tx: Transaction) -> None:
        rolls = counted(_public_rolls(tx) - tx.one(Seed).first_roll + 1, "public roll")
        _end_seed(tx)
        tx.say(f"The seed behind the last {rolls} is revealed. A new one begins.", EVERYONE)


class RenewSeed(Command, tag="dice.renew"):
    """Reveals the seed and starts another, with no word in the feed."""

    who = Who.SERVER
    undoable = False

    def run(self, tx: Transaction) -> None:
        _end_seed(tx)


class RestartSeed(Command, tag="dice.restart"):
    """After an import, when the coming dice may already have been seen."""

    who = Who.SERVER
    undoable = False

    # The seed that was in use, in hexadecimal, if a backup has kept it.
    last_seed: Annotated[str, Field(max=64)] | None = None

    def run(self, tx: Transaction) -> None:
        tx.say("The table was restored, so its dice start from a new seed.", EVERYONE)
        _end_seed(tx, self.last_seed)
