"""Stashes, where loot and money wait: the party's own, and those that the GM hides and shows."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.gear.carrying import Goods, Item, tie_to_pass_on, traits_of
from rollwire_rules.d10.gear.currency import Money, MoneyRules, added
from rollwire_rules.d10.gear.handing_over import stacked
from rollwire_rules.d10.gear.purses import Counters, in_coin
from rollwire_rules.d10.gear.traits import MOST_ITEMS, NewItem
from rollwire_rules.engine.records import EVERYONE, GM, Audience, Record
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name
from rollwire_rules.words import listed

MOST_STASHES = 200

StashId = Annotated[str | None, Field(max=100, refers="stash", hint="The party's, unless given")]
LootId = Annotated[str, Field(max=100, refers="loot")]


class Stash(Record, tag="stash"):
    """The party's is the table's `one`, which is always there and never hidden."""

    name: str = "Party stash"
    hidden: bool = False
    money: Money = 0

    @property
    def is_the_partys(self) -> bool:
        return self.id == Stash.tag

    @property
    def titled(self) -> str:
        return "the party stash" if self.is_the_partys else f"“{self.name}”"

    @property
    def readers(self) -> Audience:
        return GM if self.hidden else EVERYONE

    def audience(self, table: Table) -> Audience:
        return self.readers

    def sight(self) -> object:
        return self.hidden


class Loot(Goods, tag="loot"):
    """An item in a stash."""

    stash: str = Stash.tag
    # A name, to be looked for on the taker's sheet. It may have come from a secret one.
    used_with: Annotated[Name | None, Field(hint="An ability's name, such as Bow", secret=True)] = (
        None
    )

    def audience(self, table: Table) -> Audience:
        if self.stash == Stash.tag:
            return EVERYONE
        stash = table.find(Stash, self.stash)
        return stash.readers if stash else GM

    def needs(self) -> tuple[str | None, ...]:
        return () if self.stash == Stash.tag else (self.stash,)

    def fall_due(self, tx: Transaction) -> None:
        tx.say(f"{self.name} crumbles to dust in its stash.", tx.audience_of(self))
        tx.remove(self)


def stash_at(tx: Transaction, stash_id: str | None = None) -> Stash:
    """With no id, the party's."""
    if stash_id is None or stash_id == Stash.tag:
        return tx.one(Stash)
    return tx.get(Stash, stash_id, "stash")


def new_stash(tx: Transaction, name: str, *, hidden: bool = True) -> Stash:
    if len(tx.all(Stash)) >= MOST_STASHES:
        raise Refusal(f"A table has at most {MOST_STASHES} stashes.", Code.TOO_LARGE)
    return tx.put(Stash(name=name, hidden=hidden))


def loot_in(tx: Transaction, stash: Stash) -> list[Loot]:
    return [loot for loot in tx.all(Loot) if loot.stash == stash.id]


def stock(tx: Transaction, stash: Stash, items: Iterable[NewItem] = (), money: float = 0) -> str:
    """Puts new items and money in a stash, and returns them in words. It announces nothing."""
    loot = [Loot(stash=stash.id, **traits_of(item)) for item in items]
    return deposit(tx, stash, loot, money)


def as_loot(tx: Transaction, stash: Stash, item: Item) -> Loot:
    traits = traits_of(replace(item, used_with=tie_to_pass_on(tx, item)))
    return Loot(stash=stash.id, due=item.due, banked_pips=item.banked_pips, **traits)


def deposit(tx: Transaction, stash: Stash, loot: list[Loot], money: float = 0) -> str:
    for each in loot:
        held = loot_in(tx, stash)
        pile = stacked(held, each)
        if pile is None and len(held) >= MOST_ITEMS:
            raise Refusal(f"A stash holds at most {MOST_ITEMS} items.", Code.TOO_LARGE)
        tx.put(pile or each)
    add_to_stash(tx, stash, money)
    return in_words(tx, loot, money)


def add_to_stash(tx: Transaction, stash: Stash, amount: float) -> None:
    """A negative amount is taken out, or refused."""
    stash = stash_at(tx, stash.id)
    money = added(stash.money, amount)
    if money < 0:
        message = f"There is only {in_coin(tx, stash.money)} in {stash.titled}."
        raise Refusal(message, field="amount")
    if money != stash.money:
        tx.put(replace(stash, money=money))


def in_words(tx: Transaction, loot: Iterable[Loot], money: float) -> str:
    """Blank when there is nothing."""
    coins = [in_coin(tx, money)] if round(money, 2) else []
    copies = Counter(each.counted for each in loot)
    things = (
        f"{count} \N{MULTIPLICATION SIGN} {thing}" if count > 1 else thing
        for thing, count in copies.items()
    )
    return listed([*things, *coins])


def suggest_currency(tx: Transaction, currency: str, singular: str) -> None:
    """It is taken up only by a table that has named no currency, and has no money to rename."""
    is_in_use = any(each.money for each in tx.all(Counters)) or any(
        each.money for each in tx.all(Stash)
    )
    if not (tx.all(MoneyRules) or is_in_use):
        tx.put(replace(tx.one(MoneyRules), currency=currency, singular=singular))
        tx.say(f"Money is now counted in {currency}.", EVERYONE)
