"""Unexpected results: after a natural 10, the GM's queue gets the follow-up, ready to click."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.checks import SIDES, Unexpected
from rollwire_rules.d10.gear.carrying import Item
from rollwire_rules.d10.gear.in_use import items_in_use
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.lines import RollRules
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled
from rollwire_rules.d10.unexpected.follow_ups import Accident, Effort, Fortune
from rollwire_rules.d10.unexpected.meanings import MEANINGS
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Extensible, Part
from rollwire_rules.table.clock import TimeRules
from rollwire_rules.table.queue import Choice, QueueItem, choice, put_in_queue
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import listed, span


class EffortTerms(NamedTuple):
    """What a game adds to the GM's two choices on multiplied effort."""

    words: str
    if_it_stands: Part
    if_waived: Part


class SurpriseNote(Part):
    """A part of `Surprise`: what one game keeps of the attempt, in case its effort is multiplied."""

    def multiply(self, tx: Transaction, rolled: Rolled, *, openly: bool) -> EffortTerms | None:
        """With open dice, it charges at once. None if the effort costs nothing more in this game."""
        raise TypeError(f"{type(self).__name__} does not say how it is multiplied.")


surprise_notes: Hook[Callable[[Transaction, Attempt], SurpriseNote]] = Hook()
# True for an ability that nobody would want more of, such as a disadvantage.
is_a_burden: Hook[Callable[[Ability], bool]] = Hook(even_if_off=True)


def follow_a_ten(tx: Transaction, attempt: Attempt) -> None:
    if SIDES not in attempt.dice[:1]:
        return
    is_open = attempt.command.visibility is Visibility.PUBLIC or attempt.character.readers == GM
    in_use = [source.id for source in attempt.sources if source.ability]
    surprise = Surprise(
        primary=attempt.primary.name,
        in_use=(*in_use, *(item.id for item in items_in_use(tx, attempt))),
        seconds=attempt.seconds,
        dice_are_open=is_open,
    )
    notes = (note(tx, attempt) for note in tx.handlers(surprise_notes))
    attempt.consequences.append(surprise.having(*notes))


class Surprise(Consequence, Extensible, tag="surprise"):
    """It goes to the GM's queue, which nobody else sees. After secret dice, its costs wait there too."""

    discloses = Discloses.NOTHING

    primary: str
    # The ids of the abilities and items in the roll.
    in_use: tuple[str, ...]
    seconds: int
    dice_are_open: bool

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        unexpected = rolled.verdict.unexpected
        return unexpected and f"{unexpected.label}: {rolled.character.name}'s {self.primary}"

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        unexpected = rolled.verdict.unexpected
        assert unexpected
        if unexpected.multiplier > 1:
            detail, choices = self._multiply(tx, rolled, unexpected.multiplier)
        elif unexpected in (Unexpected.MIRACLE, Unexpected.FAVORABLE):
            detail, choices = MEANINGS[unexpected], tuple(self._fortunes(tx, rolled, unexpected))
        else:
            detail, choices = MEANINGS[unexpected], tuple(self._accidents(tx, rolled, unexpected))
        if not choices:
            return
        waiting = QueueItem(
            id=f"{rolled.queue_id}-unexpected",
            character=rolled.character.id,
            title=self.summary(tx, rolled) or "",
            detail=detail,
            choices=choices,
        )
        if waiting.id not in rolled.ruled_on:
            put_in_queue(tx, waiting)

    def _multiply(
        self, tx: Transaction, rolled: Rolled, times: int
    ) -> tuple[str, tuple[Choice, ...]]:
        """No choices if it costs nothing more: the card has then said it all."""
        stand = Effort(
            character=rolled.character.id, roll=rolled.seq, quietly=not self.dice_are_open
        )
        waive = replace(stand, waived=True)
        label, extras = "Let it stand", []
        if (seconds := self.seconds * (times - 1)) > tx.one(TimeRules).round:
            label = f"Let {span(seconds)} pass"
            stand = replace(stand, seconds=seconds)
            extras.append(f"{span(seconds)} more")
        for note in (part for part in self.parts if isinstance(part, SurpriseNote)):
            if terms := note.multiply(tx, rolled, openly=self.dice_are_open):
                stand, waive = stand.having(terms.if_it_stands), waive.having(terms.if_waived)
                extras.append(terms.words)
        if not extras:
            return "", ()
        return f"It takes {listed(extras)}.", (choice(label, stand), choice("Waive it", waive))

    def _fortunes(
        self, tx: Transaction, rolled: Rolled, unexpected: Unexpected
    ) -> Iterator[Choice]:
        character = rolled.character.id
        if unexpected is Unexpected.MIRACLE:
            yield choice("Say what happens", Fortune(character=character))
            return
        for used in self.in_use:
            ability = tx.find(Ability, used)
            if ability is None or ability.character != character:
                continue
            if not any(check(ability) for check in tx.handlers(is_a_burden)):
                yield choice(f"+1 {ability.name}", Fortune(character=character, raises=used))
        yield choice("A new ability, or something else", Fortune(character=character))

    def _accidents(
        self, tx: Transaction, rolled: Rolled, unexpected: Unexpected
    ) -> Iterator[Choice]:
        character = rolled.character.id
        if unexpected is Unexpected.MISHAP:
            harm = tx.one(RollRules).mishap_harm
            yield choice(f"{harm} damage", Accident(character=character, harm=harm))
        for used in self.in_use:
            if item := tx.find(Item, used):
                yield choice(f"{item.name} breaks", Accident(character=character, breaks=used))
        yield choice("Say what happens", Accident(character=character))
