"""Karma: what is left, where it came from, and spending it on rolls."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.abilities import Kind
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.lines import total_of
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.groups import groups_of
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.ladders import Units
from rollwire_rules.in_media_res.parts import MOST_FLAWS, Flaw, OptionChoices, OptionSheet
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Count, Field, Name, Sentence, Shape
from rollwire_rules.table.characters import (
    Character,
    CharacterId,
    CharacterIds,
    CharacterRecord,
    controlled,
    several,
)
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import folded

MOST_KARMA = 1_000_000


class KarmaAccount(CharacterRecord, tag="purse"):
    karma: Annotated[Count, Field(correctable=True)] = 0
    flaws: tuple[Flaw, ...] = ()
    awarded: Annotated[int, Field(label="Karma awarded")] = 0
    # On rolls and as fuel.
    spent: Annotated[int, Field(label="Karma spent in play")] = 0

    noun = ""

    @property
    def funds(self) -> int:
        return self.karma


class KarmaLedger(Shape):
    """The lines add up to `net`, which is what is left to spend."""

    lines: tuple[Line, ...]
    net: int


def ledger_of(tx: Transaction, character: Character) -> KarmaLedger:
    """The base is not stored. It is what makes the lines add up to the karma that is left."""
    account, groups = tx.one(KarmaAccount, character.id), groups_of(tx, character.id)
    gifts = sum(groups.karma(each.id) for each in groups.abilities if each.kind is Kind.GIFT)
    skills = sum(groups.karma(each.id) for each in groups.abilities if each.kind is not Kind.GIFT)
    since = {
        "Flaws": sum(flaw.karma for flaw in account.flaws),
        "Awards": account.awarded,
        "Skills": -skills,
        "Gifts": -gifts,
        "Spent in play": -account.spent,
    }
    lines = [Line(label=label, value=value) for label, value in since.items() if value]
    base = Line(label="Base", value=account.karma - total_of(lines))
    return KarmaLedger(lines=(base, *lines), net=account.karma)


def afford(
    tx: Transaction, character: Character, cost: int, what: str, field: str | None
) -> KarmaAccount:
    """The account as it would be after paying. A negative cost is a gain."""
    account = tx.one(KarmaAccount, character.id)
    if cost > account.karma:
        message = f"{what} takes {cost} karma, and {character.name} has {account.karma}."
        raise Refusal(message, field=field)
    if account.karma - cost > MOST_KARMA:
        raise Refusal(f"A character has at most {MOST_KARMA} karma.", Code.TOO_LARGE, field=field)
    return replace(account, karma=account.karma - cost)


def payable(tx: Transaction, character: Character, price: int) -> int:
    """An NPC has no budget. What it cannot pay for an ability becomes part of its base karma."""
    return price if character.owner else min(price, tx.one(KarmaAccount, character.id).karma)


def afford_to_buy(
    tx: Transaction, character: Character, price: int, what: str, field: str | None
) -> KarmaAccount:
    return afford(tx, character, payable(tx, character, price), what, field)


def spend_in_play(
    tx: Transaction, character: Character, karma: int, what: str, to: Audience
) -> None:
    account = afford(tx, character, karma, what, "karma")
    account = tx.put(replace(account, spent=min(MOST_KARMA, account.spent + karma)))
    tx.say(f"{what} takes {karma} karma ({account.karma} left).", to)


def buy_a_bonus(tx: Transaction, attempt: Attempt) -> None:
    if karma := OptionChoices.of(attempt.command).karma:
        afford(tx, attempt.character, karma, "That bonus", "karma")
        attempt.add(f"{karma} karma", karma * tx.one(OptionRules).karma_bonus)
        who, to, price = attempt.character, attempt.audience, f"{karma} karma for the bonus"
        # A defence's costs can be told on the attacker's card.
        what = f"{who.name}'s bonus"
        attempt.charge(price, lambda: spend_in_play(tx, who, karma, what, to))


class AwardKarma(Command, tag="karma.award"):
    """Gives karma to each character, or takes some back. `base` makes it part of their base karma."""

    characters: Annotated[CharacterIds, Field(min=1)]
    karma: Annotated[int, Field(min=-MOST_KARMA, max=MOST_KARMA)]
    reason: Sentence = ""
    base: Annotated[bool, Field(label="This is starting karma, not an award")] = False

    def run(self, tx: Transaction) -> None:
        if not self.karma:
            raise Refusal("Say how much karma.", Code.INVALID, field="karma")
        for character in several(tx, self.characters):
            account = afford(tx, character, -self.karma, "That", "karma")
            awarded = account.awarded + (0 if self.base else self.karma)
            tx.put(replace(account, awarded=min(MOST_KARMA, max(0, awarded))))
            verb = "gets" if self.karma > 0 else "loses"
            news = f"{character.name} {verb} {abs(self.karma)} karma. {self.reason}"
            tx.say(news.strip(), character.readers)


class TakeFlaw(Command, tag="karma.flaw"):
    """Takes a flaw for the karma that it is worth. A player's waits for the GM."""

    who = Who.SEATED
    tells_its_changes = True

    character: CharacterId
    name: Name
    karma: Units

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        account = afford(tx, character, -self.karma, self.name, "karma")
        if any(folded(flaw.name) == folded(self.name) for flaw in account.flaws):
            raise Refusal(f"{character.name} has that flaw already.", field="name")
        if len(account.flaws) >= MOST_FLAWS:
            raise Refusal(f"A character has at most {MOST_FLAWS} flaws.", Code.TOO_LARGE)
        news = f"{character.name} takes the flaw {self.name} for {self.karma} karma"
        if character.approved and ask_gm(tx, self, news, character):
            return
        tx.put(replace(account, flaws=(*account.flaws, Flaw(name=self.name, karma=self.karma))))
        tx.say(f"{news}.", character.readers)


class BuyOffFlaw(Command, tag="karma.buy_off"):
    """Pays back the karma that a flaw gave, and is rid of it. A player's waits for the GM."""

    who = Who.SEATED
    tells_its_changes = True

    character: CharacterId
    name: Name

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        flaws = list(tx.one(KarmaAccount, character.id).flaws)
        flaw = next((each for each in flaws if folded(each.name) == folded(self.name)), None)
        if flaw is None:
            raise Refusal(f"{character.name} has no such flaw.", Code.NOT_FOUND, field="name")
        account = afford(tx, character, flaw.karma, f"Buying off {flaw.name}", "name")
        news = f"{character.name} buys off {flaw.name} for {flaw.karma} karma"
        if character.approved and ask_gm(tx, self, news, character):
            return
        flaws.remove(flaw)
        tx.put(replace(account, flaws=tuple(flaws)))
        tx.say(f"{news} ({account.karma} left).", character.readers)


def store_karma(tx: Transaction, stored: Stored) -> None:
    sheet, old = OptionSheet.of(stored.sheet), tx.one(KarmaAccount, stored.character.id)
    new = replace(old, flaws=sheet.flaws)
    if stored.is_new:
        new = replace(new, karma=sheet.karma, awarded=sheet.karma_awarded, spent=sheet.karma_spent)
    else:
        _mention_flaws(tx, stored.character, old.flaws, new.flaws)
    if new != old:
        tx.put(new)


def _mention_flaws(
    tx: Transaction, character: Character, old: tuple[Flaw, ...], new: tuple[Flaw, ...]
) -> None:
    """A flaw that is written in or struck off moves no karma, unlike one taken or bought off."""
    worth = sum(flaw.karma for flaw in new) - sum(flaw.karma for flaw in old)
    if worth:
        moved, usual = ("given", "give") if worth > 0 else ("paid", "cost")
        news = f"No karma is {moved} for the change of flaws, which would {usual} {abs(worth)}."
        tx.say(news, character.readers)


def fill_in_karma(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    account = tx.one(KarmaAccount, character.id)
    sheet = sheet.changing(OptionSheet, karma=account.karma, flaws=account.flaws)
    return sheet.changing(OptionSheet, karma_awarded=account.awarded, karma_spent=account.spent)
