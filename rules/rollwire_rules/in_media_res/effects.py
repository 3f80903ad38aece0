"""What a successful use leaves behind: it may be delayed, run on the clock, or be kept up."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.groups import groups_of
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.ladders import Duration
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.parts import options_of
from rollwire_rules.in_media_res.status import Ongoing, Status
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterRecord, controlled, whose
from rollwire_rules.table.clock import END_OF_TIME, Timed, now
from rollwire_rules.table.pending import PendingAction
from rollwire_rules.words import signed, span

MOST_OF_ONE_ABILITY = 100

EffectId = Annotated[str, Field(max=100, refers="in_effect")]


class Effect(CharacterRecord, Timed, tag="in_effect"):
    """A use that is delayed, timed or kept up, on its user's sheet. Lengths of time are in seconds."""

    ability: str
    name: Annotated[str, Field(names="ability")]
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
    # How long an effect with no end stays on the sheet, so that it can be aborted or spread.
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

    def readers(self, tx: Transaction) -> Audience:
        return tx.audience_of(self)

    def label(self, tx: Transaction) -> str:
        return f"{whose(tx, self).name}'s {self.name}"

    def fall_due(self, tx: Transaction) -> None:
        if self.began is None:
            tx.say(f"{self.label(tx)} takes effect.", self.readers(tx))
            self.begin(tx)
        elif self.lasts:
            self.end(tx, "ends")
        else:
            tx.remove(self)

    def begin(self, tx: Transaction) -> None:
        stay = END_OF_TIME if self.duration.is_kept_up else self.length or self.tracked
        due = now(tx) + stay if stay < END_OF_TIME else None
        effect = tx.put(replace(self, began=now(tx), due=due))
        for option in self.options:
            option.begin(tx, effect)
        if not stay:
            tx.remove(effect)

    def end(self, tx: Transaction, how: str) -> None:
        if self.began is not None:
            for option in self.options:
                option.end(tx, self)
        tx.say(f"{self.label(tx)} {how}.", self.readers(tx))
        tx.remove(self)

    def why_it_must_go_on(self, tx: Transaction) -> str | None:
        """Why its user cannot end it now."""
        if self.involuntary:
            return "only the GM can end it"
        if now(tx) < self.used + self.abortable:
            return None
        if self.began is None or not self.duration.is_kept_up:
            return "it is too late to abort it" if self.abortable else "it cannot be aborted"
        wait = self.began + self.least - now(tx)
        return f"it must go on for another {span(wait)}" if wait > 0 else None


def effects_of(tx: Transaction, character: str, ability: str) -> list[Effect]:
    return [effect for effect in tx.all(Effect, character) if effect.ability == ability]


def check_room_for_effect(tx: Transaction, character: Character, ability: Ability) -> None:
    if len(effects_of(tx, character.id, ability.id)) >= MOST_OF_ONE_ABILITY:
        message = (
            f"{character.name} has {MOST_OF_ONE_ABILITY} uses of {ability.name} going on. "
            "One must end first."
        )
        raise Refusal(message, Code.TOO_LARGE, field="primary")


def effect_in_force(tx: Transaction, character: str, ability: str) -> Effect | None:
    """The latest use that has taken hold and lasts."""
    effects = reversed(effects_of(tx, character, ability))
    return next((each for each in effects if each.lasts and each.began is not None), None)


class TakesEffect(Consequence, tag="takes_effect"):
    discloses = Discloses.THE_OUTCOME

    effect: Effect
    # A fumble die leaves it with no effect.
    fragile: bool = False

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        works = rolled.verdict.succeeded and not (self.fragile and rolled.verdict.fumbles)
        is_there = tx.find(Ability, self.effect.ability)
        return f"{self.effect.name} takes effect." if works and is_there else None

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        effect = replace(self.effect, used=now(tx))
        earlier = effects_of(tx, effect.character, effect.ability)
        kept_up = next((old for old in earlier if old.duration.is_kept_up), None)
        if kept_up and effect.duration.is_kept_up:
            # An ability is kept up once, however often it is used.
            involuntary = kept_up.involuntary or effect.involuntary
            tx.put(replace(kept_up, level=effect.level, involuntary=involuntary))
            return
        if effect.delay:
            tx.put(replace(effect, due=now(tx) + effect.delay))
            tx.say(f"{effect.name} takes effect in {span(effect.delay)}.", rolled.audience)
            return
        if effect.lasts:
            lasting = f"lasts {span(effect.length)}" if effect.length else "is kept up"
            tx.say(f"{effect.name} {lasting}.", rolled.audience)
        effect.begin(tx)


class EndGift(Command, tag="gift.end"):
    """Drops an ability that is kept up, or aborts one that can be. The GM can end any."""

    who = Who.SEATED

    effect: EffectId

    def run(self, tx: Transaction) -> None:
        effect = tx.get(Effect, self.effect, "effect")
        controlled(tx, effect.character)
        if not tx.authority.approved and (why := effect.why_it_must_go_on(tx)):
            raise Refusal(f"{effect.name} cannot be ended: {why}.", field="effect")
        effect.end(tx, "ends" if effect.duration.is_kept_up else "is aborted")


def drop(tx: Transaction, character: str, abilities: Collection[str]) -> None:
    """Ends those of these that are kept up, or refuses if the sender may not."""
    for effect in tx.all(Effect, character):
        if effect.ability in abilities and effect.duration.is_kept_up:
            EndGift(effect=effect.id).run(tx)


def penalise_upkeep(tx: Transaction, attempt: Attempt) -> None:
    effects = tx.all(Effect, attempt.character.id)
    if not effects:
        return
    kept_up = [each for each in effects if each.duration.takes_effort and each.began is not None]
    spared = {attempt.primary.id}
    if primary := attempt.used:
        groups = groups_of(tx, primary.character)
        spared |= {each.id for option in options_of(primary) for each in option.goes_with(groups)}
    penalty = tx.one(OptionRules).upkeep_penalty
    counted = {each.upkeep or each.id: each for each in kept_up if each.ability not in spared}
    for effect in counted.values():
        attempt.add(f"Keeping up {effect.upkeep or effect.name}", -penalty)


def penalise_chores(tx: Transaction, attempt: Attempt) -> None:
    """Reloading or switching hampers other rolls while it goes on, as an ability kept up would."""
    for begun in tx.all(PendingAction, attempt.character.id):
        if begun.hampers and begun.due is not None:
            attempt.add(begun.label, -tx.one(OptionRules).upkeep_penalty)


def effects_standing(tx: Transaction, character: Character) -> Iterator[Ongoing]:
    for effect in tx.all(Effect, character.id):
        status = Status(tx, list(_facts(tx, effect)))
        why = effect.why_it_must_go_on(tx)
        verb = "Abort" if not (why or effect.duration.is_kept_up) else "End"
        status.offer(verb, EndGift(effect=effect.id), gm_only=bool(why))
        if why and effect.duration.is_kept_up:
            status.facts.append(why)
        for option in effect.options:
            option.watch(tx, effect, status)
        yield status.standing(effect.id, f"{effect.name} {effect.level}")


def _facts(tx: Transaction, effect: Effect) -> Iterator[str]:
    left = span((effect.due or 0) - now(tx))
    penalty = tx.one(OptionRules).upkeep_penalty
    if effect.began is None:
        yield f"takes effect in {left}"
    elif effect.length:
        yield f"{left} left"
    elif effect.duration.takes_effort and penalty:
        yield f"kept up, {signed(-penalty)} on other rolls"
    elif effect.duration.is_kept_up:
        yield "kept up"
    if (wait := effect.used + effect.abortable - now(tx)) > 0:
        yield f"can be aborted for {span(wait)}"
