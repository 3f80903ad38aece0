"""Rites: powers that are worked a step at a time, and remember their place."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from rollwire_rules.borigon.crafting import Crafting
from rollwire_rules.borigon.history.asking import is_with_the_gm
from rollwire_rules.borigon.history.training import OfAnAbility
from rollwire_rules.borigon.power_parts import Craft, PowerChoices, PowerTraits, RiteStep
from rollwire_rules.borigon.powers.kinds import method_of
from rollwire_rules.d10.abilities import Ability, AbilityName, abilities_called, ability_named
from rollwire_rules.d10.rolling.attempt import Attempt, Source
from rollwire_rules.d10.rolling.settling import ApplyConsequences
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import CharacterId, controlled, whose
from rollwire_rules.table.clock import Timed, now
from rollwire_rules.table.pending import PendingAction
from rollwire_rules.words import listed, span

MOST_HELPERS = 2


class Rite(OfAnAbility, Timed, tag="rite"):
    """A rite that is under way. `due` is the deadline for beginning its next step."""

    steps_done: int = 0
    # The last step's result, if the next one takes it as a helper.
    result: int | None = None
    # The deadline passed during a step that was begun in time, so only that step can go on.
    overdue: bool = False
    # The entry in which the next step was rolled, until what follows from it has been applied.
    rolled_in: Annotated[int | None, Field(secret=True)] = None

    @classmethod
    def fresh(cls, power: Ability) -> "Rite":
        return cls(id=cls.id_for(power), character=power.character, ability=power.id)

    def fall_due(self, tx: Transaction) -> None:
        power = self.subject(tx)
        if is_begun(tx, power):
            tx.put(replace(self, due=None, overdue=True))
            return
        tx.remove(self)
        character = whose(tx, self)
        tx.say(f"{character.name}'s {power.name} has waited too long, and ends.", character.readers)


class NextStep(Shape):
    index: int
    step: RiteStep
    casts: bool
    carried: Source | None = None


def is_begun(tx: Transaction, power: Ability) -> bool:
    return any(begun.label == power.name for begun in tx.all(PendingAction, power.character))


def rite_of(tx: Transaction, power: Ability) -> Rite | None:
    rite = Rite.of(tx, power)
    if rite is None or rite.steps_done >= len(method_of(power).steps):
        return None
    return None if rite.overdue and not (tx.authority.waited or is_begun(tx, power)) else rite


def awaits_the_gm(tx: Transaction, power: Ability) -> bool:
    """A secret roll or a hidden modifier holds a step's result back in the GM's queue."""
    rite = Rite.of(tx, power)
    if rite is None or rite.rolled_in is None:
        return False
    return is_with_the_gm(tx, power.character, ApplyConsequences(seq=rite.rolled_in))


def _refuse_mid_step(tx: Transaction, power: Ability) -> None:
    if is_begun(tx, power) and not tx.authority.waited:
        raise Refusal(f"A step of {power.name} is begun already. Finish it first, or give it up.")
    if awaits_the_gm(tx, power):
        raise Refusal(f"The GM has yet to say how the last step of {power.name} went.")


def _mark_rolled(tx: Transaction, power: Ability) -> None:
    rite = rite_of(tx, power) or Rite.fresh(power)
    tx.put(replace(rite, rolled_in=tx.seq, due=None, overdue=False))


def next_step(tx: Transaction, power: Ability) -> NextStep | None:
    """None for a power that has no rite."""
    steps = method_of(power).steps
    if not steps:
        return None
    rite = rite_of(tx, power)
    index = rite.steps_done if rite else 0
    step = steps[index]
    is_the_default = index == len(steps) - 1 and not any(each.casts for each in steps)
    carried = None
    if rite and rite.result is not None and step.carries:
        carried = Source(id=rite.id, name=f"Result of {steps[index - 1].name}", level=rite.result)
    casts = step.casts or (is_the_default and not step.makes)
    return NextStep(index=index, step=step, casts=casts, carried=carried)


def step_of(tx: Transaction, attempt: Attempt) -> NextStep | None:
    """The step that an attempt performs. None if it crafts a tool, which is no step."""
    power, command = attempt.used, PowerChoices.of(attempt.command)
    upcoming = next_step(tx, power) if power and PowerTraits.of(power).method else None
    if upcoming is None or command.outside_rite or command.improve:
        return None
    return None if command.craft and not upcoming.casts else upcoming


def perform_step(tx: Transaction, attempt: Attempt) -> None:
    power, upcoming = attempt.used, step_of(tx, attempt)
    wanted = PowerChoices.of(attempt.command).step
    if wanted and (upcoming is None or wanted != upcoming.index + 1):
        raise Refusal(f"That is not the next step of {attempt.primary.name}.", field="step")
    if power is None or upcoming is None:
        return
    step = upcoming.step
    _refuse_mid_step(tx, power)
    if PowerChoices.of(attempt.command).hang and not upcoming.casts:
        raise Refusal(f"{step.name} is not the step that casts the spell.", field="hang")
    attempt.remarks.append(f"Rite: {step.name}.")
    _seat_helpers(tx, attempt, upcoming)
    attempt.add(step.name, step.modifier)
    following = method_of(power).steps[upcoming.index + 1 :]
    progress = CarriedProgress if following and following[0].carries else Progress
    attempt.costs.append(partial(_mark_rolled, tx, power))
    attempt.consequences.append(
        progress(ability=power.id, index=upcoming.index, at=now(tx), seconds=step.seconds)
    )
    if step.makes:
        attempt.consequences.append(Crafting(craft=Craft(name=step.makes), at=now(tx)))


def _seat_helpers(tx: Transaction, attempt: Attempt, upcoming: NextStep) -> None:
    """Adds the helpers that the step calls for, where the player has left room for them."""
    step, character = upcoming.step, attempt.character
    wanted = [upcoming.carried] if upcoming.carried else []
    fitting = [each for name in step.helpers for each in abilities_called(tx, character, name)]
    if step.helpers and not any(helper.ability in fitting for helper in attempt.helpers):
        if not fitting:
            message = f"{step.name} needs {listed(step.helpers, 'or')} as a helper."
            raise Refusal(message, field="helpers")
        best = max(fitting, key=lambda ability: ability.level)
        wanted.append(Source.of(best))
    if len(attempt.helpers) + len(wanted) > MOST_HELPERS:
        names = listed(source.name for source in wanted)
        raise Refusal(f"{step.name} needs room among the helpers for {names}.", field="helpers")
    attempt.helpers += wanted


class Progress(Consequence, tag="rite_progress"):
    discloses = Discloses.THE_OUTCOME

    ability: str
    index: int
    at: int
    seconds: int

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        power = tx.find(Ability, self.ability)
        if power is None:
            return None
        rite, following = f"{rolled.character.name}'s {power.name}", self._following(tx)
        if not rolled.verdict.succeeded:
            return f"The step fails, and {rite} ends."
        if following is None:
            return f"{rite} is complete."
        within = f", within {span(following.deadline)}" if following.deadline else ""
        return f"Next in {rite}: {following.name}{within}."

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        tx.say(self.summary(tx, rolled) or "", rolled.audience)
        following, verdict = self._following(tx), rolled.verdict
        rite = Rite.fresh(tx.get(Ability, self.ability))
        if following is None or not verdict.succeeded:
            tx.remove(rite)
            return
        # A step that takes longer than expected does not eat into the time left for the next.
        finished = self.at + self.seconds * (verdict.effort - 1)
        rite = replace(
            rite,
            steps_done=self.index + 1,
            result=verdict.result if self.discloses is Discloses.THE_RESULT else None,
            due=finished + following.deadline if following.deadline else None,
        )
        tx.put(rite)
        if rite.due is not None and rite.due <= now(tx):
            rite.fall_due(tx)  # the GM held this back, or amended it, past the deadline

    def _following(self, tx: Transaction) -> RiteStep | None:
        steps = method_of(tx.find(Ability, self.ability)).steps
        return next(iter(steps[self.index + 1 :]), None)


class CarriedProgress(Progress, tag="carried_rite_progress"):
    """Its result goes on the sheet, for the next step."""

    discloses = Discloses.THE_RESULT


class AbandonRite(Command, tag="rite.abandon"):
    """Ends a rite part-way. The next roll of the power starts from its first step."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        power = ability_named(tx, character, self.ability)
        rite = rite_of(tx, power)
        if rite is None:
            raise Refusal(f"{power.name} is not under way.", field="ability")
        _refuse_mid_step(tx, power)
        tx.remove(rite)
        tx.say(f"{character.name} breaks off {power.name}.", character.readers)


def items_of_the_step(tx: Transaction, attempt: Attempt) -> tuple[str, ...]:
    upcoming = step_of(tx, attempt)
    return upcoming.step.items if upcoming else ()
