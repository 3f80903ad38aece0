"""Rites: powers that are worked a step at a time, and remember their place."""

from dataclasses import replace
from functools import partial

from rollwire_rules.borigon.crafting import Crafting, not_owned
from rollwire_rules.borigon.history.asking import is_with_the_gm
from rollwire_rules.borigon.power_parts import Craft, PowerChoices, PowerTraits, RiteStep
from rollwire_rules.borigon.powers.kinds import method_of
from rollwire_rules.borigon.powers.rite_needs import (
    must_be_its_hour,
    must_have_its_tools,
    seat_helpers,
    wait_for_its_hour,
)
from rollwire_rules.borigon.powers.rite_under_way import Rite, is_begun
from rollwire_rules.d10.abilities import Ability, AbilityName, ability_named
from rollwire_rules.d10.gear.carrying import Item, check_room_for_items
from rollwire_rules.d10.rolling.attempt import Attempt, Source
from rollwire_rules.d10.rolling.following import ApplyConsequences
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import CharacterId, controlled, whose
from rollwire_rules.table.clock import now
from rollwire_rules.words import folded, listed, span


class NextStep(Shape):
    index: int
    step: RiteStep
    casts: bool
    carried: Source | None = None
    # The seconds until its hour of the day.
    wait: int = 0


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


def keep_the_materials(tx: Transaction, item: Item) -> None:
    """A step that is rolled has had the good of its materials, and its result may use them up."""
    for rite in tx.all(Rite, item.character):
        power = rite.subject(tx)
        if folded(item.name) in map(folded, rite.materials) and awaits_the_gm(tx, power):
            why = f"{power.name} needs its {item.name} until the GM says how the last step went."
            raise Refusal(why, field="item")


def _refuse_mid_step(tx: Transaction, power: Ability) -> None:
    if is_begun(tx, power) and not tx.authority.waited:
        raise Refusal(f"A step of {power.name} is begun already. Finish it first, or give it up.")
    if awaits_the_gm(tx, power):
        raise Refusal(f"The GM has yet to say how the last step of {power.name} went.")


def _mark_rolled(tx: Transaction, power: Ability) -> None:
    rite = rite_of(tx, power)
    if rite is None and (lapsed := Rite.of(tx, power)):
        lapsed.end(tx)
    rite = rite or Rite.fresh(power)
    tx.put(replace(rite, rolled_in=tx.seq, due=None, overdue=False))


def _first_step(tx: Transaction, power: Ability) -> int:
    """A workshop that is half built goes on from the first tool that it lacks."""
    method = method_of(power)
    lacking = not_owned(tx, whose(tx, power), method.workshop)
    still_to_do = (
        index
        for index, step in enumerate(method.steps)
        if step.makes in lacking or step.makes not in method.workshop
    )
    return next(still_to_do, 0) if lacking else 0


def next_step(tx: Transaction, power: Ability) -> NextStep | None:
    """None for a power that has no rite."""
    steps = method_of(power).steps
    if not steps:
        return None
    rite = rite_of(tx, power)
    index = (rite and rite.steps_done) or _first_step(tx, power)
    step = steps[index]
    is_the_default = index == len(steps) - 1 and not any(each.casts for each in steps)
    carried = None
    if rite and rite.result is not None and step.carries:
        carried = Source(id=rite.id, name=f"Result of {steps[index - 1].name}", level=rite.result)
    casts = step.casts or (is_the_default and not step.makes)
    wait = wait_for_its_hour(tx, step)
    return NextStep(index=index, step=step, casts=casts, carried=carried, wait=wait)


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
    must_have_its_tools(tx, attempt.character, power)
    must_be_its_hour(tx, step)
    rite = rite_of(tx, power)
    if rite and (gone := not_owned(tx, attempt.character, rite.materials)):
        raise Refusal(f"{power.name} cannot go on without its {listed(gone)}.", field="primary")
    attempt.remarks.append(f"Rite: {step.name}.")
    seat_helpers(tx, attempt, step, upcoming.carried)
    attempt.add(step.name, step.modifier)
    following = method_of(power).steps[upcoming.index + 1 :]
    passes_it_on = step.used_up or (following and following[0].carries)
    progress = CarriedProgress if passes_it_on else Progress
    attempt.costs.append(partial(_mark_rolled, tx, power))
    attempt.consequences.append(
        progress(ability=power.id, index=upcoming.index, at=now(tx), seconds=step.seconds)
    )
    if step.makes:
        check_room_for_items(
            tx, attempt.character, 2 if PowerChoices.of(attempt.command).craft else 1
        )
        attempt.consequences.append(Crafting(craft=Craft(name=step.makes), at=now(tx)))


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
        power = tx.get(Ability, self.ability)
        so_far = Rite.of(tx, power) or Rite.fresh(power)
        if following is None or not verdict.succeeded:
            so_far.end(tx)
            return
        step = method_of(power).steps[self.index]
        made = (step.makes,) if step.makes and step.used_up else ()
        # A step that takes longer than expected does not eat into the time left for the next.
        finished = self.at + self.seconds * (verdict.effort - 1)
        rite = replace(
            Rite.fresh(power),
            materials=so_far.materials + made,
            steps_done=self.index + 1,
            result=verdict.result if self.discloses is Discloses.THE_RESULT else None,
            due=finished + following.deadline if following.deadline else None,
        )
        tx.put(rite)
        if rite.due is not None and rite.due <= now(tx):
            rite.fall_due(tx)  # the GM held this back, or amended it, past the deadline

    def forgo(self, tx: Transaction, seq: int) -> None:
        """The step is still to do, with its whole time to begin it in."""
        power = tx.find(Ability, self.ability)
        rite = Rite.of(tx, power) if power else None
        if rite is None or rite.rolled_in != seq:
            return
        step = next(iter(method_of(power).steps[self.index :]), None)
        if step and rite.steps_done:
            due = now(tx) + step.deadline if step.deadline else None
            tx.put(replace(rite, rolled_in=None, due=due))
        else:
            tx.remove(rite)

    def _following(self, tx: Transaction) -> RiteStep | None:
        steps = method_of(tx.find(Ability, self.ability)).steps
        return next(iter(steps[self.index + 1 :]), None)


class CarriedProgress(Progress, tag="carried_rite_progress"):
    """Its result goes on the sheet for the next step, as a number or as an item's plus."""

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
        tx.say(f"{character.name} breaks off {power.name}.", character.readers)
        rite.end(tx)


def items_of_the_step(tx: Transaction, attempt: Attempt) -> tuple[str, ...]:
    upcoming = step_of(tx, attempt)
    return upcoming.step.items if upcoming else ()
