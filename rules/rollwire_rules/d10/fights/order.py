"""The records of a fight, and whose turn it is."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.health import health_of
from rollwire_rules.engine.records import EVERYONE, Audience, PublicRecord
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, JsonObject
from rollwire_rules.table.characters import Character, CharacterRecord, whose
from rollwire_rules.table.settings import HouseRules


class FightRules(HouseRules, tag="fight_rules"):
    """Actions are counted to help the table remember. Running out of them never stops a plain roll."""

    title = "Fights"

    least_actions: Annotated[
        int, Field(min=0, max=100, label="Actions a round, however low the Speed Factor")
    ] = 1
    rolls_use_actions: Annotated[
        bool,
        Field(
            label="A public roll uses an action",
            hint="Not a defence, nor one that the GM set off or asked for, unless it is opposed.",
        ),
    ] = True
    aim_bonus: Annotated[int, Field(min=0, max=100, label="Bonus for careful aim")] = 1
    simultaneous: Annotated[
        bool,
        Field(
            label="The book's scene",
            hint="Nobody takes turns. Everyone declares, and you resolve it all together.",
        ),
    ] = False


class Fight(PublicRecord, tag="fight"):
    # 0 while there is no fight.
    round: int = 0
    title: str | None = None


class Fighter(CharacterRecord, tag="fighter"):
    is_bookkeeping = True

    # It counts the hidden fighters too. Players get the order from `fight.order`.
    place: Annotated[int, Field(secret=True)] = 0
    # The name under which the players see a secret character in the order.
    shown_as: Annotated[str | None, Field(names="character")] = None
    # The turn is the first fighter's who has not gone, so it follows any change of the order.
    has_gone: bool = False

    def audience(self, table: Table) -> Audience:
        return EVERYONE if self.shown_as else super().audience(table)


class UsedAction(CharacterRecord, tag="used_action"):
    """One record for each action, and not a counter, so that rolls can be undone in any order."""

    is_bookkeeping = True


class Declaration(CharacterRecord, tag="declaration"):
    """A roll that waits for the scene to be resolved. It is kept until the round ends."""

    noun = "declared roll"
    when_gone = "is called off"

    label: Annotated[str, Field(names="ability", bookkeeping=True)]
    actions: int = 0
    resolved: Annotated[bool, Field(bookkeeping=True)] = False
    # It was resolved, but could no longer be rolled.
    lapsed: Annotated[bool, Field(bookkeeping=True)] = False
    private_to: Annotated[str | None, Field(bookkeeping=True)] = None
    command: Annotated[JsonObject, Field(secret=True, bookkeeping=True)]
    actor: Annotated[str, Field(secret=True, bookkeeping=True)]
    approved: Annotated[bool, Field(secret=True, bookkeeping=True)] = False

    def name_at(self, table: Table) -> str:
        return self.label

    def audience(self, table: Table) -> Audience:
        return self.private_to or super().audience(table)


def in_order(tx: Transaction) -> list[Fighter]:
    return sorted(tx.all(Fighter), key=lambda fighter: fighter.place)


def as_fighter(tx: Transaction, character: Character) -> Fighter | None:
    return next(iter(tx.all(Fighter, character.id)), None)


def fighter_of(tx: Transaction, character: Character) -> Fighter:
    if fighter := as_fighter(tx, character):
        return fighter
    raise Refusal(f"{character.name} is not in a fight.", field="character")


def current_fight(tx: Transaction) -> Fight:
    fight = tx.one(Fight)
    if not fight.round:
        raise Refusal("There is no fight going on.")
    return fight


def _still_to_go(tx: Transaction) -> Iterator[Fighter]:
    if tx.one(FightRules).simultaneous:
        return iter(())
    to_go = (fighter for fighter in in_order(tx) if not fighter.has_gone)
    whole = tx.unfiltered_reader
    return (each for each in to_go if not health_of(whole, whose(tx, each)).is_down)


def whose_turn(tx: Transaction) -> Fighter | None:
    """Among those whom the asker sees. Whoever is down is skipped, which players may know."""
    return next(_still_to_go(tx), None)


def miss_a_skipped_turn(tx: Transaction, risen: Fighter) -> None:
    """One who gets up after being skipped does not take the turn from whoever has it.

    For a fighter in plain sight only others in plain sight count, or it would tell of a hidden one.
    """
    is_open = tx.audience_of(risen) == EVERYONE
    with tx.as_it_was():
        earlier = tx.one(Fight)
        to_go = (
            each for each in _still_to_go(tx) if not is_open or tx.audience_of(each) == EVERYONE
        )
        up = next(to_go, None)
    if up and up.place > risen.place and earlier.round == tx.one(Fight).round:
        tx.put(replace(risen, has_gone=True))


def unresolved(tx: Transaction) -> list[Declaration]:
    return [each for each in tx.all(Declaration) if not each.resolved]
