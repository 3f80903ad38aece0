"""Running a fight: who is in it, and going from turn to turn and round to round."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.derived import speed_factor
from rollwire_rules.d10.fights.declared import declared_in_words
from rollwire_rules.d10.fights.order import (
    Declaration,
    Fight,
    Fighter,
    UsedAction,
    current_fight,
    fighter_of,
    in_order,
    unresolved,
    whose_turn,
)
from rollwire_rules.d10.fights.showing import is_shown, set_shown, take_out_of_the_order
from rollwire_rules.d10.fights.slow_actions import (
    finish_what_a_round_would,
    spend_the_turns_of_the_busy,
)
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name, Shape
from rollwire_rules.table.characters import (
    CharacterId,
    CharacterIds,
    controlled,
    several_controlled,
    whose,
)
from rollwire_rules.table.clock import TimeRules, pass_time
from rollwire_rules.words import listed


class JoinFight(Command, tag="fight.join"):
    """Brings characters in at the end of the order, fastest first. It starts a fight if need be."""

    characters: Annotated[CharacterIds, Field(min=1)]
    title: Annotated[Name | None, Field(label="What to call it", hint="Everyone sees this")] = None

    def run(self, tx: Transaction) -> None:
        named = several_controlled(tx, self.characters)
        joining = [character for character in named if not tx.all(Fighter, character.id)]
        if not joining:
            raise Refusal("They are in the fight already.", Code.CONFLICT, field="characters")
        fight = tx.one(Fight)
        tx.put(replace(fight, round=fight.round or 1, title=self.title or fight.title))
        if not fight.round:
            tx.say("A fight begins.", EVERYONE)
        last = max((fighter.place for fighter in tx.all(Fighter)), default=0)
        joining.sort(key=lambda character: -speed_factor(tx, character))
        names: dict[Audience, list[str]] = {}
        for place, character in enumerate(joining, start=last + 1):
            shown = is_shown(tx, character)
            tx.put(Fighter(character=character.id, place=place))
            set_shown(tx, character, shown=shown)
            names.setdefault(EVERYONE if shown else character.readers, []).append(character.name)
        for audience, told in names.items():
            tx.say(f"Into the fight: {listed(told)}.", audience)


class LeaveFight(Command, tag="fight.leave"):
    """Takes a character out of the order."""

    character: CharacterId

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        fighter = fighter_of(tx, character)
        _call_off(tx, tx.all(Declaration, character.id))
        take_out_of_the_order(tx, [fighter])
        for used in tx.all(UsedAction, character.id):
            tx.remove(used)
        name = fighter.shown_as or character.name
        tx.say(f"{name} is out of the fight.", tx.audience_of(fighter))


class MoveFighter(Command, tag="fight.move"):
    """Moves a character to a position in the order, the first being 1."""

    character: CharacterId
    to: Annotated[int, Field(min=1, max=1000)]

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        moved = fighter_of(tx, character)
        before = in_order(tx)
        order = [fighter for fighter in before if fighter != moved]
        order.insert(self.to - 1, moved)
        for place, fighter in enumerate(order, start=1):
            tx.put(replace(fighter, place=place))
        was_seen, seen = (
            [each for each in whole if tx.audience_of(each) == EVERYONE]
            for whole in (before, order)
        )
        if seen == was_seen:
            tx.say(f"{character.name} is number {order.index(moved) + 1} in the order.", GM)
        else:
            ahead = seen[: seen.index(moved)]
            when = f"after {whose(tx, ahead[-1]).name}" if ahead else "first"
            tx.say(f"{character.name} now goes {when}.", EVERYONE)


class InARound(Shape):
    """A command that was held up on its way must not act on a round that its sender has not seen."""

    round: Annotated[int | None, Field(min=1, max=1_000_000)] = None

    def check_the_round(self, tx: Transaction) -> None:
        now = current_fight(tx).round
        if self.round not in (None, now):
            message = f"That was for round {self.round}, and it is round {now} now."
            raise Refusal(message, Code.CONFLICT, field="round")


class EndTurn(Command, InARound, tag="fight.done"):
    """Ends a character's turn this round, or with `back`, gives it to them again.

    `round` is the one that the sender saw: in any other, the answer is a conflict.
    """

    who = Who.SEATED

    character: CharacterId
    back: bool = False

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        fighter = fighter_of(tx, character)
        self.check_the_round(tx)
        if fighter.has_gone != self.back:
            state = "still to go" if self.back else "done for"
            raise Refusal(f"{character.name} is {state} this round.", Code.CONFLICT)
        tx.put(replace(fighter, has_gone=not self.back))
        news = "has another turn" if self.back else "is done for the round"
        tx.say(f"{fighter.shown_as or character.name} {news}.", tx.audience_of(fighter))


class NextRound(Command, InARound, tag="fight.next"):
    """Lets one round of game time pass, and gives everyone their turn and actions again.

    `round` is the one that the sender saw: in any other, the answer is a conflict.
    """

    def run(self, tx: Transaction) -> None:
        self.check_the_round(tx)
        fight = current_fight(tx)
        if unresolved(tx):
            raise Refusal("Resolve what has been declared first.", Code.CONFLICT)
        tx.put(replace(fight, round=fight.round + 1))
        tx.say(f"Round {fight.round + 1}.", EVERYONE)
        for record in (*tx.all(UsedAction), *tx.all(Declaration)):
            tx.remove(record)
        for fighter in tx.all(Fighter):
            if fighter.has_gone:
                tx.put(replace(fighter, has_gone=False))
        pass_time(tx, tx.one(TimeRules).round)
        spend_the_turns_of_the_busy(tx)


class NextTurn(Command, InARound, tag="fight.turn"):
    """Ends the turn of whoever is up, skipping those who are down. After the last, the next round begins.

    `character` and `round` are the turn that the sender saw: if it is over, the answer is a conflict.
    """

    character: CharacterId | None = None

    def run(self, tx: Transaction) -> None:
        self.check_the_round(tx)
        up = whose_turn(tx)
        if self.character and not (up and up.character == self.character):
            raise Refusal("That turn is over already.", Code.CONFLICT, field="character")
        if up:
            EndTurn(character=up.character).run(tx)
        if not whose_turn(tx):
            NextRound().run(tx)


class EndFight(Command, tag="fight.end"):
    """Ends the fight and clears the order."""

    def run(self, tx: Transaction) -> None:
        _call_off(tx, tx.all(Declaration))
        for record in (current_fight(tx), *tx.all(UsedAction)):
            tx.remove(record)
        tx.say("The fight is over.", EVERYONE)
        take_out_of_the_order(tx, tx.all(Fighter))
        finish_what_a_round_would(tx)


def _call_off(tx: Transaction, declarations: Iterable[Declaration]) -> None:
    for declared in declarations:
        tx.remove(declared)
        if not declared.resolved:
            audience = tx.audience_of(declared)
            words = declared_in_words(tx, declared, audience)
            tx.say(f"{whose(tx, declared).name} does not get to roll: {words}.", audience)
