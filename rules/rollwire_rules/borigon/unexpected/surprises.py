"""Unexpected results: after a natural 10, the GM's queue gets the follow-up, ready to click."""

from collections.abc import Iterator
from dataclasses import replace

from rollwire_rules.borigon.checks import Unexpected
from rollwire_rules.borigon.items.carrying import Item
from rollwire_rules.borigon.items.in_use import items_in_use
from rollwire_rules.borigon.powers.costs import Toll, toll_of
from rollwire_rules.borigon.powers.detriments import change_detriment
from rollwire_rules.borigon.unexpected.follow_ups import Accident, Effort, Fortune
from rollwire_rules.engine.records import GM, Game
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.abilities import Ability
from rollwire_rules.table.clock import TimeRules
from rollwire_rules.table.legend import MEANINGS
from rollwire_rules.table.queue import Choice, QueueItem, choice
from rollwire_rules.table.rolling.attempt import Attempt, after_a_ten
from rollwire_rules.table.rolling.workings import Betrays, Consequence, Rolled, Visibility
from rollwire_rules.words import counted, listed, span

# For one character. Older ones leave the queue, and stay in the feed.
MOST_WAITING = 5
ID_ENDING = "-unexpected"


@after_a_ten()
def surprise_in(tx: Transaction, attempt: Attempt) -> Consequence:
    is_open = attempt.command.visibility is Visibility.PUBLIC or attempt.character.readers == GM
    in_use = [source.id for source in attempt.sources if source.ability]
    return Surprise(
        primary=attempt.primary.name,
        in_use=(*in_use, *(item.id for item in items_in_use(tx, attempt))),
        seconds=attempt.seconds,
        toll=toll_of(tx, attempt),
        dice_are_open=is_open,
    )


class Surprise(Consequence, tag="surprise"):
    """The queue is the GM's alone. Only multiplied pips show, so those of secret dice wait there."""

    betrays = Betrays.NOTHING

    primary: str
    # The ids of the abilities and items in the roll.
    in_use: tuple[str, ...]
    seconds: int
    toll: Toll | None = None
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
            id=f"{QueueItem.tag}-{rolled.seq:07x}{ID_ENDING}",
            character=rolled.character.id,
            title=self.summary(tx, rolled) or "",
            detail=detail,
            choices=choices,
        )
        # An amendment has just taken the item back, unless the GM had already ruled on it.
        if rolled.seq == tx.seq or any(written == waiting.id for written, _ in tx.writes):
            _queue(tx, waiting)

    def _multiply(
        self, tx: Transaction, rolled: Rolled, times: int
    ) -> tuple[str, tuple[Choice, ...]]:
        """No choices if it costs neither pips nor game time: the card has then said it all."""
        stand = Effort(character=rolled.character.id, quietly=not self.dice_are_open)
        saved = 0
        if toll := self.toll:
            lift = rolled.verdict.guarantee_lift
            saved = toll.pips(times, lift) - toll.pips(1, lift)
            stand = replace(stand, pool=toll.pool, pips=self._charge(tx, rolled, toll, times))
        waive = replace(stand, pips=stand.pips - saved, waived=True)
        label, extras = "Let it stand", []
        if (seconds := self.seconds * (times - 1)) > tx.one(TimeRules).round:
            label, stand = (
                f"Let {span(seconds)} pass",
                replace(stand, seconds=seconds, roll=rolled.seq),
            )
            extras.append(f"{span(seconds)} more")
        if saved:
            paid = "not yet charged" if stand.pips else "already charged"
            extras.append(f"{counted(saved, 'more pip')} of detriment ({paid})")
        if not extras:
            return "", ()
        return f"It takes {listed(extras)}.", (choice(label, stand), choice("Waive it", waive))

    def _charge(self, tx: Transaction, rolled: Rolled, toll: Toll, times: int) -> int:
        """Charges the multiplied pips, or returns them if they have to wait."""
        pips = toll.pips(times) - toll.pips()
        if not self.dice_are_open:
            return pips
        why = f"for {times} times the effort"
        change_detriment(tx, rolled.character, toll.pool, pips, why, rolled.audience)
        return 0

    def _fortunes(
        self, tx: Transaction, rolled: Rolled, unexpected: Unexpected
    ) -> Iterator[Choice]:
        character = rolled.character.id
        if unexpected is Unexpected.MIRACLE:
            yield choice("Say what happens", Fortune(character=character))
            return
        for used in self.in_use:
            if ability := tx.find(Ability, used):
                yield choice(f"+1 {ability.name}", Fortune(character=character, raises=used))
        yield choice("A new ability, or something else", Fortune(character=character))

    def _accidents(
        self, tx: Transaction, rolled: Rolled, unexpected: Unexpected
    ) -> Iterator[Choice]:
        character = rolled.character.id
        if unexpected is Unexpected.MISHAP:
            harm = "1 damage" if tx.plays(Game.BORIGON) else "1 injury"
            yield choice(harm, Accident(character=character, harm=1))
        for used in self.in_use:
            if item := tx.find(Item, used):
                yield choice(f"{item.name} breaks", Accident(character=character, breaks=used))
        yield choice("Say what happens", Accident(character=character))


def _queue(tx: Transaction, waiting: QueueItem) -> None:
    tx.put(waiting)
    queued = [each for each in tx.all(QueueItem, waiting.character) if each.id.endswith(ID_ENDING)]
    for oldest in queued[:-MOST_WAITING]:
        tx.remove(oldest)
