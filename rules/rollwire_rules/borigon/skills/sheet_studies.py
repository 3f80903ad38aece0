"""Learning, research and specials still to come, in a sheet's file."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.history.training import Training, training_of
from rollwire_rules.borigon.skill_parts import MOST_SPECIALS, Special
from rollwire_rules.borigon.skills.learning import Learning, Pace
from rollwire_rules.borigon.specials.research import Project, Research, Stage
from rollwire_rules.d10.abilities import Ability, AbilityName, Level, ability_named
from rollwire_rules.d10.gear.traits import Lifespan
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Part, Seconds, Shape
from rollwire_rules.table.characters import Character
from rollwire_rules.table.clock import now


class SheetLearning(Shape):
    left: Lifespan
    spent: Seconds = 0
    pace: Pace = Pace.SPARE_HOURS


class SheetResearch(Shape):
    """With no time `left`, the first project has yet to be rolled."""

    projects: Annotated[tuple[Project, ...], Field(min=1, max=MOST_SPECIALS + 1)]
    left: Lifespan | None = None
    spent: Seconds = 0
    failed: bool = False


class Study(Shape):
    ability: AbilityName
    learning: SheetLearning | None = None
    research: SheetResearch | None = None
    open_levels: Annotated[tuple[Level, ...], Field(max=1000)] = ()
    written_ahead: Annotated[tuple[Special, ...], Field(max=MOST_SPECIALS)] = ()


class StudySheet(Part, extends=Sheet):
    studies: Annotated[tuple[Study, ...] | None, Field(max=500)] = None


def fill_in_studies(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    studies = (_study_of(tx, ability) for ability in tx.all(Ability, character.id))
    begun = tuple(each for each in studies if each != Study(ability=each.ability))
    return sheet.changing(StudySheet, studies=begun or None)


def _study_of(tx: Transaction, ability: Ability) -> Study:
    study = Study(ability=ability.id)
    if training := Training.of(tx, ability):
        study = replace(study, open_levels=training.open_levels, written_ahead=training.ahead)
    if learning := Learning.of(tx, ability):
        left, spent = learning.left(tx), now(tx) - learning.started
        study = replace(study, learning=SheetLearning(left=left, spent=spent, pace=learning.pace))
    if research := Research.of(tx, ability):
        written = SheetResearch(projects=research.projects, failed=research.stage is Stage.FAILED)
        if research.due is not None:
            left, spent = research.due - now(tx), now(tx) - research.started
            written = replace(written, left=left, spent=spent)
        study = replace(study, research=written)
    return study


def store_studies(tx: Transaction, stored: Stored) -> None:
    studies = StudySheet.of(stored.sheet).studies if stored.is_new else None
    for study in studies or ():
        try:
            ability = ability_named(tx, stored.character, stored.id_now(study.ability))
        except Refusal:
            message = "An entry under `studies` must name just one of the sheet's abilities."
            raise Refusal(message, Code.INVALID, field="text") from None
        if study.open_levels or study.written_ahead:
            training = replace(training_of(tx, ability), open_levels=study.open_levels)
            tx.put(training.with_ahead(study.written_ahead))
        if study.learning:
            tx.put(_learning(tx, ability, study.learning))
        if study.research:
            tx.put(_research(tx, ability, study.research))


def _learning(tx: Transaction, ability: Ability, written: SheetLearning) -> Learning:
    return Learning(
        id=Learning.id_for(ability),
        character=ability.character,
        ability=ability.id,
        started=now(tx) - written.spent,
        due=now(tx) + written.left,
        pace=written.pace,
    )


def _research(tx: Transaction, ability: Ability, written: SheetResearch) -> Research:
    research = Research.into(ability, written.projects)
    if written.left is None:
        return research
    stage = Stage.FAILED if written.failed else Stage.UNDER_WAY
    return replace(
        research, stage=stage, started=now(tx) - written.spent, due=now(tx) + written.left
    )
