"""Fights: rounds on the game clock, an order of going, and actions counted from Speed Factor."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.derived import speed_factor
from rollwire_rules.d10.requests import RollRequest
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.records import EVERYONE, GM, Audience, PublicRecord
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import (
    Character,
    CharacterId,
    CharacterIds,
    CharacterRecord,
    controlled,
    whose,
)
from rollwire_rules.table.clock import TimeRules, pass_time
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import listed


class FightRules(HouseRules, tag="fight_rules"):
    """Actions are counted to help the table remember. Running out of them never stops a roll."""

    title = "Fights"

    least_actions: Annotated[
        int, Field(min=0, max=100, label="Actions a round, however low the Speed Factor")
    ] = 1
    rolls_use_actions: Annotated[
        bool,
        Field(
            label="A public roll uses an action",
            hint="Not one that resists, or that the GM asked for.",
        ),
    ] = True


class Fight(PublicRecord, tag="fight"):
    # 0 while there is no fight.
    round: int = 0


class Fighter(CharacterRecord, tag="fighter"):
    place: int = 0
    # The name under which the players see a secret character in the order.
    shown_as: Annotated[str | None, Field(names="character")] = None
    # The turn is the first fighter's who has not gone, so it follows any change of the order.
    has_gone: bool = False

    def audience(self, table: Table) -> Audience:
        return EVERYONE if self.shown_as else super().audience(table)


class UsedAction(CharacterRecord, tag="used_action"):
    """One record for each action, and not a counter, so that rolls can be undone in any order."""


def _order(tx: Transaction) -> list[Fighter]:
    return sorted(tx.all(Fighter), key=lambda fighter: fighter.place)


def _fighter(tx: Transaction, character: Character) -> Fighter:
    for fighter in tx.all(Fighter, character.id):
        return fighter
    raise Refusal(f"{character.name} is not in a fight.", field="character")


def is_shown(tx: Transaction, character: Character) -> bool:
    """Whether the players know this secret character by name."""
    is_secret = character.readers != EVERYONE
    return is_secret and any(fighter.shown_as for fighter in tx.all(Fighter, character.id))


def _current_fight(tx: Transaction) -> Fight:
    fight = tx.one(Fight)
    if not fight.round:
        raise Refusal("There is no fight going on.")
    return fight


def _actions(tx: Transaction, character: Character) -> int:
    return max(speed_factor(tx, character), tx.one(FightRules).least_actions)


def _actions_left(tx: Transaction, character: Character) -> int:
    return max(0, _actions(tx, character) - len(tx.all(UsedAction, character.id)))


class JoinFight(Command, tag="fight.join"):
    """Brings characters in at the end of the order, fastest first. It starts a fight if need be."""

    characters: Annotated[CharacterIds, Field(min=1)]

    def run(self, tx: Transaction) -> None:
        named = [controlled(tx, each, "characters") for each in dict.fromkeys(self.characters)]
        joining = [character for character in named if not tx.all(Fighter, character.id)]
        if not joining:
            raise Refusal("They are in the fight already.", field="characters")
        fight = tx.one(Fight)
        if not fight.round:
            tx.put(replace(fight, round=1))
            tx.say("A fight begins.", EVERYONE)
        last = max((fighter.place for fighter in tx.all(Fighter)), default=0)
        joining.sort(key=lambda character: -speed_factor(tx, character))
        names: dict[Audience, list[str]] = {}
        for place, character in enumerate(joining, start=last + 1):
            tx.put(Fighter(character=character.id, place=place))
            names.setdefault(character.readers, []).append(character.name)
        for audience, told in names.items():
            tx.say(f"Into the fight: {listed(told)}.", audience)


class LeaveFight(Command, tag="fight.leave"):
    """Takes a character out of the order."""

    character: CharacterId

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        fighter = _fighter(tx, character)
        for record in (fighter, *tx.all(UsedAction, character.id)):
            tx.remove(record)
        name = fighter.shown_as or character.name
        tx.say(f"{name} is out of the fight.", tx.audience_of(fighter))


class MoveFighter(Command, tag="fight.move"):
    """Moves a character to a position in the order, the first being 1."""

    character: CharacterId
    to: Annotated[int, Field(min=1, max=1000)]

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        moved = _fighter(tx, character)
        order = [fighter for fighter in _order(tx) if fighter != moved]
        order.insert(self.to - 1, moved)
        for place, fighter in enumerate(order, start=1):
            tx.put(replace(fighter, place=place))
        tx.say(f"{character.name} is number {order.index(moved) + 1} in the order.", GM)


class ShowFighter(Command, tag="fight.show"):
    """Shows the players a secret character's name and place in the order, or hides them again."""

    character: CharacterId
    shown: bool = True

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        fighter = _fighter(tx, character)
        tx.put(replace(fighter, shown_as=character.name if self.shown else None))
        shown = "shown to" if self.shown else "hidden from"
        tx.say(f"{character.name}'s place in the fight is {shown} the players.", GM)


class UseAction(Command, tag="fight.act"):
    """Uses one of a character's actions this round, or with `back`, returns one."""

    who = Who.SEATED

    character: CharacterId
    back: bool = False

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        _fighter(tx, character)
        used = tx.all(UsedAction, character.id)
        if self.back and used:
            tx.remove(used[-1])
            tx.say(f"{character.name} takes an action back.", character.readers)
        elif self.back:
            raise Refusal(f"{character.name} has used no action this round.", Code.CONFLICT)
        elif _actions_left(tx, character):
            tx.put(UsedAction(character=character.id))
            tx.say(f"{character.name} uses an action.", character.readers)
        else:
            raise Refusal(f"{character.name} has no action left this round.", Code.CONFLICT)


class EndTurn(Command, tag="fight.done"):
    """Ends a character's turn this round, or with `back`, gives it to them again."""

    who = Who.SEATED

    character: CharacterId
    back: bool = False

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        fighter = _fighter(tx, character)
        if fighter.has_gone != self.back:
            state = "still to go" if self.back else "done for"
            raise Refusal(f"{character.name} is {state} this round.", Code.CONFLICT)
        tx.put(replace(fighter, has_gone=not self.back))
        news = "has another turn" if self.back else "is done for the round"
        tx.say(f"{fighter.shown_as or character.name} {news}.", tx.audience_of(fighter))


def count_action(tx: Transaction, attempt: Attempt) -> None:
    character, command = attempt.character, attempt.command
    if not tx.all(Fighter, character.id) or not tx.one(FightRules).rolls_use_actions:
        return
    request = tx.find(RollRequest, command.request)
    is_a_reaction = request is not None and (request.defends or not request.against)
    # Everyone sees the count, which would tell them of a private roll.
    if is_a_reaction or command.visibility is not Visibility.PUBLIC:
        return
    if _actions_left(tx, character):
        attempt.costs.append(lambda: tx.put(UsedAction(character=character.id)))
    elif attempt.audience == EVERYONE:
        attempt.remarks.append("No action left this round.")


class NextRound(Command, tag="fight.next"):
    """Lets one round of game time pass, and gives everyone their turn and actions again."""

    def run(self, tx: Transaction) -> None:
        fight = _current_fight(tx)
        tx.put(replace(fight, round=fight.round + 1))
        tx.say(f"Round {fight.round + 1}.", EVERYONE)
        for used in tx.all(UsedAction):
            tx.remove(used)
        for fighter in tx.all(Fighter):
            if fighter.has_gone:
                tx.put(replace(fighter, has_gone=False))
        pass_time(tx, tx.one(TimeRules).round)


class EndFight(Command, tag="fight.end"):
    """Ends the fight and clears the order."""

    def run(self, tx: Transaction) -> None:
        for record in (_current_fight(tx), *tx.all(Fighter), *tx.all(UsedAction)):
            tx.remove(record)
        tx.say("The fight is over.", EVERYONE)


class Place(Shape):
    character: str
    name: str
    has_gone: bool
    # Absent for a secret character, except to the GM.
    actions: int | None = None
    left: int | None = None


class TurnOrder(Shape):
    places: tuple[Place, ...]
    # Whose turn it is, among those whom the asker sees. Absent once they have all gone.
    up: str | None = None


class AskTurnOrder(Question, tag="fight.order"):
    """Who is in the fight, in order, whose turn it is, and the actions that each has left."""

    def answer(self, tx: Transaction) -> TurnOrder:
        places = []
        for fighter in _order(tx):
            character = whose(tx, fighter)
            place = Place(
                character=character.id, name=fighter.shown_as or "", has_gone=fighter.has_gone
            )
            if tx.sees(character):
                actions, left = _actions(tx, character), _actions_left(tx, character)
                place = replace(place, name=character.name, actions=actions, left=left)
            places.append(place)
        up = next((place.character for place in places if not place.has_gone), None)
        return TurnOrder(places=tuple(places), up=up)
