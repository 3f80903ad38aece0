"""Roll requests: the GM asks one character or a group, or sets two against each other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Self

from rollwire_rules.d10.abilities import AbilityName
from rollwire_rules.d10.checks import Band
from rollwire_rules.d10.contests.defence import standing_defence
from rollwire_rules.d10.finders import abilities_at_hand
from rollwire_rules.d10.rolling.lines import Difficulty, NamedBand
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import GM, Audience, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Sentence, Shape
from rollwire_rules.table.characters import (
    Character,
    CharacterId,
    CharacterIds,
    PrivateRecord,
    controlled,
    several_controlled,
    whose,
)
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import listed

REQUESTS = FactKey("requests", tuple[str, ...])

MOST_UNANSWERED = 20
ANSWERED_IN_A_SNAPSHOT = 10


class Task(Shape):
    band: Band | None = None
    difficulty: int | None = None


class RollRequest(PrivateRecord, tag="roll_request"):
    """One character's part of a request."""

    when_gone = "is called off"

    # The entry that asked, which all the parts of a group's request share.
    asked: Annotated[int, Field(bookkeeping=True)]
    attempt: str = ""
    # The suggested primary's name, and its id where the character has just one of that name at hand.
    suggested: Annotated[str | None, Field(names="ability", bookkeeping=True)] = None
    primary: str | None = None
    visibility: Visibility = Visibility.PUBLIC
    task: Task | None = None
    hidden_task: Annotated[Task | None, Field(secret=True, bookkeeping=True)] = None
    # The entry of the roll that answered it.
    answered: Annotated[int | None, Field(bookkeeping=True)] = None
    # In an opposed roll, the other side's part. The actor waits until the defender has rolled.
    against: Annotated[str | None, Field(secret=True, bookkeeping=True)] = None
    defends: Annotated[bool, Field(bookkeeping=True)] = False
    waits: Annotated[bool, Field(bookkeeping=True)] = False
    # For a defence against the attack in entry `asked`: who attacks, as far as the defender knows.
    attacker: str | None = None
    attacker_id: Annotated[str | None, Field(secret=True, bookkeeping=True)] = None

    @classmethod
    def for_a_snapshot(cls, records: Sequence[Self]) -> Sequence[Self]:
        older = set(fully_answered(records)[ANSWERED_IN_A_SNAPSHOT:])
        return [part for part in records if part.asked not in older]

    def needs(self) -> tuple[str | None, ...]:
        return (
            self.character,
            self.against,
            self.attacker_id,
            None if self.answered else self.primary,
        )

    def without(self, tx: Transaction, gone: Mapping[str, Record]) -> Self | None:
        """With only its suggested primary gone, the roll is still wanted."""
        if self.against in gone or self.attacker_id in gone:
            return None
        return replace(self, suggested=None, primary=None)

    def check_can_lapse(self) -> None:
        """With either side gone, the attack's card would wait for ever."""
        if self.attacker and not self.answered:
            message = f"A defence against {self.attacker} is still to be rolled."
            raise Refusal(f"{message} Roll it or call it off, or undo the attack.", Code.CONFLICT)


def fully_answered(parts: Sequence[RollRequest]) -> list[int]:
    """The entries that asked them, newest first."""
    open_ones = {part.asked for part in parts if not part.answered}
    return sorted({part.asked for part in parts} - open_ones, reverse=True)


def parts_of(tx: Transaction, asked: int) -> list[RollRequest]:
    return [part for part in tx.all(RollRequest) if part.asked == asked]


def has_room_to_ask(tx: Transaction, character: Character) -> bool:
    return sum(not part.answered for part in tx.all(RollRequest, character.id)) < MOST_UNANSWERED


def check_room_to_ask(tx: Transaction, character: Character, field: str) -> None:
    if not has_room_to_ask(tx, character):
        message = f"{character.name} has {MOST_UNANSWERED} rolls to answer already."
        raise Refusal(
            f"{message} The GM can roll them or call them off.", Code.TOO_LARGE, field=field
        )


class RequestTerms(Shape):
    attempt: Annotated[Sentence, Field(label="What for")] = ""
    band: NamedBand = None
    difficulty: Difficulty = None
    hide_difficulty: Annotated[bool, Field(label="Keep the difficulty hidden")] = False
    visibility: Annotated[Visibility, Field(label="Who sees the rolls")] = Visibility.PUBLIC

    def task_fields(self) -> dict[str, Any]:
        task = Task(band=self.band, difficulty=self.difficulty)
        if self.hide_difficulty:
            return {"hidden_task": task}
        return {} if task == Task() else {"task": task}

    def part_for(
        self, tx: Transaction, character: Character, primary: str | None, field: str
    ) -> RollRequest:
        check_room_to_ask(tx, character, field)
        found = abilities_at_hand(tx, character, primary) if primary else []
        return RollRequest(
            character=character.id,
            asked=tx.seq,
            attempt=self.attempt,
            suggested=found[0].name if found else primary,
            primary=found[0].id if len(found) == 1 else None,
            visibility=self.visibility,
        )


def announce(tx: Transaction, parts: list[RollRequest], verb: str) -> None:
    """A public request is announced to the table, and a private one to each owner alone."""
    names: dict[tuple[Audience, str], list[str]] = {}
    for part in parts:
        character = whose(tx, part)
        is_public = part.visibility is Visibility.PUBLIC
        audience = character.readers if is_public else character.controllers
        names.setdefault((audience, part.suggested or ""), []).append(character.name)
    purpose = f": {parts[0].attempt.rstrip('.')}" if parts[0].attempt else ""
    for (audience, suggested), told in names.items():
        asking = f"The GM {verb} {listed(told)} to {f'roll {suggested}'.strip()}{purpose}"
        tx.say(asking if asking.endswith(("?", "!")) else f"{asking}.", audience)


def _tell(tx: Transaction, parts: list[RollRequest]) -> None:
    announce(tx, parts, "asks")
    tx.show(REQUESTS, tuple(part.id for part in parts), GM)


class RequestRolls(Command, RequestTerms, tag="request.make"):
    """Asks each character for a roll. A `roll` answers by naming its `roll_request` as `request`.

    The entry has `requests`, the new ids.
    """

    characters: Annotated[CharacterIds, Field(min=1)]
    primary: AbilityName | None = None

    def run(self, tx: Transaction) -> None:
        asked = several_controlled(tx, self.characters)
        parts = (self.part_for(tx, character, self.primary, "characters") for character in asked)
        _tell(tx, [tx.put(replace(part, **self.task_fields())) for part in parts])


class Oppose(Command, RequestTerms, tag="request.oppose"):
    """Asks for an opposed roll. Whatever the defender scores above 0 is taken from the actor.

    The difficulty is the actor's. The entry has `requests`: the defender's id, then the actor's.
    The actor's roll has `contests`.
    """

    actor: CharacterId
    defender: CharacterId
    primary: AbilityName | None = None
    defence: AbilityName | None = None

    def run(self, tx: Transaction) -> None:
        actor = controlled(tx, self.actor, "actor")
        defender = controlled(tx, self.defender, "defender")
        if actor == defender:
            raise Refusal("It takes two characters.", Code.INVALID, field="defender")
        usual = standing_defence(tx, defender)
        resists_with = self.defence or (usual.ability if usual else None)
        defence = tx.put(
            replace(self.part_for(tx, defender, resists_with, "defender"), defends=True)
        )
        act = replace(self.part_for(tx, actor, self.primary, "actor"), **self.task_fields())
        act = tx.put(replace(act, against=defence.id, waits=True))
        _tell(tx, [tx.put(replace(defence, against=act.id)), act])
