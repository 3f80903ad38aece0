"""Rites: powers that are worked a step at a time, and remember their place."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from rollwire_rules.borigon.history.asking import is_with_the_gm
from rollwire_rules.borigon.history.training import OfAnAbility
from rollwire_rules.borigon.items.crafting import Crafting
from rollwire_rules.borigon.power_parts import Craft, RiteStep
from rollwire_rules.borigon.powers.kinds import method_of
from rollwire_rules.borigon.unexpected.effort import effort_of
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import About, Shape
from rollwire_rules.table.abilities import Ability, AbilityName, abilities_called, ability_named
from rollwire_rules.table.begun import Begun
from rollwire_rules.table.characters import CharacterId, controlled, whose
from rollwire_rules.table.clock import Timed, now
from rollwire_rules.table.rolling.attempt import Attempt, Source, preparing
from rollwire_rules.table.rolling.settling import ApplyConsequences
from rollwire_rules.table.rolling.workings import Betrays, Consequence, Rolled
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
    rolled_in: Annotated[int | None, About(secret=True)] = None

    @classmethod
    def fresh(cls, power: Ability) -> "Rite":
        return cls(id=cls.id_for(power), character=power.character, ability=power.id)

    def fall_due(self, turn: Turn) -> None:
        power = self.subject(turn)
        if is_begun(turn, power):
            turn.put(replace(self, due=None, overdue=True))
            return
        turn.remove(self)
        character = whose(turn, self)
        turn.say(
            f"{character.name}'s {power.name} has waited too long, and ends.", character.readers
        )


class StepInHand(Shape):
    index: int
    step: RiteStep
    casts: bool
    carried: Source | None = None


def is_begun(turn: Turn, power: Ability) -> bool:
    return any(begun.label == power.name for begun in turn.all(Begun, power.character))


def rite_of(turn: Turn, power: Ability) -> Rite | None:
    rite = Rite.of(turn, power)
    if rite is None or rite.steps_done >= len(method_of(power).steps):
        return None
    return None if rite.overdue and not (turn.waited or is_begun(turn, power)) else rite


def awaits_the_gm(turn: Turn, power: Ability) -> bool:
    """A secret roll or a hidden modifier holds a step's result back in the GM's queue."""
    rite = Rite.of(turn, power)
    if rite is None or rite.rolled_in is None:
        return False
    return is_with_the_gm(turn, power.character, ApplyConsequences(seq=rite.rolled_in))


def _refuse_mid_step(turn: Turn, power: Ability) -> None:
    if is_begun(turn, power) and not turn.waited:
        raise Refusal(f"A step of {power.name} is begun already. Finish it first, or give it up.")
    if awaits_the_gm(turn, power):
        raise Refusal(f"The GM has yet to say how the last step of {power.name} went.")


def _mark_rolled(turn: Turn, power: Ability) -> None:
    rite = rite_of(turn, power) or Rite.fresh(power)
    turn.put(replace(rite, rolled_in=turn.seq, due=None, overdue=False))


def next_step(turn: Turn, power: Ability) -> StepInHand | None:
    """None for a power that has no rite."""
    steps = method_of(power).steps
    if not steps:
        return None
    rite = rite_of(turn, power)
    index = rite.steps_done if rite else 0
    step = steps[index]
    is_the_default = index == len(steps) - 1 and not any(each.casts for each in steps)
    carried = None
    if rite and rite.result is not None and step.carries:
        carried = Source(id=rite.id, name=f"Result of {steps[index - 1].name}", level=rite.result)
    casts = step.casts or (is_the_default and not step.makes)
    return StepInHand(index=index, step=step, casts=casts, carried=carried)


def step_of(turn: Turn, attempt: Attempt) -> StepInHand | None:
    """The step that an attempt performs. Making the rite's tools is no part of the rite."""
    power, command = attempt.primary.ability, attempt.command
    in_hand = next_step(turn, power) if power and power.method else None
    if in_hand is None or command.outside_rite or command.improve:
        return None
    return None if command.craft and not in_hand.casts else in_hand


@preparing(50)
def perform_step(turn: Turn, attempt: Attempt) -> None:
    power, in_hand = attempt.primary.ability, step_of(turn, attempt)
    wanted = attempt.command.step
    if wanted and (in_hand is None or wanted != in_hand.index + 1):
        raise Refusal(f"That is not the next step of {attempt.primary.name}.", field="step")
    if power is None or in_hand is None:
        return
    step = in_hand.step
    _refuse_mid_step(turn, power)
    if attempt.command.hang and not in_hand.casts:
        raise Refusal(f"{step.name} is not the step that casts the spell.", field="hang")
    attempt.remarks.append(f"Rite: {step.name}.")
    attempt.seconds = max(attempt.seconds, step.seconds)
    _seat_helpers(turn, attempt, in_hand)
    attempt.add(step.name, step.modifier)
    following = method_of(power).steps[in_hand.index + 1 :]
    progress = CarriedProgress if following and following[0].carries else Progress
    attempt.costs.append(partial(_mark_rolled, turn, power))
    attempt.consequences.append(
        progress(ability=power.id, index=in_hand.index, at=now(turn), seconds=step.seconds)
    )
    if step.makes:
        attempt.consequences.append(Crafting(craft=Craft(name=step.makes), at=now(turn)))


def _seat_helpers(turn: Turn, attempt: Attempt, in_hand: StepInHand) -> None:
    """Adds the helpers that the step calls for, where the player has left room for them."""
    step, character = in_hand.step, attempt.character
    wanted = [in_hand.carried] if in_hand.carried else []
    fitting = [each for name in step.helpers for each in abilities_called(turn, character, name)]
    if step.helpers and not any(helper.ability in fitting for helper in attempt.helpers):
        if not fitting:
            message = f"{step.name} needs {listed(step.helpers, 'or')} as a helper."
            raise Refusal(message, field="helpers")
        best = max(fitting, key=lambda ability: ability.level)
        wanted.append(Source(id=best.id, name=best.name, level=best.level, ability=best))
    if len(attempt.helpers) + len(wanted) > MOST_HELPERS:
        names = listed(source.name for source in wanted)
        raise Refusal(f"{step.name} needs room among the helpers for {names}.", field="helpers")
    attempt.helpers += wanted


class Progress(Consequence, tag="rite_progress"):
    betrays = Betrays.THE_OUTCOME

    ability: str
    index: int
    at: int
    seconds: int

    def summary(self, turn: Turn, rolled: Rolled) -> str | None:
        power = turn.find(Ability, self.ability)
        if power is None:
            return None
        rite, following = f"{rolled.character.name}'s {power.name}", self._following(turn)
        if not rolled.verdict.succeeded:
            return f"The step fails, and {rite} ends."
        if following is None:
            return f"{rite} is complete."
        within = f", within {span(following.deadline)}" if following.deadline else ""
        return f"Next in {rite}: {following.name}{within}."

    def apply(self, turn: Turn, rolled: Rolled) -> None:
        turn.say(self.summary(turn, rolled) or "", rolled.audience)
        following, verdict = self._following(turn), rolled.verdict
        rite = Rite.fresh(turn.get(Ability, self.ability))
        if following is None or not verdict.succeeded:
            turn.remove(rite)
            return
        # A step that takes longer than expected does not eat into the time left for the next.
        finished = self.at + self.seconds * (effort_of(verdict) - 1)
        rite = replace(
            rite,
            steps_done=self.index + 1,
            result=verdict.result if self.betrays is Betrays.THE_RESULT else None,
            due=finished + following.deadline if following.deadline else None,
        )
        turn.put(rite)
        if rite.due is not None and rite.due <= now(turn):
            rite.fall_due(turn)  # the GM held this back, or amended it, past the deadline

    def _following(self, turn: Turn) -> RiteStep | None:
        steps = method_of(turn.find(Ability, self.ability)).steps
        return next(iter(steps[self.index + 1 :]), None)


class CarriedProgress(Progress, tag="carried_rite_progress"):
    """Its result goes on the sheet, for the next step."""

    betrays = Betrays.THE_RESULT


class AbandonRite(Command, tag="rite.abandon"):
    """Ends a rite part-way. The next roll of the power starts from its first step."""

    who = Who.SEATED
    game = Game.BORIGON

    character: CharacterId
    ability: AbilityName

    def run(self, turn: Turn) -> None:
        character = controlled(turn, self.character)
        power = ability_named(turn, character, self.ability)
        rite = rite_of(turn, power)
        if rite is None:
            raise Refusal(f"{power.name} is not under way.", field="ability")
        _refuse_mid_step(turn, power)
        turn.remove(rite)
        turn.say(f"{character.name} breaks off {power.name}.", character.readers)
