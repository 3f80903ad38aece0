"""Making an item with a roll, and adding pips to one as Smith Magic does."""

from collections.abc import Iterable
from dataclasses import replace

from rollwire_rules.borigon.hung_effects.purchases import Purchase, pips_for, plus_for
from rollwire_rules.borigon.pips import pips_in
from rollwire_rules.borigon.power_parts import Craft, PowerChoices
from rollwire_rules.borigon.powers.kinds import method_of
from rollwire_rules.borigon.skill_parts import Mechanic, specials_of
from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.gear.carrying import Item, check_room_for_items, item_named, items_called
from rollwire_rules.d10.gear.traits import HIGHEST_PLUS
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.workings import Rolled
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character, whose
from rollwire_rules.table.clock import now
from rollwire_rules.words import DAY, counted, listed, span

FORGING_A_KILOGRAM = DAY


def adds_pips(ability: Ability | None) -> bool:
    specials = specials_of(ability) if ability else ()
    return method_of(ability).forges or any(s.mechanic is Mechanic.ADDS_PIPS for s in specials)


def not_owned(tx: Transaction, character: Character, names: Iterable[str]) -> list[str]:
    return [name for name in names if not items_called(tx, character, name)]


def work_on_an_item(tx: Transaction, attempt: Attempt) -> None:
    choices, character = PowerChoices.of(attempt.command), attempt.character
    if not (choices.craft or choices.improve):
        return
    method, name = method_of(attempt.used), attempt.primary.name
    if choices.improve and not adds_pips(attempt.used):
        why = "needs a special to add" if method.workshop else "cannot add"
        raise Refusal(f"{name} {why} pips to an item.", field="improve")
    if missing := not_owned(tx, character, method.workshop):
        why = f"{name} cannot forge without its workshop. {character.name} has no {listed(missing, 'or')}."
        raise Refusal(why, field="improve" if choices.improve else "craft")
    if method.forges or method.workshop or choices.improve:
        attempt.takes_at_least(choices.kilograms * FORGING_A_KILOGRAM)
    at, wanted = now(tx), choices.hp_wanted
    if choices.craft:
        check_room_for_items(tx, character)
        lasting = f", to last {span(choices.craft.lasts)}" if choices.craft.lasts else ""
        attempt.remarks.append(f"Crafting {choices.craft.name} ({choices.craft.grade}){lasting}.")
        attempt.consequences.append(Crafting(craft=choices.craft, at=at, wanted=wanted))
    elif choices.improve:
        item = item_named(tx, character, choices.improve, "improve")
        attempt.remarks.append(f"Adding pips to {item.name}.")
        attempt.consequences.append(Improving(item=item.id, at=at, wanted=wanted))


def _with_pips(item: Item, more: int) -> Item:
    pips = min(pips_in(HIGHEST_PLUS), pips_in(item.plus) + item.banked_pips + more)
    plus = plus_for(pips)
    return replace(item, plus=plus, banked_pips=pips - pips_in(plus))


class Crafting(Purchase, tag="crafting"):
    craft: Craft

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        hp, name, item = self.hp(rolled.verdict), rolled.character.name, self._made(tx, rolled)
        if hp and item is None:
            return f"{name} makes {self.craft.name}, but its time is already up."
        if item is None:
            return f"{name} does not make {self.craft.name}."
        lasting = f" It lasts {span(self.craft.lasts)}." if self.craft.lasts else ""
        buy = "buys" if hp == 1 else "buy"
        return f"{name} makes {item.name}: {hp} HP {buy} +{item.plus} ({item.grade}).{lasting}"

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        tx.say(self.summary(tx, rolled) or "", rolled.audience)
        if item := self._made(tx, rolled):
            # There was room at the roll. A result that was held back waits until there is again.
            check_room_for_items(tx, rolled.character)
            tx.put(item)

    def _made(self, tx: Transaction, rolled: Rolled) -> Item | None:
        craft, hp = self.craft, self.hp(rolled.verdict)
        due = self.at + craft.lasts if craft.lasts else None
        if not hp or (due and due <= now(tx)):
            return None
        blank = Item(character=rolled.character.id, name=craft.name, grade=craft.grade, due=due)
        return _with_pips(blank, pips_for(hp, craft.grade))


class Improving(Purchase, tag="improving"):
    """A pip for each point of the result, whatever the item's grade."""

    item: str

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        item, pips = tx.find(Item, self.item), self.hp(rolled.verdict)
        if item is None:
            return None
        return f"{item.name} gains {counted(pips, 'pip')}, and is +{_with_pips(item, pips).plus}."

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        if item := tx.find(Item, self.item):
            tx.say(self.summary(tx, rolled) or "", whose(tx, item).readers)
            tx.put(_with_pips(item, self.hp(rolled.verdict)))
