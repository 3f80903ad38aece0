"""The promise behind the public dice: a seed's hash comes first, and the seed itself afterwards."""

from dataclasses import replace

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.dice import seed_hash
from rollwire_rules.engine.records import EVERYONE, Seed
from rollwire_rules.engine.turn import Turn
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


def start_seed(turn: Turn) -> None:
    promised = Promised(
        hash=seed_hash(turn.dice.seed(turn.mark)), first_roll=turn.table.public_rolls + 1
    )
    turn.put(replace(turn.one(Seed), nonce=turn.mark, **vars(promised)))
    turn.show("promised", promised, EVERYONE)


class RevealSeed(Command, tag="dice.reveal"):
    """Publishes the seed of the public dice so far, so that anyone can check them, and starts another."""

    undoable = False

    def run(self, turn: Turn) -> None:
        seed = turn.one(Seed)
        revealed = Revealed(
            seed=turn.dice.seed(seed.nonce).hex(),
            hash=seed.hash,
            first_roll=seed.first_roll,
            last_roll=turn.table.public_rolls,
        )
        rolls = counted(revealed.last_roll - revealed.first_roll + 1, "public roll")
        turn.show("revealed", revealed, EVERYONE)
        turn.say(f"The seed behind the last {rolls} is revealed. A new one begins.", EVERYONE)
        start_seed(turn)


class RestartSeed(Command, tag="dice.restart"):
    """After an import or a restore, when the coming dice may already have been seen."""

    who = Who.SERVER
    undoable = False

    def run(self, turn: Turn) -> None:
        turn.say("The table was restored, so its dice start from a new seed.", EVERYONE)
        start_seed(turn)
