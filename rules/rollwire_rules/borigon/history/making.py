"""Making a character from the starting budget."""

from rollwire_rules.borigon.history.asking import is_with_the_gm
from rollwire_rules.borigon.history.points import balance_of
from rollwire_rules.borigon.history.prices import HistoryRules
from rollwire_rules.borigon.history.training import (
    price_to_acquire,
    training_of,
    worth_of,
)
from rollwire_rules.borigon.powers.kinds import method_of
from rollwire_rules.borigon.skill_parts import SkillSheet
from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.library.packages import Term
from rollwire_rules.d10.sheets.building import add_character
from rollwire_rules.d10.sheets.commands import (
    ApproveCharacter,
    ask_for_approval,
    owner_of_a_new_sheet,
)
from rollwire_rules.d10.sheets.sheet import Sheet
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Name, Shape
from rollwire_rules.table.characters import (
    CHARACTER,
    Character,
    CharacterId,
    Nature,
    NatureChoice,
    controlled,
)
from rollwire_rules.table.seats import SeatId
from rollwire_rules.words import folded


class CreateCharacter(Command, tag="character.create"):
    """Starts a blank sheet with the starting HP. A player spends them, then sends `character.submit`.

    The entry has `character`, the new id.
    """

    who = Who.SEATED

    name: Name
    nature: NatureChoice = Nature.PERSON
    owner: SeatId | None = None

    def run(self, tx: Transaction) -> None:
        owner = owner_of_a_new_sheet(tx, self.owner)
        budget = tx.one(HistoryRules).starting_budget
        sheet = Sheet(name=self.name, nature=self.nature).having(SkillSheet(history_points=budget))
        character = add_character(tx, sheet, owner, approved=tx.actor.is_gm)
        tx.show(CHARACTER, character.id, character.readers)
        tx.say(f"{character.name} starts with {budget} HP to spend.", character.readers)


def awaits_approval(tx: Transaction, character: Character) -> bool:
    return is_with_the_gm(tx, character.id, ApproveCharacter(character=character.id))


class SubmitCharacter(Command, tag="character.submit"):
    """Asks the GM to approve a character. If the GM declines, it stays in the making."""

    who = Who.SEATED

    character: CharacterId

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        if character.approved:
            raise Refusal(f"{character.name} is in play already.", field="character")
        if awaits_approval(tx, character):
            raise Refusal(f"{character.name} is with the GM already.", field="character")
        ask_for_approval(tx, character, on_decline=None)


class BuildAccount(Shape):
    """What a sheet in the making is worth, beside what it had to spend."""

    worth: int
    left: int
    # The starting HP, and any that were given for its disadvantages.
    budget: int
    over: int


def account_of(tx: Transaction, character: Character) -> BuildAccount:
    """Priced from the sheet itself, since its owner can change it by hand until it is approved.

    What came in a package counts at the package's price.
    """
    owned = [each for each in tx.all(Ability, character.id) if not each.uses_karma]
    worth = sum(worth_of(tx, each) for each in owned) - _thrown_in(tx, owned)
    receipts = (each for term in tx.all(Term, character.id) for each in term.receipts)
    worth = max(0, worth - sum(each.worth - each.paid for each in receipts))
    left = balance_of(tx, character)
    awards = sum(training_of(tx, each).award for each in owned)
    budget = tx.one(HistoryRules).starting_budget + awards
    return BuildAccount(worth=worth, left=left, budget=budget, over=max(0, worth + left - budget))


def _thrown_in(tx: Transaction, owned: list[Ability]) -> int:
    """The price of the skills that came free with a power."""
    granted = {folded(skill.name) for each in owned if (skill := method_of(each).grants)}
    return sum(price_to_acquire(tx, each) for each in owned if folded(each.name) in granted)
