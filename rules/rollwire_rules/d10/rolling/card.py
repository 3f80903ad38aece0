"""A roll as it is shown, in the version that each audience may have."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from rollwire_rules.d10.checks import BEST_FAILURE, SIDES, Outcome, Unexpected, chances, check
from rollwire_rules.d10.rolling.attempt import audience_for
from rollwire_rules.d10.rolling.lines import RollRules, total_of
from rollwire_rules.d10.rolling.workings import Contest, Verdict, Workings
from rollwire_rules.engine.cards import Line, Odds
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM, SPECTATOR, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.engine.visibility import seen_fact
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character
from rollwire_rules.table.stories import story_up_to
from rollwire_rules.table.undo import EntryStatus, status_id
from rollwire_rules.table.visibility import Visibility


class ShownRoll(Shape):
    """`result` is the sum of `lines` less the first die. Whatever a seat may not know is absent."""

    character: str
    name: str
    visibility: Visibility
    primary: str | None = None
    ability: str | None = None
    helpers: tuple[str, ...] | None = None
    attempt: str | None = None
    is_set_off: bool | None = None
    lines: tuple[Line, ...] | None = None
    dice: tuple[int, ...] | None = None
    # Only where `lines` alone would give other odds.
    odds: Odds | None = None
    result: int | None = None
    outcome: Outcome | None = None
    # In place of `outcome`, in a contest with a secret character.
    won: bool | None = None
    # In place of `outcome`, for a secret character's half of an opposed roll.
    resists: bool | None = None
    # In place of `outcome`, when a secret character's other roll is a partial success.
    partial: bool | None = None
    unexpected: Unexpected | None = None
    effect: int | None = None
    effect_lines: tuple[Line, ...] | None = None
    remarks: tuple[str, ...] | None = None


ROLL = FactKey("roll", ShownRoll)

# The labels of the lines that are added after the die.
MIRACLE, GUARANTEED, FUMBLED = "Miracle", "Guaranteed", "Fumbled"


class Worked(Shape):
    """A roll's sum done: the lines before the die, what lifted it, and how it came out."""

    lines: tuple[Line, ...]
    lifts: tuple[Line, ...] = ()
    verdict: Verdict

    @property
    def has_hidden_lines(self) -> bool:
        return any(map(attrgetter("hidden"), self.lines))


@lru_cache(maxsize=256)
def _lifts(miracle: int, guarantee: int, fumble: int) -> tuple[Line, ...]:
    lifts = {MIRACLE: miracle, GUARANTEED: guarantee, FUMBLED: fumble}
    return tuple(Line(label=label, value=lift) for label, lift in lifts.items() if lift)


def work_out(tx: Transaction, workings: Workings) -> Worked:
    fragile = bool(workings.is_fragile)
    if ruled := workings.ruled:
        if fragile and ruled.fumbles:
            ruled = replace(ruled, outcome=Outcome.FAILURE, result=BEST_FAILURE)
        return Worked(lines=(), verdict=replace(ruled, is_ruled=True))
    fumbles = tx.one(RollRules).fumble_dice if workings.dice[0] == SIDES else 0
    lines = (*workings.lines, *workings.judgement.lines(tx))
    if workings.opposition:
        lines += (workings.opposition,)
    if fumbles:
        lines += workings.fumble_lines or ()
    checked = check(total_of(lines), workings.dice, guaranteed=workings.guaranteed, fragile=fragile)
    has_effect = workings.effect_lines is not None and checked.outcome is Outcome.SUCCESS
    return Worked(
        lines=lines,
        lifts=_lifts(checked.miracle_lift, checked.guarantee_lift, checked.fumble_drop),
        verdict=Verdict(
            outcome=checked.outcome,
            result=checked.result,
            unexpected=checked.unexpected,
            guarantee_lift=checked.guarantee_lift,
            fumbles=fumbles,
            effect=checked.result + total_of(workings.effect_lines or ()) if has_effect else None,
        ),
    )


def outcome_is_secret(character: Character, workings: Workings) -> bool:
    """Each partial success is one exact result, so it would give away a secret foe's number."""
    if workings.ruled:
        return False
    if character.readers != EVERYONE:
        return bool(workings.contest or workings.resists)
    return bool(workings.opposition) and any(each.is_secret for each in workings.opponents)


def name_for_players(tx: Transaction, character: Character, workings: Workings) -> str:
    """A secret character may have been renamed unseen, so its old roll keeps the name of its day."""
    if workings.seq == tx.seq or character.readers == EVERYONE:
        return character.name
    # A private roll is first told in the entry that reveals it, which is one of its reworkings.
    status = tx.replaced_since().get(status_id(workings.seq))
    reworked_in = status.reworked_in if isinstance(status, EntryStatus) else None
    latest = tx.log.entry(reworked_in or workings.seq)
    for version in story_up_to(latest, tx.log.entry).versions if latest else ():
        told = seen_fact(version.entry, ROLL, SPECTATOR)
        if told and (roll := told.read(ROLL)).character == character.id:
            return roll.name
    return character.name


def show_card(tx: Transaction, character: Character, workings: Workings, worked: Worked) -> None:
    for version, audience in _versions(tx, character, workings, worked):
        tx.show(ROLL, version, audience)


def version_for(
    tx: Transaction, character: Character, workings: Workings, audience: Audience
) -> ShownRoll | None:
    versions = _versions(tx, character, workings, work_out(tx, workings))
    return next(
        (each for each, to in versions if audience == GM or to in (audience, EVERYONE)), None
    )


def _unusual_odds(workings: Workings, worked: Worked) -> Odds | None:
    if workings.ruled or not (workings.guaranteed or workings.is_fragile or workings.fumble_lines):
        return None
    lost = total_of(workings.fumble_lines or ())
    ways = chances(
        # After a fumble, the lines have lost it already.
        total_of(worked.lines) - (lost if worked.verdict.fumbles else 0),
        guaranteed=workings.guaranteed,
        fragile=bool(workings.is_fragile),
        on_a_fumble=lost,
    )
    return Odds(success=ways[Outcome.SUCCESS], failure=ways[Outcome.FAILURE])


def _has_won(contest: Contest | None, verdict: Verdict) -> bool | None:
    return contest.rules.wins(verdict.outcome) if contest and not contest.is_waiting else None


def _versions(
    tx: Transaction, character: Character, workings: Workings, worked: Worked
) -> Iterator[tuple[ShownRoll, Audience]]:
    """Fullest first. Each lesser version names the fields that it keeps, so a new field starts out secret."""
    verdict = worked.verdict
    full = ShownRoll(
        character=character.id,
        name=character.name,
        visibility=workings.visibility,
        primary=workings.primary,
        ability=workings.ability,
        helpers=workings.helpers,
        attempt=workings.attempt,
        is_set_off=workings.is_set_off,
        lines=worked.lines + worked.lifts,
        dice=workings.dice,
        odds=_unusual_odds(workings, worked),
        result=None if workings.ruled else verdict.result,
        outcome=verdict.outcome,
        unexpected=verdict.unexpected,
        effect=verdict.effect,
        effect_lines=None if verdict.effect is None else workings.effect_lines,
        remarks=workings.remarks,
    )
    audience = audience_for(character, workings.visibility, workings.actor)
    is_blind = workings.visibility is Visibility.BLIND
    if audience != GM and not (is_blind or worked.has_hidden_lines):
        yield full, audience
        return
    yield full, GM
    lesser = ShownRoll(character=character.id, name=character.name, visibility=workings.visibility)
    if not is_blind:
        lesser = replace(lesser, dice=full.dice, outcome=full.outcome, unexpected=full.unexpected)
    if not is_blind and outcome_is_secret(character, workings):
        won = _has_won(workings.contest, verdict)
        lesser = replace(lesser, outcome=None, won=won, resists=workings.resists)
    if audience != GM:
        lesser = replace(
            lesser,
            primary=full.primary,
            ability=full.ability,
            helpers=full.helpers,
            attempt=full.attempt,
            is_set_off=full.is_set_off,
            lines=tuple(line for line in worked.lines if not line.hidden),
            remarks=full.remarks,
        )
        yield lesser, audience
    elif workings.visibility is Visibility.PUBLIC:
        # With the die, the degree of a partial success would give the whole sum.
        if lesser.dice and lesser.outcome not in (None, Outcome.SUCCESS, Outcome.FAILURE):
            lesser = replace(lesser, outcome=None, partial=True)
        yield replace(lesser, name=name_for_players(tx, character, workings)), EVERYONE
