"""What the table goes through as a session starts. Each game supplies its own steps."""

from collections.abc import Callable
from typing import NamedTuple

from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, party


class RoutineCheck(NamedTuple):
    title: str
    advice: str
    # What there is to say of one hero, if anything. It is posted, so it must hold no secret.
    of: Callable[[Transaction, Character], str | None]


routine_checks: Hook[RoutineCheck] = Hook()


class RoutineLine(Shape):
    character: str
    name: str
    text: str


class RoutineStep(Shape):
    title: str
    advice: str
    lines: tuple[RoutineLine, ...]

    @property
    def sentence(self) -> str:
        return f"{self.title}: {', '.join(f'{each.name} ({each.text})' for each in self.lines)}."


class Routine(Shape):
    steps: tuple[RoutineStep, ...]


def steps_of(tx: Transaction) -> tuple[RoutineStep, ...]:
    steps = []
    for check in tx.handlers(routine_checks):
        lines = tuple(
            RoutineLine(character=hero.id, name=hero.name, text=text)
            for hero in party(tx)
            if (text := check.of(tx, hero))
        )
        if lines:
            steps.append(RoutineStep(title=check.title, advice=check.advice, lines=lines))
    return tuple(steps)


class AskRoutine(Question, tag="session.routine"):
    """What to go through as a session starts, such as who has something to spend."""

    def answer(self, tx: Transaction) -> Routine:
        return Routine(steps=steps_of(tx))
