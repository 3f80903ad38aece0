"""An unexpected result can multiply the time that research takes, unless the GM waives that."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.skill_parts import SkillChoices
from rollwire_rules.borigon.specials.research import Research, ResearchRules, Stage
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.workings import Rolled
from rollwire_rules.d10.unexpected.follow_ups import Effort, EffortCost
from rollwire_rules.d10.unexpected.surprises import EffortTerms, Surprise, SurpriseNote
from rollwire_rules.engine.records import Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character
from rollwire_rules.table.clock import END_OF_TIME, now
from rollwire_rules.table.undo import Seq
from rollwire_rules.words import span


class ResearchWaived(EffortCost, extends=Effort):
    # The entry in which the research was rolled, and the seconds that it is shortened by.
    research_roll: Seq | None = None
    research_saved: Annotated[int, Field(min=0, max=END_OF_TIME)] = 0

    @property
    def is_owed(self) -> bool:
        return self.research_roll is not None

    def pay(self, tx: Transaction, character: Character, to: Audience, roll: int | None) -> None:
        for research in tx.all(Research, character.id):
            if research.rolled_in == self.research_roll and not research.effort_waived:
                self._shorten(tx, replace(research, effort_waived=True), to)

    def _shorten(self, tx: Transaction, research: Research, to: Audience) -> None:
        if research.stage is not Stage.UNDER_WAY or research.due is None:
            tx.put(research)  # a secret roll, whose time is worked out when the GM applies it
        elif (due := research.due - self.research_saved) <= now(tx):
            research.fall_due(tx)
        else:
            tx.put(replace(research, due=due))
            tx.say(f"The research has {span(due - now(tx))} to go.", to)


class SurpriseInResearch(SurpriseNote, extends=Surprise):
    is_research: bool = False

    def multiply(self, tx: Transaction, rolled: Rolled, *, openly: bool) -> EffortTerms | None:
        verdict = rolled.verdict
        if not (self.is_research and verdict.succeeded):
            return None
        usual = tx.one(ResearchRules).time_for(verdict.result)
        if not usual:
            return None
        extra = usual * (verdict.effort - 1)
        return EffortTerms(
            words=f"{span(usual + extra)} of research in place of {span(usual)}",
            if_it_stands=ResearchWaived(),
            if_waived=ResearchWaived(research_roll=rolled.seq, research_saved=extra),
        )


def note_the_research(tx: Transaction, attempt: Attempt) -> SurpriseInResearch:
    return SurpriseInResearch(is_research=SkillChoices.of(attempt.command).research)
