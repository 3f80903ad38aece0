"""The GM's say over how long learning or research still takes."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.skills.learning import Learning
from rollwire_rules.borigon.specials.research import Research, Stage
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Seconds
from rollwire_rules.table.characters import whose
from rollwire_rules.table.clock import now
from rollwire_rules.words import span


class SetTimeLeft(Command, tag="study.set_time"):
    """Sets the time left on a learning or a research record. With none left, it is over at once."""

    study: Annotated[str, Field(max=100)]
    seconds: Annotated[Seconds, Field(label="Time left")] = 0

    def run(self, tx: Transaction) -> None:
        study = tx.find(Learning, self.study) or tx.get(Research, self.study, "study")
        if isinstance(study, Research) and study.stage is Stage.TO_ROLL:
            raise Refusal("That research has not been rolled yet.", field="study")
        if not self.seconds:
            study.fall_due(tx)
            return
        tx.put(replace(study, due=now(tx) + self.seconds))
        character, ability = whose(tx, study), study.subject(tx)
        news = f"{character.name}'s {study.tag} for {ability.name} has {span(self.seconds)} to go."
        tx.say(news, character.readers)
