"""What a successful use leaves behind: it may be delayed, run on the clock, or be kept up."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.contests.applying import AvertedDamage
from rollwire_rules.d10.fights.actions import spend_actions
from rollwire_rules.d10.health_news import has_just_fallen
from rollwire_rules.d10.lasting.effects import EffectSource, Lasting, made_with
from rollwire_rules.d10.lasting.turns import head_start
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.reopening import current_workings, standing_card
from rollwire_rules.d10.rolling.workings import Made
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import GM, Audience, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.aim import Aim
from rollwire_rules.in_media_res.groups import groups_of
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.ladders import Duration
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.parts import options_of
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterRecord, controlled, whose
from rollwire_rules.table.clock import END_OF_TIME, now
from rollwire_rules.words import span

MOST_OF_ONE_ABILITY = 100

EffectId = Annotated[str, Field(max=100, refers="in_effect")]


class Effect(CharacterRecord, Lasting, Made, tag="in_effect"):
    """A use that is delayed, timed or kept up, on its user's sheet. Lengths of time are in seconds."""

    when_gone = "ends"

    ability: str
    name: Annotated[str, Field(names="ability", bookkeeping=True)]
    level: int
    options: Annotated[tuple[Option, ...], Field(bookkeeping=True)]
    duration: Annotated[Duration, Field(bookkeeping=True)]
    # One unit of the ability's time.
    unit: Annotated[int, Field(bookkeeping=True)]
    # None unless the duration is timed.
    length: Annotated[int | None, Field(bookkeeping=True)] = None
    delay: Annotated[int, Field(bookkeeping=True)] = 0
    # It cannot be dropped for `least` after it begins, and can be aborted for `abortable` after the use.
    least: Annotated[int, Field(bookkeeping=True)] = 0
    abortable: Annotated[int, Field(bookkeeping=True)] = 0
    # How long an effect with no end stays on the sheet, so that it can spread or repeat.
    tracked: Annotated[int, Field(bookkeeping=True)] = 0
    involuntary: Annotated[bool, Field(bookkeeping=True)] = False
    # It holds while its trigger does, whatever its length.
    triggered: Annotated[bool, Field(bookkeeping=True)] = False
    # The level that it would have if the moon, say, did not hold it down.
    full_level: Annotated[int | None, Field(bookkeeping=True)] = None
    roll: Annotated[int | None, Field(secret=True, bookkeeping=True)] = None
    # It is a delayed attack, whose damage waits on that roll's card.
    owes_damage: Annotated[bool, Field(secret=True, bookkeeping=True)] = False
    # Effects that name the same one count once toward the upkeep penalty.
    upkeep: Annotated[str, Field(bookkeeping=True)] = ""
    # For a continuous effect of actions time: the first of the roll's targets, or "" for none.
    target: Annotated[str | None, Field(secret=True, bookkeeping=True)] = None
    aim: Annotated[Aim | None, Field(secret=True, bookkeeping=True)] = None
    used: Annotated[int, Field(bookkeeping=True)] = 0
    # None while it is delayed.
    began: Annotated[int | None, Field(bookkeeping=True)] = None

    @property
    def noun(self) -> str:
        return "lasting effect"

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, self.ability)

    def without(self, tx: Transaction, gone: Mapping[str, Record]) -> None:
        tx.say(f"{self.label(tx)} ends.", self.readers(tx))
        self._avert_its_damage(tx)

    @property
    def lasts(self) -> bool:
        return self.duration.is_kept_up or self.length is not None

    @property
    def source(self) -> EffectSource:
        return EffectSource(user=self.character, ability=self.ability, roll=self.roll)

    @property
    def has_begun(self) -> bool:
        return self.began is not None

    def title(self, tx: Transaction) -> str:
        on = self._on(tx, GM if tx.seat.is_gm else tx.seat.id)
        # One that is kept up is there once, whoever else it is used on meanwhile.
        begun = ", begun" if on and self.duration.is_kept_up else ""
        return f"{self.name} {self.level}{begun}{on}"

    def _on(self, tx: Transaction, reader: Audience) -> str:
        return self.aim.words(tx, reader) if self.aim else ""

    def amount(self, tx: Transaction) -> int | None:
        penalty = tx.one(OptionRules).upkeep_penalty
        return -penalty if penalty and self.duration.takes_effort else None

    def until(self, tx: Transaction) -> str | None:
        if self.triggered:
            return "while its trigger holds"
        if not self.lasts and (wait := self.time_to_abort(tx)):
            return f"can be aborted for {span(wait, most_units=2)}"
        return "kept up" if self.duration.is_kept_up else None

    def ending(self, tx: Transaction) -> Command | None:
        is_barred = not tx.actor.is_gm and self.why_it_must_go_on(tx)
        return None if is_barred else EndGift(effect=self.id)

    def count_in(self, tx: Transaction, attempt: Attempt) -> None:
        """It hampers every roll but its own, and those of abilities that are linked to it."""
        penalty, counted = self.amount(tx), attempt.kept(Effect)
        if penalty is None or self.ability in _primary_and_its_links(tx, attempt):
            return
        if not (self.upkeep and any(each.upkeep == self.upkeep for each in counted)):
            counted.append(self)
            attempt.add(f"Keeping up {self.upkeep or self.name}", penalty)

    @property
    def _has_requirements(self) -> bool:
        return self.lasts and any(option.can_lapse for option in self.options)

    def usable(self, tx: Transaction) -> UsableAbility:
        ability = tx.unfiltered.records[self.ability]
        assert isinstance(ability, Ability)
        return UsableAbility(tx=tx, ability=ability, user=whose(tx, self))

    def _requirements(self, tx: Transaction) -> tuple[UsableAbility, list[Option]]:
        """Those of its use, except that props, links and frameworks are read as they now stand."""
        usable = self.usable(tx)
        shared = (option for option in usable.options if option.fixed)
        return usable, [*shared, *(option for option in self.options if not option.fixed)]

    def lapse(self, tx: Transaction) -> str | None:
        is_by_effort = self.duration.takes_effort and not (self.involuntary or self.triggered)
        if is_by_effort and has_just_fallen(tx, user := whose(tx, self)):
            return f"{user.name} is down"
        if not self._has_requirements:
            return None
        usable, options = self._requirements(tx)
        return next(filter(None, (option.lapse(usable, self) for option in options)), None)

    def keep_in_step(self, tx: Transaction) -> None:
        if not self._has_requirements:
            return
        usable, options = self._requirements(tx)
        full = self.full_level or self.level
        level = min((full, *(option.holds_at(usable) for option in options)))
        if level != self.level:
            effect = tx.put(replace(self, level=level, full_level=full))
            tx.say(f"{self.label(tx)} is now at level {level}.", self.readers(tx))
            for option in options:
                option.rescale(tx, effect)

    def readers(self, tx: Transaction) -> Audience:
        return tx.audience_of(self)

    def label(self, tx: Transaction) -> str:
        on = "" if self.duration.is_kept_up else self._on(tx, self.readers(tx))
        return f"{whose(tx, self).name}'s {self.name}{on}"

    def later(self, seconds: int) -> Self:
        began = None if self.began is None else self.began + seconds
        return replace(super().later(seconds), used=self.used + seconds, began=began)

    def _is_still_owed(self, tx: Transaction, *, only_present: bool = False) -> bool:
        """False once the GM has applied a delayed attack's damage ahead of its time.

        `only_present` leaves out targets who have left the table, since their card has no Apply.
        """
        if not (self.owes_damage and self.roll and not tx.previewing):
            return self.owes_damage
        try:
            opponents = current_workings(tx, self.roll).opponents
        except Refusal:
            return True  # this very entry is making or reworking the roll
        owed = [each for each in opponents if each.won and each.applied is None]
        if only_present:
            return any(tx.find(Character, each.character) for each in owed)
        return bool(owed)

    def _its_damage(self, tx: Transaction) -> str:
        card = standing_card(tx, self.roll) if self.roll and not tx.previewing else self.roll
        return f"The damage of entry {card}"

    def _avert_its_damage(self, tx: Transaction) -> None:
        if self.began is None and self.roll and self._is_still_owed(tx):
            self.call_off_damage(tx, self.roll)

    def call_off_damage(self, tx: Transaction, roll: int) -> None:
        tx.say(f"{replace(self, roll=roll)._its_damage(tx)} never comes.", GM)
        tx.put(AvertedDamage(id=AvertedDamage.id_for(roll), to=self.aim.told if self.aim else GM))

    def fall_due(self, tx: Transaction) -> None:
        if self.began is None:
            tx.say(f"{self.label(tx)} takes effect.", self.readers(tx))
            if self._is_still_owed(tx, only_present=True):
                tx.say(f"{self._its_damage(tx)} is due: apply it on that card.", GM)
            is_late = self.due is not None and self.due < now(tx)
            self.begin(tx, self.due if is_late else None)
            is_early = (self.due or 0) > now(tx)
            for other in made_with(tx, self) if is_early else ():
                if not other.has_begun:
                    other.fall_due(tx)
        elif self.lasts:
            self.end(tx, "ends")
        else:
            tx.remove(self)

    def begin(self, tx: Transaction, began: int | None = None) -> None:
        """`began` is for one whose time has been running already, and may even be up."""
        is_open_ended = self.duration.is_kept_up or self.triggered
        if began is None:
            began = now(tx) + self.head_start(tx)
        # The time to abort runs from the use, so a delay has taken some of it.
        to_abort = self.used + self.abortable - began if self.abortable else 0
        stay = END_OF_TIME if is_open_ended else self.length or max(self.tracked, to_abort)
        due = began + stay if stay < END_OF_TIME else None
        effect = tx.put(replace(self, began=began, due=due))
        for option in self.options:
            option.begin(tx, effect)
        if not stay:
            tx.remove(effect)
        elif (begun := tx.get(Effect, effect.id)).due is not None and begun.due <= now(tx):
            begun.fall_due(tx)

    def head_start(self, tx: Transaction) -> int:
        return head_start(tx, self.character) if self.length else 0

    def end(self, tx: Transaction, how: str) -> None:
        if self.began is not None:
            for option in self.options:
                option.end(tx, self)
        tx.say(f"{self.label(tx)} {how}.", self.readers(tx))
        self._avert_its_damage(tx)
        tx.remove(self)

    def time_to_abort(self, tx: Transaction) -> int:
        return max(self.used + self.abortable - now(tx), 0)

    def why_it_must_go_on(self, tx: Transaction) -> str | None:
        """Why its user cannot end it now."""
        if self.involuntary:
            return "only the GM can end it"
        if self.time_to_abort(tx):
            return None
        if self.began is None or not self.duration.is_kept_up:
            return "it is too late to abort it" if self.abortable else "it cannot be aborted"
        wait = self.began + self.least - now(tx)
        return f"it must go on for {span(wait)} more" if wait > 0 else None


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


class EndGift(Command, tag="gift.end"):
    """Drops an ability that is kept up, or aborts one that can be. The GM can end any."""

    who = Who.SEATED

    effect: EffectId

    def run(self, tx: Transaction) -> None:
        effect = tx.get(Effect, self.effect, "effect")
        controlled(tx, effect.character)
        if not tx.authority.approved and (why := effect.why_it_must_go_on(tx)):
            raise Refusal(f"{effect.name} cannot be ended: {why}.", field="effect")
        if not (effect.duration.is_kept_up or tx.authority.approved):
            spend_actions(tx, whose(tx, effect), 1)
        effect.end(tx, "ends" if effect.duration.is_kept_up else "is aborted")
        for other in made_with(tx, effect):
            other.end(tx, "ends")


def drop(tx: Transaction, character: str, abilities: Collection[str]) -> None:
    """Ends those of these that are kept up, or refuses if the sender may not."""
    for effect in tx.all(Effect, character):
        if effect.ability in abilities and effect.duration.is_kept_up:
            EndGift(effect=effect.id).run(tx)


def _primary_and_its_links(tx: Transaction, attempt: Attempt) -> set[str]:
    spared = {attempt.primary.id}
    if primary := attempt.used:
        groups = groups_of(tx, primary.character)
        spared |= {each.id for option in options_of(primary) for each in option.goes_with(groups)}
    return spared
