"""What a successful use leaves behind: it may be delayed, run on the clock, or be kept up."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Audience
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.kin import kin_of
from rollwire_rules.in_media_res.ladders import Duration
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.status import Ongoing, Status, going_on
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import About
from rollwire_rules.table.abilities import Ability
from rollwire_rules.table.begun import Begun
from rollwire_rules.table.characters import Belonging, Character, controlled, whose
from rollwire_rules.table.clock import END_OF_TIME, Timed, now
from rollwire_rules.table.rolling.attempt import Attempt, preparing
from rollwire_rules.table.rolling.workings import Betrays, Consequence, Rolled
from rollwire_rules.words import signed, span

MOST_OF_ONE_ABILITY = 20

EffectId = Annotated[str, About(high=100, refers="in_effect")]


class Effect(Belonging, Timed, tag="in_effect"):
    """It belongs to the user. Its spans are in seconds."""

    ability: str
    name: str
    level: int
    options: tuple[Option, ...]
    duration: Duration
    # One unit of the ability's time.
    unit: int
    # None unless the duration is timed.
    length: int | None = None
    delay: int = 0
    # It cannot be dropped for `least` after it begins, and can be aborted for `abortable` after the use.
    least: int = 0
    abortable: int = 0
    # How long one that never expires stays on the sheet, because an option still has a use for it.
    tracked: int = 0
    involuntary: bool = False
    # Effects that name the same one count once toward the upkeep penalty.
    upkeep: str = ""
    used: int = 0
    # None while it is delayed.
    began: int | None = None

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, self.ability)

    @property
    def lasts(self) -> bool:
        return self.duration.is_kept_up or self.length is not None

    def readers(self, turn: Turn) -> Audience:
        return self.audience(turn.table)

    def label(self, turn: Turn) -> str:
        return f"{whose(turn, self).name}'s {self.name}"

    def fall_due(self, turn: Turn) -> None:
        if self.began is None:
            turn.say(f"{self.label(turn)} takes effect.", self.readers(turn))
            self.begin(turn)
        elif self.lasts:
            self.end(turn, "ends")
        else:
            turn.remove(self)

    def begin(self, turn: Turn) -> None:
        stay = END_OF_TIME if self.duration.is_kept_up else self.length or self.tracked
        due = now(turn) + stay if stay < END_OF_TIME else None
        effect = turn.put(replace(self, began=now(turn), due=due))
        for option in self.options:
            option.begin(turn, effect)
        if not stay:
            turn.remove(effect)

    def end(self, turn: Turn, how: str) -> None:
        if self.began is not None:
            for option in self.options:
                option.end(turn, self)
        turn.say(f"{self.label(turn)} {how}.", self.readers(turn))
        turn.remove(self)

    def why_it_must_go_on(self, turn: Turn) -> str | None:
        """Why its user cannot end it now."""
        if self.involuntary:
            return "only the GM can end it"
        if now(turn) < self.used + self.abortable:
            return None
        if self.began is None or not self.duration.is_kept_up:
            return "it is too late to abort it" if self.abortable else "it cannot be aborted"
        wait = self.began + self.least - now(turn)
        return f"it must go on for another {span(wait)}" if wait > 0 else None


def effects_of(turn: Turn, character: str, ability: str) -> list[Effect]:
    return [effect for effect in turn.all(Effect, character) if effect.ability == ability]


class TakesEffect(Consequence, tag="takes_effect"):
    betrays = Betrays.THE_OUTCOME

    effect: Effect
    # A fumble die leaves it with no effect.
    fragile: bool = False

    def summary(self, turn: Turn, rolled: Rolled) -> str | None:
        works = rolled.verdict.succeeded and not (self.fragile and rolled.verdict.fumbles)
        is_there = turn.table.find(Ability, self.effect.ability)
        return f"{self.effect.name} takes effect." if works and is_there else None

    def apply(self, turn: Turn, rolled: Rolled) -> None:
        effect = replace(self.effect, used=now(turn))
        earlier = effects_of(turn, effect.character, effect.ability)
        kept_up = next((old for old in earlier if old.duration.is_kept_up), None)
        if kept_up and kept_up.began is not None and effect.duration.is_kept_up:
            # An ability is kept up once, however often it is used.
            involuntary = kept_up.involuntary or effect.involuntary
            turn.put(replace(kept_up, level=effect.level, involuntary=involuntary))
            return
        if len(earlier) >= MOST_OF_ONE_ABILITY:
            earlier[0].end(
                turn, f"ends: a sheet follows only its latest {MOST_OF_ONE_ABILITY} uses"
            )
        if effect.delay:
            turn.put(replace(effect, due=now(turn) + effect.delay))
            turn.say(f"{effect.name} takes effect in {span(effect.delay)}.", rolled.audience)
            return
        if effect.lasts:
            lasting = f"lasts {span(effect.length)}" if effect.length else "is kept up"
            turn.say(f"{effect.name} {lasting}.", rolled.audience)
        effect.begin(turn)


class EndGift(Command, tag="gift.end"):
    """Drops an ability that is kept up, or aborts one that can be. The GM can end any."""

    who = Who.SEATED

    effect: EffectId

    def run(self, turn: Turn) -> None:
        effect = turn.get(Effect, self.effect, "effect")
        controlled(turn, effect.character)
        if not turn.as_gm and (why := effect.why_it_must_go_on(turn)):
            raise Refusal(f"{effect.name} cannot be ended: {why}.", field="effect")
        effect.end(turn, "ends" if effect.duration.is_kept_up else "is aborted")


def drop(turn: Turn, character: str, abilities: Collection[str]) -> None:
    """Ends those of these that are kept up, or refuses if the sender may not."""
    for effect in turn.all(Effect, character):
        if effect.ability in abilities and effect.duration.is_kept_up:
            EndGift(effect=effect.id).run(turn)


@preparing(70)
def penalise_upkeep(turn: Turn, attempt: Attempt) -> None:
    effects = turn.table.all(Effect, attempt.character.id)
    if not effects:
        return
    kept_up = [each for each in effects if each.duration.takes_effort and each.began is not None]
    spared = {attempt.primary.id}
    if primary := attempt.primary.ability:
        kin = kin_of(turn, primary.character)
        spared |= {each.id for option in primary.options for each in option.goes_with(kin)}
    penalty = turn.one(OptionRules).upkeep_penalty
    counted = {each.upkeep or each.id: each for each in kept_up if each.ability not in spared}
    for effect in counted.values():
        attempt.add(f"Keeping up {effect.upkeep or effect.name}", -penalty)


@preparing(71)
def penalise_chores(turn: Turn, attempt: Attempt) -> None:
    """Reloading or switching hampers other rolls while it goes on, as an ability kept up would."""
    for begun in turn.table.all(Begun, attempt.character.id):
        if begun.hampers and begun.due is not None:
            attempt.add(begun.label, -turn.one(OptionRules).upkeep_penalty)


@going_on()
def effects_standing(turn: Turn, character: Character) -> Iterator[Ongoing]:
    for effect in turn.all(Effect, character.id):
        status = Status(turn, list(_facts(turn, effect)))
        why = effect.why_it_must_go_on(turn)
        verb = "Abort" if not (why or effect.duration.is_kept_up) else "End"
        status.offer(verb, EndGift(effect=effect.id), gm_only=bool(why))
        if why and effect.duration.is_kept_up:
            status.facts.append(why)
        for option in effect.options:
            option.watch(turn, effect, status)
        yield status.standing(effect.id, f"{effect.name} {effect.level}")


def _facts(turn: Turn, effect: Effect) -> Iterator[str]:
    left = span((effect.due or 0) - now(turn))
    penalty = turn.one(OptionRules).upkeep_penalty
    if effect.began is None:
        yield f"takes effect in {left}"
    elif effect.length:
        yield f"{left} left"
    elif effect.duration.takes_effort and penalty:
        yield f"kept up, {signed(-penalty)} on other rolls"
    elif effect.duration.is_kept_up:
        yield "kept up"
    if (wait := effect.used + effect.abortable - now(turn)) > 0:
        yield f"can be aborted for {span(wait)}"
