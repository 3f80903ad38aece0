"""Checkable dice: a seed's hash is published before its first roll, and the seed after its last."""

from dataclasses import replace

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.dice import seed_hash
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, Seed
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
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
    promised = Promised(
        hash=seed_hash(tx.dice.seed(tx.mark)), first_roll=tx.unfiltered.public_rolls + 1
    )
    tx.put(replace(tx.one(Seed), nonce=tx.mark, **vars(promised)))
    tx.show(PROMISED, promised, EVERYONE)


class RevealSeed(Command, tag="dice.reveal"):
    """Publishes the seed of the public dice so far, so that anyone can check them, and starts another."""

    undoable = False

    def run(self, tx: Transaction) -> None:
        seed = tx.one(Seed)
        revealed = Revealed(
            seed=tx.dice.seed(seed.nonce).hex(),
            hash=seed.hash,
            first_roll=seed.first_roll,
            last_roll=tx.unfiltered.public_rolls,
        )
        rolls = counted(revealed.last_roll - revealed.first_roll + 1, "public roll")
        tx.show(REVEALED, revealed, EVERYONE)
        tx.say(f"The seed behind the last {rolls} is revealed. A new one begins.", EVERYONE)
        start_seed(tx)


class RestartSeed(Command, tag="dice.restart"):
    """After an import or a restore, when the coming dice may already have been seen."""

    who = Who.SERVER
    undoable = False

    def run(self, tx: Transaction) -> None:
        tx.say("The table was restored, so its dice start from a new seed.", EVERYONE)
        start_seed(tx)
