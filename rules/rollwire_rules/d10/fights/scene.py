"""The book's scene: everyone declares, and what they declared then happens together."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.fights.actions import actions_for
from rollwire_rules.d10.fights.declared import declared_in_words
from rollwire_rules.d10.fights.order import Declaration, FightRules, as_fighter, unresolved
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.engine.authority import Authority
from rollwire_rules.engine.commands import Command, Who, run_stored
from rollwire_rules.engine.records import GM, Seat
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, load, plain
from rollwire_rules.table.characters import controlled, whose
from rollwire_rules.table.references import resolved

MOST_DECLARED = 20

DeclarationId = Annotated[str, Field(max=100, refers="declaration")]


def is_for_the_scene(tx: Transaction, attempt: Attempt) -> bool:
    is_a_scene = tx.one(FightRules).simultaneous and as_fighter(tx, attempt.character)
    is_chosen = not (attempt.command.request or attempt.is_involuntary)
    return bool(is_a_scene) and is_chosen and not tx.authority.waited


def declared_for_the_scene(tx: Transaction, command: Command, attempt: Attempt) -> bool:
    """True if the roll has only been declared. It runs again, as having waited, when resolved."""
    character = attempt.character
    if not is_for_the_scene(tx, attempt):
        return False
    if len(tx.all(Declaration, character.id)) >= MOST_DECLARED:
        message = f"{character.name} has declared {MOST_DECLARED} things this round already."
        raise Refusal(message, Code.TOO_LARGE)
    declaration = Declaration(
        character=character.id,
        label=attempt.primary.name,
        actions=actions_for(tx, attempt),
        private_to=None if attempt.audience == character.readers else attempt.audience,
        command=plain(resolved(tx, character, command)),
        actor=tx.actor.id,
        approved=tx.authority.approved,
    )
    tx.put(declaration)
    words = declared_in_words(tx, declaration, attempt.audience)
    tx.say(f"{character.name} declares: {words}.", attempt.audience)
    if (in_full := declared_in_words(tx, declaration, GM)) != words:
        tx.say(f"With what the players do not see, it is {in_full}.", GM)
    return True


class Resolve(Command, tag="fight.resolve"):
    """Rolls a declaration, the oldest unless one is named. Send it for each to resolve the scene.

    Whoever goes down meanwhile still acts and defends. One that can no longer be rolled lapses.
    """

    declaration: DeclarationId | None = None

    def run(self, tx: Transaction) -> None:
        waiting = (each for each in unresolved(tx) if self.declaration in (None, each.id))
        declared = next(waiting, None)
        if declared is None:
            raise Refusal("Nothing is left to resolve.", Code.CONFLICT, field="declaration")
        tx.put(replace(declared, resolved=True))
        actor = tx.find(Seat, declared.actor) or tx.actor
        authority = Authority(actor=actor, approved=declared.approved, waited=True)
        before = tx.bookmark()
        try:
            run_stored(tx, load(Command, declared.command), authority)
        except Refusal as refusal:
            tx.roll_back(before)
            tx.put(replace(declared, resolved=True, lapsed=True))
            audience = tx.audience_of(declared)
            words = declared_in_words(tx, declared, audience)
            tx.say(f"{whose(tx, declared).name}'s {words} lapses. {refusal.message}", audience)


class Withdraw(Command, tag="fight.withdraw"):
    """Takes back a declaration that has not been resolved."""

    who = Who.SEATED

    declaration: DeclarationId

    def run(self, tx: Transaction) -> None:
        declared = tx.get(Declaration, self.declaration, "declaration")
        character = controlled(tx, declared.character)
        if declared.resolved:
            raise Refusal("That has been resolved already.", Code.CONFLICT, field="declaration")
        tx.remove(declared)
        audience = tx.audience_of(declared)
        words = declared_in_words(tx, declared, audience)
        tx.say(f"{character.name} takes back: {words}.", audience)
