"""A roll whose result is HP, to be spent on an item or a hung effect, and what lasting costs it."""

from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.borigon.history.prices import hp_for_a_pip
from rollwire_rules.borigon.pips import level_of
from rollwire_rules.borigon.power_parts import PowerChoices
from rollwire_rules.d10.checks import Band, Grade
from rollwire_rules.d10.gear.traits import HIGHEST_PLUS
from rollwire_rules.d10.rolling.attempt import Attempt, GmQuestion
from rollwire_rules.d10.rolling.workings import Consequence, Verdict
from rollwire_rules.d10.using import leading_use
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.clock import TimeRules
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.words import DAY, HOUR, span

HOURS_MODIFIER = -1

Penalty = Annotated[int, Field(min=-100, max=0)]


class DurationRules(HouseRules, tag="duration_rules"):
    """What lasting does to the roll. The chapter gives one figure: up to a day costs 1."""

    title = "How long a hung effect lasts"

    minutes: Annotated[Penalty, Field(label="Under an hour")] = 0
    week: Annotated[Penalty, Field(label="Up to a week")] = -2
    month: Annotated[Penalty, Field(label="Up to a month")] = -3
    year: Annotated[Penalty, Field(label="Up to a year")] = -4
    longer: Annotated[Penalty, Field(label="Longer")] = -5
    legendary_years: Annotated[
        int, Field(min=2, max=1000, label="Years from which, with no story, it is legendary")
    ] = 10


def duration_modifier(tx: Transaction, seconds: int) -> int:
    rules, time = tx.one(DurationRules), tx.one(TimeRules)
    up_to = (
        (HOUR - 1, rules.minutes),
        (DAY, HOURS_MODIFIER),
        (7 * DAY, rules.week),
        (time.month, rules.month),
        (time.year, rules.year),
    )
    return next((modifier for longest, modifier in up_to if seconds <= longest), rules.longer)


def band_without_a_story(tx: Transaction, seconds: int) -> Band | None:
    time = tx.one(TimeRules)
    starting_at = (
        (tx.one(DurationRules).legendary_years * time.year, Band.LEGENDARY),
        (time.year, Band.MASTER),
        (time.month + 1, Band.HARD),
        (DAY + 1, Band.CHALLENGING),
    )
    return next((band for shortest, band in starting_at if seconds >= shortest), None)


def _lasts(choices: PowerChoices) -> int | None:
    purchase = choices.hang or choices.craft
    return purchase.lasts if purchase else None


def _check_its_duration(attempt: Attempt, choices: PowerChoices) -> None:
    """What an ability makes cannot outlast a duration of its own."""
    use, seconds = leading_use(attempt), _lasts(choices)
    if use is None or seconds is None:
        return
    field = "hang.lasts" if choices.hang else "craft.lasts"
    if use.longest is not None and seconds > use.longest:
        message = f"{use.name} lasts {span(use.longest)}, so what it makes can last no longer."
        raise Refusal(message, field=field)
    if use.needs_upkeep and choices.craft:
        message = f"{use.name} lasts only while it is kept up, so it cannot be put in a talisman."
        raise Refusal(message, field=field)


def check_purchase(tx: Transaction, attempt: Attempt) -> None:
    choices = PowerChoices.of(attempt.command)
    purposes = sum(each is not None for each in (choices.craft, choices.improve, choices.hang))
    if purposes + attempt.is_study > 1:
        message = "One result serves one purpose: an item, a hung effect or research."
        raise Refusal(message, field="craft")
    if choices.hp_wanted and not (purposes and choices.guarantee):
        message = "HP can be asked for only when guaranteeing an item or a hung effect."
        raise Refusal(message, field="hp_wanted")
    _check_its_duration(attempt, choices)
    seconds, story = _lasts(choices), choices.story.strip()
    if story and seconds and band_without_a_story(tx, seconds):
        title = f"{attempt.character.name}'s story for an effect of {span(seconds)}"
        detail = f"“{story}” Letting the roll go ahead accepts the story."
        attempt.gm_questions.append(GmQuestion(title, detail))


def weigh_purchase(tx: Transaction, attempt: Attempt) -> None:
    choices = PowerChoices.of(attempt.command)
    attempt.add("HP wanted", -choices.hp_wanted)
    seconds = _lasts(choices)
    if seconds is None:
        return
    attempt.add(f"Lasting {span(seconds)}", duration_modifier(tx, seconds))
    band = band_without_a_story(tx, seconds)
    if band and choices.story.strip():
        attempt.remarks.append(f"Story: {choices.story}")
    elif band:
        attempt.judge(at_least=band)
        attempt.remarks.append(
            f"With no story, the book makes this at least a {band.label.lower()} task."
        )


class Purchase(Consequence):
    # The game time of the roll, from which a duration counts.
    at: int
    wanted: int = 0

    def later(self, seconds: int) -> Self:
        return replace(self, at=self.at + seconds)

    def hp(self, verdict: Verdict) -> int:
        """With a guarantee, the HP wanted were a penalty, so a result of 1 gives exactly those."""
        if not verdict.succeeded:
            return 0
        return self.wanted + verdict.result - 1 if self.wanted else verdict.result


def pips_for(hp: int, grade: Grade) -> int:
    return hp // hp_for_a_pip(grade)


def plus_for(pips: int) -> int:
    return min(HIGHEST_PLUS, level_of(pips))
