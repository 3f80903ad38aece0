"""Power detriments: the two pools of pips, their penalty, and their recovery on the clock."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from rollwire_rules.borigon.pips import level_of
from rollwire_rules.borigon.power_parts import PowerSheet, SheetDetriment, SheetDetriments
from rollwire_rules.borigon.powers.lulls import Lull, keep_lull, spend_lulls
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.records import Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import Character, CharacterId, CharacterRecord
from rollwire_rules.table.clock import Span
from rollwire_rules.table.queue import QueueItem
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.words import HOUR, counted

MOST_PIPS = 1_000_000
PSYCHIC_PIPS = {Grade.BASIC: 1, Grade.DIFFICULT: 2, Grade.EXTREME: 3}
PSYCHIC_RECOVERY, PSYCHIC_RECOVERY_AT_REST = 1, 2

Pips = Annotated[int, Field(min=0, max=MOST_PIPS, correctable=True)]
Cost = Annotated[int, Field(min=0, max=100)]
Rate = Annotated[int, Field(min=1, max=100)]


class Pool(StrEnum):
    PSYCHIC = "psychic"
    SUPERNATURAL = "supernatural"

    @property
    def label(self) -> str:
        return f"{self.value.title()} detriment"


class MagicRules(HouseRules, tag="magic_rules"):
    """The chapter gives these numbers for psychic powers only."""

    title = "Supernatural detriment"

    basic: Annotated[Cost, Field(label="Pips for a basic power")] = 1
    difficult: Annotated[Cost, Field(label="Pips for a difficult power")] = 2
    extreme: Annotated[Cost, Field(label="Pips for an extreme power")] = 3
    recovery: Annotated[Rate, Field(label="Pips recovered in an hour")] = 1
    recovery_at_rest: Annotated[Rate, Field(label="Pips recovered in an hour of rest")] = 2
    internal_is_free: Annotated[bool, Field(label="Internal magic causes no detriment")] = False

    def pips_for(self, grade: Grade) -> int:
        pips: int = getattr(self, grade.value)
        return pips


class Detriments(CharacterRecord, tag="detriments"):
    noun = ""

    psychic: Annotated[Pips, Field(label="Psychic detriment pips")] = 0
    supernatural: Annotated[Pips, Field(label="Supernatural detriment pips")] = 0
    # How much of the next pip has been recovered, out of the seconds in an hour.
    psychic_mended: Annotated[int, Field(bookkeeping=True)] = 0
    supernatural_mended: Annotated[int, Field(bookkeeping=True)] = 0

    def pips(self, pool: Pool) -> int:
        return self.psychic if pool is Pool.PSYCHIC else self.supernatural

    def mended(self, pool: Pool) -> int:
        mended = self.psychic_mended if pool is Pool.PSYCHIC else self.supernatural_mended
        return mended if self.pips(pool) else 0

    def at(self, pool: Pool, pips: int, mended: int) -> "Detriments":
        pips = max(0, min(MOST_PIPS, pips))
        mended = mended if pips else 0
        if pool is Pool.PSYCHIC:
            return replace(self, psychic=pips, psychic_mended=mended)
        return replace(self, supernatural=pips, supernatural_mended=mended)


def penalty_of(tx: Transaction, character: Character, pool: Pool) -> int:
    return level_of(tx.one(Detriments, character.id).pips(pool))


def change_detriment(
    tx: Transaction,
    character: Character,
    pool: Pool,
    pips: int,
    why: str,
    to: Audience,
    *,
    roll: int | None = None,
) -> None:
    """Adds pips, or takes them off for a negative number. It says so, and never refuses.

    Those that are charged late for a `roll` have been wearing off since that entry.
    """
    if not pips:
        return
    old = tx.one(Detriments, character.id)
    meanwhile = spend_lulls(tx, character.id, pool, roll, pips * HOUR) if roll and pips > 0 else 0
    worn_off, mended = divmod(old.mended(pool) + meanwhile, HOUR)
    total = tx.put(old.at(pool, old.pips(pool) + pips - worn_off, mended)).pips(pool)
    if worn_off:
        why += f", less {worn_off} recovered since the roll"
    change = f"{'takes' if pips > 0 else 'sheds'} {counted(abs(pips), 'pip')}"
    standing = f"now {total}, a penalty of {level_of(total)}" if total else "none is left"
    tx.say(f"{character.name} {change} of {pool} detriment {why}: {standing}.", to)


def _hourly_recovery(tx: Transaction, pool: Pool, *, resting: bool) -> int:
    if pool is Pool.PSYCHIC:
        return PSYCHIC_RECOVERY_AT_REST if resting else PSYCHIC_RECOVERY
    rules = tx.one(MagicRules)
    return rules.recovery_at_rest if resting else rules.recovery


def recover(tx: Transaction, passed: Span) -> None:
    concerned = (*tx.all(Detriments), *tx.all(QueueItem), *tx.all(Lull))
    for character_id in dict.fromkeys(each.character for each in concerned):
        if character_id and (character := tx.find(Character, character_id)):
            for pool in Pool:
                _recover(tx, character, pool, passed)


def _recover(tx: Transaction, character: Character, pool: Pool, passed: Span) -> None:
    old = tx.one(Detriments, character.id)
    rate = _hourly_recovery(tx, pool, resting=character.id in passed.resting)
    mending = old.mended(pool) + passed.seconds * rate
    keep_lull(tx, character.id, pool, max(0, mending - old.pips(pool) * HOUR))
    if not old.pips(pool):
        return
    recovered, mended = divmod(mending, HOUR)
    left = tx.put(old.at(pool, old.pips(pool) - recovered, mended)).pips(pool)
    if recovered:
        state = f"is down to {counted(left, 'pip')}" if left else "is gone"
        tx.say(f"{character.name}'s {pool} detriment {state}.", character.readers)


class PoolStanding(Shape):
    pool: Pool
    label: str
    pips: int
    level: int
    gone_in: int
    gone_at_rest_in: int


class DetrimentStanding(Shape):
    pools: tuple[PoolStanding, ...]


class ReadDetriments(Question, tag="detriments.read"):
    """A character's two detriments, and the seconds that each needs to wear off."""

    character: CharacterId

    def answer(self, tx: Transaction) -> DetrimentStanding:
        detriments = tx.one(Detriments, tx.get(Character, self.character, "character").id)
        return DetrimentStanding(pools=tuple(_standing(tx, detriments, pool) for pool in Pool))


def _standing(tx: Transaction, detriments: Detriments, pool: Pool) -> PoolStanding:
    pips = detriments.pips(pool)
    to_mend = pips * HOUR - detriments.mended(pool)
    return PoolStanding(
        pool=pool,
        label=pool.label,
        pips=pips,
        level=level_of(pips),
        gone_in=-(-to_mend // _hourly_recovery(tx, pool, resting=False)),
        gone_at_rest_in=-(-to_mend // _hourly_recovery(tx, pool, resting=True)),
    )


def store_detriments(tx: Transaction, stored: Stored) -> None:
    written = PowerSheet.of(stored.sheet).detriments
    if stored.is_new and written != SheetDetriments():
        blank = tx.one(Detriments, stored.character.id)
        psychic = blank.at(Pool.PSYCHIC, written.psychic.pips, 0)
        tx.put(psychic.at(Pool.SUPERNATURAL, written.supernatural.pips, 0))


def fill_in_detriments(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    detriments = tx.one(Detriments, character.id)
    written = SheetDetriments(
        psychic=SheetDetriment(pips=detriments.psychic),
        supernatural=SheetDetriment(pips=detriments.supernatural),
    )
    return sheet.changing(PowerSheet, detriments=written)
