"""Researching a special: one roll, whose result says how long the work takes."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Self

from rollwire_rules.borigon.history.gaining import add_special
from rollwire_rules.borigon.history.training import OfAnAbility, own_hp_ability
from rollwire_rules.borigon.power_parts import PowerChoices
from rollwire_rules.borigon.skill_parts import SkillChoices, Special
from rollwire_rules.borigon.skills.learning import Days
from rollwire_rules.d10.abilities import Ability, AbilityName, Kind, Level
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.rolling.attempt import Attempt, Scope
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.rolling.workings import Consequence, Rolled
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Seconds, Shape
from rollwire_rules.table.characters import CharacterId, whose
from rollwire_rules.table.clock import Timed, now
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.words import DAY, HOUR, listed, signed, span

GRADE_MODIFIERS = {Grade.BASIC: 0, Grade.DIFFICULT: -1, Grade.EXTREME: -2}
POWER_MODIFIER = -5
RESULTS_IN_A_BAND = 5


class ResearchRules(HouseRules, tag="research_rules"):
    """The book gives these times in words, such as "a season"."""

    title = "Research"

    from_1: Annotated[Seconds, Field(label="A result of 1 to 4")] = 365 * DAY
    from_5: Annotated[Seconds, Field(label="A result of 5 to 9")] = 180 * DAY
    from_10: Annotated[Seconds, Field(label="A result of 10 to 14")] = 90 * DAY
    from_15: Annotated[Seconds, Field(label="A result of 15 to 19")] = 30 * DAY
    from_20: Annotated[Seconds, Field(label="A result of 20 to 24")] = 7 * DAY
    from_25: Annotated[Seconds, Field(label="A result of 25 to 29")] = DAY
    from_30: Annotated[Seconds, Field(label="A result of 30 to 34")] = 6 * HOUR
    from_35: Annotated[Seconds, Field(label="A result of 35 to 39")] = HOUR
    basic: Annotated[Days, Field(label="Days to wait after failing: basic")] = 30
    difficult: Annotated[Days, Field(label="Days to wait after failing: difficult")] = 90
    extreme: Annotated[Days, Field(label="Days to wait after failing: extreme")] = 365
    grade_bonus: Annotated[bool, Field(label="Research rolls get the grade bonus")] = False

    def time_for(self, result: int) -> int:
        """For a result of 1 or more. From 40 it takes no time."""
        slow = (self.from_1, self.from_5, self.from_10, self.from_15)
        quick = (self.from_20, self.from_25, self.from_30, self.from_35, 0)
        times = slow + quick
        return times[min(result // RESULTS_IN_A_BAND, len(times) - 1)]

    def wait_for(self, grade: Grade) -> int:
        days: int = getattr(self, grade.value)
        return days * DAY


class Stage(StrEnum):
    TO_ROLL = "to_roll"
    # Only a secret roll rests here, until the GM applies it.
    ROLLED = "rolled"
    UNDER_WAY = "under_way"
    FAILED = "failed"


class Project(Shape):
    special: Special
    needs_level: Annotated[
        Level, Field(reads="as hard as a level {} special", label="Level of the special")
    ] = 0


class Research(OfAnAbility, Timed, tag="research"):
    when_gone = "ends"

    special: Special
    needs_level: Annotated[
        int, Field(reads="as hard as a level {} special", label="Level of the special")
    ] = 0
    stage: Stage = Stage.TO_ROLL
    started: Annotated[int, Field(bookkeeping=True)] = 0
    # Approved too, and taken up in turn.
    later: Annotated[tuple[Project, ...], Field(label="Specials to research afterwards")] = ()
    # The entry in which it was rolled, and whether the GM has waived that roll's extra effort.
    rolled_in: Annotated[int | None, Field(secret=True, bookkeeping=True)] = None
    effort_waived: Annotated[bool, Field(secret=True, bookkeeping=True)] = False

    @classmethod
    def into(cls, ability: Ability, projects: tuple[Project, ...]) -> Self:
        return cls(
            id=cls.id_for(ability),
            character=ability.character,
            ability=ability.id,
            special=projects[0].special,
            needs_level=projects[0].needs_level,
            later=projects[1:],
        )

    @property
    def projects(self) -> tuple[Project, ...]:
        return (Project(special=self.special, needs_level=self.needs_level), *self.later)

    def end(self, tx: Transaction) -> None:
        tx.remove(self)
        if self.later:
            _start(tx, self.subject(tx), self.later)

    def without(self, tx: Transaction, gone: Mapping[str, Record]) -> None:
        character = whose(tx, self)
        texts = listed(f"“{each.special.text}”" for each in self.projects)
        tx.say(f"{character.name}'s research ends unfinished: {texts}", character.readers)

    def fall_due(self, tx: Transaction) -> None:
        character, ability = whose(tx, self), self.subject(tx)
        if self.stage is Stage.UNDER_WAY:
            add_special(tx, ability, self.special)
            self.end(tx)
        else:
            tx.put(replace(self, stage=Stage.TO_ROLL, due=None))
            tx.say(f"{character.name} can research {ability.name} again.", character.readers)


def open_research(tx: Transaction, ability: Ability, special: Special, needs_level: int) -> None:
    """An ability has one project at a time, so a second waits its turn."""
    project = Project(special=special, needs_level=needs_level)
    if research := Research.of(tx, ability):
        tx.put(replace(research, later=(*research.later, project)))
        character = whose(tx, ability)
        news = f"{character.name} may research another special for {ability.name} afterwards."
        tx.say(news, character.readers)
    else:
        _start(tx, ability, (project,))


def _start(tx: Transaction, ability: Ability, projects: tuple[Project, ...]) -> None:
    research, character = tx.put(Research.into(ability, projects)), whose(tx, ability)
    modifier = sum(_modifiers(ability, research.needs_level).values())
    terms = f", at {signed(modifier)} to the roll" if modifier else ""
    news = f"{character.name} may research a special for {ability.name}{terms}."
    tx.say(news, character.readers)


def _modifiers(ability: Ability, needs_level: int) -> dict[str, int]:
    return {
        f"Research: {ability.grade} ability": GRADE_MODIFIERS[ability.grade],
        "Research: a power": POWER_MODIFIER if ability.kind is Kind.POWER else 0,
        f"Research: a level {needs_level} special": -needs_level,
    }


def is_research(roll: RollChoices) -> bool:
    return SkillChoices.of(roll).research


def scope_research(tx: Transaction, scope: Scope) -> None:
    scope.is_study |= SkillChoices.of(scope.command).research


def research_roll(tx: Transaction, attempt: Attempt) -> None:
    if not SkillChoices.of(attempt.command).research:
        return
    ability = attempt.primary.ability
    research = Research.of(tx, ability) if ability else None
    if ability is None or research is None:
        message = f"The GM has approved no special to research for {attempt.primary.name}."
        raise Refusal(message, field="research")
    if research.stage is Stage.FAILED:
        wait = span((research.due or 0) - now(tx))
        raise Refusal(f"That research failed. It can be tried again in {wait}.", field="research")
    if research.stage is not Stage.TO_ROLL:
        raise Refusal("That research has been rolled already.", field="research")
    if PowerChoices.of(attempt.command).guarantee:
        raise Refusal("Research cannot be guaranteed.", field="guarantee")
    if not tx.one(ResearchRules).grade_bonus:
        attempt.judge(grade=Grade.BASIC)
    for label, value in _modifiers(ability, research.needs_level).items():
        attempt.add(label, value)
    attempt.remarks.append(f"Researching: {research.special.text}")
    rolled = replace(research, stage=Stage.ROLLED, rolled_in=tx.seq, effort_waived=False)
    attempt.costs.append(lambda: tx.put(rolled))
    attempt.consequences.append(ResearchOutcome(research=research.id, at=now(tx)))


class ResearchOutcome(Consequence, tag="research"):
    research: str
    # The game time of the roll. The work runs from then, however late the GM applies or amends it.
    at: int

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        research = tx.find(Research, self.research)
        if research is None or research.stage is not Stage.ROLLED:
            return None
        time = span(_time(tx, research, rolled))
        if rolled.verdict.succeeded:
            return f"The research takes {time}."
        return f"The research fails, and can be tried again in {time}."

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        tx.say(self.summary(tx, rolled) or "", rolled.audience)
        research = tx.get(Research, self.research)
        stage = Stage.UNDER_WAY if rolled.verdict.succeeded else Stage.FAILED
        due = self.at + _time(tx, research, rolled)
        research = tx.put(replace(research, stage=stage, started=self.at, due=due))
        if due <= now(tx):
            research.fall_due(tx)

    def forgo(self, tx: Transaction, seq: int) -> None:
        research = tx.find(Research, self.research)
        if research and research.stage is Stage.ROLLED:
            research.fall_due(tx)


def _time(tx: Transaction, research: Research, rolled: Rolled) -> int:
    rules, verdict = tx.one(ResearchRules), rolled.verdict
    if not verdict.succeeded:
        return rules.wait_for(research.subject(tx).grade)
    return rules.time_for(verdict.result) * (1 if research.effort_waived else verdict.effort)


class AbandonResearch(Command, tag="research.abandon"):
    """Gives up researching a special. Only the GM can do so during the wait after a failure."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName

    def run(self, tx: Transaction) -> None:
        character, ability = own_hp_ability(tx, self.character, self.ability)
        research = Research.of(tx, ability)
        if research is None:
            raise Refusal(f"{character.name} is not researching {ability.name}.", field="ability")
        if research.stage in (Stage.ROLLED, Stage.FAILED) and not tx.authority.approved:
            raise Refusal("The roll stands: this research can be given up once its wait is over.")
        tx.say(f"{character.name} gives up researching {ability.name}.", character.readers)
        research.end(tx)
