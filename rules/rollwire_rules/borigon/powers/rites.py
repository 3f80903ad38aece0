"""Rites: powers that are worked a step at a time, and remember their place."""

from dataclasses import replace

from rollwire_rules.borigon.items.crafting import Crafting
from rollwire_rules.borigon.power_parts import Craft, RiteStep
from rollwire_rules.borigon.powers.kinds import method_of
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.abilities import Ability, AbilityName, abilities_called, ability_named
from rollwire_rules.table.begun import Begun
from rollwire_rules.table.characters import Belonging, CharacterId, controlled, whose
from rollwire_rules.table.clock import Timed, now
from rollwire_rules.table.rolling.attempt import Attempt, Source, preparing
from rollwire_rules.table.rolling.workings import Betrays, Consequence, Rolled
from rollwire_rules.words import listed, span

MOST_HELPERS = 2


class Rite(Belonging, Timed, tag="rite"):
    """A rite that is under way. `due` is the deadline for beginning its next step."""

    ability: str
    steps_done: int
    # The last step's result, if the next one takes it as a helper.
    result: int | None = None
    # The deadline passed during a step that was begun in time, so only that step can go on.
    overdue: bool = False

    def needs(self) -> tuple[str | None, ...]:
        return self.character, self.ability

    def fall_due(self, turn: Turn) -> None:
        power = turn.get(Ability, self.ability)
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


def _rite_id(ability_id: str) -> str:
    return f"rite-of-{ability_id}"


def is_begun(turn: Turn, power: Ability) -> bool:
    return any(begun.label == power.name for begun in turn.all(Begun, power.character))


def rite_of(turn: Turn, power: Ability) -> Rite | None:
    rite = turn.find(Rite, _rite_id(power.id))
    if rite is None or rite.steps_done >= len(method_of(power).steps):
        return None
    return None if rite.overdue and not (turn.waited or is_begun(turn, power)) else rite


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
    in_hand = next_step(turn, power) if power else None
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
    if is_begun(turn, power) and not turn.waited:
        raise Refusal(f"{power.name} is begun already. Finish that first, or give it up.")
    if attempt.command.hang and not in_hand.casts:
        raise Refusal(f"{step.name} is not the step that casts the spell.", field="hang")
    attempt.remarks.append(f"Rite: {step.name}.")
    attempt.seconds = max(attempt.seconds, step.seconds)
    _seat_helpers(turn, attempt, in_hand)
    attempt.add(step.name, step.modifier)
    following = method_of(power).steps[in_hand.index + 1 :]
    progress = CarriedProgress if following and following[0].carries else Progress
    attempt.consequences.append(progress(ability=power.id, index=in_hand.index, at=now(turn)))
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
        following = self._following(turn)
        if following is None or not rolled.verdict.succeeded:
            turn.write(_rite_id(self.ability), None)
            return
        rite = Rite(
            id=_rite_id(self.ability),
            character=rolled.character.id,
            ability=self.ability,
            steps_done=self.index + 1,
            result=rolled.verdict.result if self.betrays is Betrays.THE_RESULT else None,
            due=self.at + following.deadline if following.deadline else None,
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
        if is_begun(turn, power):
            raise Refusal("Give up the step that is begun first.", field="ability")
        turn.remove(rite)
        turn.say(f"{character.name} breaks off {power.name}.", character.readers)
