"""What a successful use leaves behind is planned with the roll, and made when that is settled."""

from dataclasses import replace
from typing import Self

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled, Workings
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.aim import Aim
from rollwire_rules.in_media_res.effects import Effect, effects_of
from rollwire_rules.in_media_res.ladders import Duration
from rollwire_rules.in_media_res.options.delay import Delay
from rollwire_rules.in_media_res.options.lasting import Abort
from rollwire_rules.in_media_res.use import Use, uses_with_options
from rollwire_rules.table.characters import whose
from rollwire_rules.table.clock import now
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import span


class TakesEffect(Consequence, tag="takes_effect"):
    discloses = Discloses.THE_OUTCOME

    effect: Effect
    # A fumble die leaves it with no effect.
    fragile: bool = False
    # When the roll ended, and the head start that it had then. It may be applied much later.
    at: int | None = None
    head_start: int = 0
    # For a delayed attack: the outcomes that hit. Its blow comes even if the rest of it does not.
    hits_on: tuple[Outcome, ...] | None = None

    def later(self, seconds: int) -> Self:
        return self if self.at is None else replace(self, at=self.at + seconds)

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        lands = rolled.verdict.succeeded or rolled.verdict.outcome in (self.hits_on or ())
        works = lands and not (self.fragile and rolled.verdict.fumbles)
        is_there = tx.find(Ability, self.effect.ability) and rolled.user(tx, self.effect.character)
        when = f" {span(self.effect.delay)} after its use" if self.effect.delay else ""
        return f"{self.effect.name} takes effect{when}." if works and is_there else None

    def lapse(self, tx: Transaction, workings: Workings) -> None:
        is_owed = any(each.won and each.applied is None for each in workings.opponents)
        if self.effect.owes_damage and is_owed:
            self.effect.call_off_damage(tx, workings.seq)

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        used = now(tx) if self.at is None else self.at
        # The ability may have been renamed while this waited.
        name = tx.get(Ability, self.effect.ability).name
        effect, ago = replace(self.effect, name=name, used=used, roll=rolled.seq), now(tx) - used
        if not rolled.verdict.succeeded:
            effect = _only_the_blow(effect)
        told = rolled.told_of(whose(tx, effect))
        earlier = effects_of(tx, effect.character, effect.ability)
        kept_up = next((old for old in earlier if old.duration.is_kept_up), None)
        if kept_up and effect.duration.is_kept_up:
            # An ability is kept up once, however often it is used.
            renewed = replace(
                kept_up,
                level=effect.level,
                full_level=effect.full_level,
                options=effect.options,
                involuntary=kept_up.involuntary or effect.involuntary,
                triggered=kept_up.triggered or effect.triggered,
            )
            tx.put(renewed)
            for option in renewed.options if renewed.has_begun else ():
                option.rescale(tx, renewed)
            if not effect.owes_damage:
                return
            effect = _only_the_blow(effect)
        if effect.delay:
            effect = tx.put(replace(effect, due=used + effect.delay))
            if effect.delay > ago:
                tx.say(f"{effect.name} takes effect in {span(effect.delay - ago)}.", told)
            else:
                effect.fall_due(tx)
            return
        if effect.lasts:
            lasting = f"lasts {span(effect.length)}" if effect.length else "is kept up"
            if effect.length and ago > 0:
                lasting += f", counted from {span(ago)} ago"
            lasting = "holds while its trigger does" if effect.triggered else lasting
            tx.say(f"{effect.name} {lasting}.", told)
        effect.begin(tx, used + self.head_start if ago else None)


def _only_the_blow(effect: Effect) -> Effect:
    """A delayed attack that counts down to its damage, and leaves nothing else behind."""
    return replace(
        effect,
        options=tuple(each for each in effect.options if isinstance(each, Delay | Abort)),
        duration=Duration.INSTANT,
        length=None,
        least=0,
        tracked=0,
        triggered=False,
    )


def plan_effects(tx: Transaction, attempt: Attempt) -> None:
    """After the dice, since a rolled delay is part of the plan."""
    for use in uses_with_options(attempt):
        if use.starts and _leaves_its_effect(use):
            _plan_effect(use)


def _leaves_its_effect(use: Use) -> bool:
    """One that only supports is not kept up after the roll, unless it cannot be dropped yet."""
    return use.role.is_an_action or bool(use.final.duration.timed or use.plan.get("least"))


def _full_level(use: Use) -> int | None:
    """None unless something that can change, such as the moon, is what holds it down."""
    held_to = min((option.holds_at(use) for option in use.options), default=use.ability.level)
    full = min(use.choices.level or use.ability.level, use.ability.level)
    return full if use.level == held_to < full else None


def _plan_effect(use: Use) -> None:
    final = use.final
    effect = Effect(
        character=use.user.id,
        ability=use.ability.id,
        name=use.ability.name,
        level=use.level,
        options=use.options,
        duration=final.duration,
        unit=use.unit,
        delay=use.core.delay,
        full_level=_full_level(use),
        length=use.core.longest,
        **use.plan,
    )
    contest = use.attempt.contest
    if contest and use.role.is_an_action:
        targets = tuple(each.character for each in contest.opponents)
        was_public = use.attempt.command.visibility is Visibility.PUBLIC
        aim = Aim(targets=targets, seq=use.tx.seq, told=use.attempt.audience, was_public=was_public)
        effect = replace(effect, aim=aim)
    is_a_blow = contest is not None and not (contest.is_harmless or contest.is_opposed)
    hits_on = None
    if contest and is_a_blow and effect.delay and use.ability.id == use.attempt.primary.id:
        use.attempt.contest = replace(contest, is_delayed=True)
        use.remark("Any damage is due only when it takes effect")
        effect = replace(effect, owes_damage=True)
        hits_on = tuple(filter(contest.rules.wins, Outcome))
    if effect.lasts or effect.delay or effect.tracked or effect.abortable:
        takes_effect = TakesEffect(
            effect=effect,
            fragile=use.core.root.is_fragile,
            at=use.now,
            head_start=effect.head_start(use.tx),
            hits_on=hits_on,
        )
        use.attempt.consequences.append(takes_effect)
