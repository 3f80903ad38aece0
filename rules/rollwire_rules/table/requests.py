"""Roll requests: the GM asks one character or a group, or sets two against each other."""

from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any

from rollwire_rules.borigon.checks import Band
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import GM, Audience
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, Amount, Sentence, Shape
from rollwire_rules.table.abilities import AbilityName, abilities_called
from rollwire_rules.table.characters import (
    Belonging,
    Character,
    CharacterId,
    CharacterIds,
    controlled,
    whose,
)
from rollwire_rules.table.rolling.workings import Visibility
from rollwire_rules.words import listed

# How many fully answered requests stay on the GM's screen when a new one is made.
KEPT_WHEN_ANSWERED = 2


class Task(Shape):
    band: Band | None = None
    difficulty: int | None = None


class RollRequest(Belonging, tag="roll_request"):
    """One character's part of a request."""

    # The entry that asked, which all the parts of a group's request share.
    asked: int
    attempt: str = ""
    # The suggested primary's name, and its id where this sheet has exactly one of that name.
    suggested: str | None = None
    primary: str | None = None
    visibility: Visibility = Visibility.PUBLIC
    task: Task | None = None
    hidden_task: Annotated[Task | None, About(secret=True)] = None
    # The entry of the roll that answered it.
    answered: int | None = None
    # In an opposed roll, the other side's part. The actor waits until the defender has rolled.
    against: Annotated[str | None, About(secret=True)] = None
    defends: bool = False
    waits: bool = False

    def audience(self, table: Table) -> Audience:
        character = table.find(Character, self.character)
        return character.controllers if character else GM

    def needs(self) -> tuple[str | None, ...]:
        return self.character, self.against


def parts_of(turn: Turn, asked: int) -> list[RollRequest]:
    return [part for part in turn.all(RollRequest) if part.asked == asked]


def _clear_old(turn: Turn) -> None:
    groups = [list(parts) for _, parts in groupby(turn.all(RollRequest), lambda part: part.asked)]
    answered = [parts for parts in groups if all(part.answered for part in parts)]
    for parts in answered[:-KEPT_WHEN_ANSWERED]:
        for part in parts:
            turn.remove(part)


class RequestTerms(Shape):
    attempt: Annotated[Sentence, About(label="What for")] = ""
    band: Annotated[Band | None, About(label="Difficulty")] = None
    difficulty: Annotated[Amount | None, About(label="Exact difficulty")] = None
    hide_difficulty: Annotated[bool, About(label="Keep the difficulty hidden")] = False
    visibility: Annotated[Visibility, About(label="Who sees the rolls")] = Visibility.PUBLIC

    def task_fields(self) -> dict[str, Any]:
        task = Task(band=self.band, difficulty=self.difficulty)
        if self.hide_difficulty:
            return {"hidden_task": task}
        return {} if task == Task() else {"task": task}

    def part_for(self, turn: Turn, character: Character, primary: str | None) -> RollRequest:
        found = abilities_called(turn, character, primary) if primary else []
        return RollRequest(
            character=character.id,
            asked=turn.seq,
            attempt=self.attempt,
            suggested=found[0].name if found else primary,
            primary=found[0].id if len(found) == 1 else None,
            visibility=self.visibility,
        )


def _tell(turn: Turn, parts: list[RollRequest]) -> None:
    """A public request is announced to the table, and a private one to each owner alone."""
    names: dict[tuple[Audience, str], list[str]] = {}
    for part in parts:
        character = whose(turn, part)
        is_public = part.visibility is Visibility.PUBLIC
        audience = character.readers if is_public else character.controllers
        names.setdefault((audience, part.suggested or ""), []).append(character.name)
    purpose = f": {parts[0].attempt.rstrip('.')}" if parts[0].attempt else ""
    for (audience, suggested), told in names.items():
        turn.say(f"The GM asks {listed(told)} to {f'roll {suggested}'.strip()}{purpose}.", audience)
    turn.show("requests", [part.id for part in parts], GM)


class RequestRolls(Command, RequestTerms, tag="request.make"):
    """Asks each character for a roll. A `roll` answers by naming its `roll_request` as `request`.

    The entry has `requests`, the new ids.
    """

    characters: Annotated[CharacterIds, About(low=1)]
    primary: AbilityName | None = None

    def run(self, turn: Turn) -> None:
        asked = [controlled(turn, each, "characters") for each in dict.fromkeys(self.characters)]
        _clear_old(turn)
        parts = (self.part_for(turn, character, self.primary) for character in asked)
        _tell(turn, [turn.put(replace(part, **self.task_fields())) for part in parts])


class Oppose(Command, RequestTerms, tag="request.oppose"):
    """Asks for an opposed roll. Whatever the defender scores above 0 is taken from the actor.

    The difficulty is the actor's. The entry has `requests`: the defender's id, then the actor's.
    """

    actor: CharacterId
    defender: CharacterId
    primary: AbilityName | None = None
    defence: AbilityName | None = None

    def run(self, turn: Turn) -> None:
        actor = controlled(turn, self.actor, "actor")
        defender = controlled(turn, self.defender, "defender")
        if actor == defender:
            raise Refusal("It takes two characters.", Code.INVALID, field="defender")
        _clear_old(turn)
        defence = turn.put(replace(self.part_for(turn, defender, self.defence), defends=True))
        act = replace(self.part_for(turn, actor, self.primary), **self.task_fields())
        act = turn.put(replace(act, against=defence.id, waits=True))
        _tell(turn, [turn.put(replace(defence, against=act.id)), act])
