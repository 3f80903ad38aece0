"""Fights: rounds on the game clock, an order of going, and actions counted from Speed Factor."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.skills.derived import speed_factor
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.records import EVERYONE, GM, Audience, PublicRecord
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, Shape
from rollwire_rules.table.characters import (
    Belonging,
    Character,
    CharacterId,
    CharacterIds,
    controlled,
    whose,
)
from rollwire_rules.table.clock import TimeRules, pass_time
from rollwire_rules.table.requests import RollRequest
from rollwire_rules.table.rolling.attempt import Attempt, preparing
from rollwire_rules.table.rolling.workings import Visibility
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.words import listed


class FightRules(HouseRules, tag="fight_rules"):
    """Actions are counted to help the table remember. Running out of them never stops a roll."""

    title = "Fights"

    least_actions: Annotated[
        int, About(low=0, high=100, label="Actions a round, however low the Speed Factor")
    ] = 1
    rolls_use_actions: Annotated[
        bool,
        About(
            label="A public roll uses an action",
            hint="Not one that resists, or that the GM asked for.",
        ),
    ] = True


class Fight(PublicRecord, tag="fight"):
    # 0 while there is no fight.
    round: int = 0


class Fighter(Belonging, tag="fighter"):
    place: int = 0
    # The name under which the players see a secret character in the order.
    shown_as: str | None = None
    # The turn is the first fighter's who has not gone, so it follows any change of the order.
    has_gone: bool = False

    def audience(self, table: Table) -> Audience:
        return EVERYONE if self.shown_as else super().audience(table)


class UsedAction(Belonging, tag="used_action"):
    """A record each, so that one roll can be undone without the next."""


def _order(turn: Turn) -> list[Fighter]:
    return sorted(turn.all(Fighter), key=lambda fighter: fighter.place)


def _fighter(turn: Turn, character: Character) -> Fighter:
    for fighter in turn.all(Fighter, character.id):
        return fighter
    raise Refusal(f"{character.name} is not in a fight.", field="character")


def _current_fight(turn: Turn) -> Fight:
    fight = turn.one(Fight)
    if not fight.round:
        raise Refusal("There is no fight going on.")
    return fight


def _actions(turn: Turn, character: Character) -> int:
    return max(speed_factor(turn, character), turn.one(FightRules).least_actions)


def _actions_left(turn: Turn, character: Character) -> int:
    return max(0, _actions(turn, character) - len(turn.all(UsedAction, character.id)))


class JoinFight(Command, tag="fight.join"):
    """Brings characters in at the end of the order, fastest first. It starts a fight if need be."""

    characters: Annotated[CharacterIds, About(low=1)]

    def run(self, turn: Turn) -> None:
        named = [controlled(turn, each, "characters") for each in dict.fromkeys(self.characters)]
        joining = [character for character in named if not turn.all(Fighter, character.id)]
        if not joining:
            raise Refusal("They are in the fight already.", field="characters")
        fight = turn.one(Fight)
        if not fight.round:
            turn.put(replace(fight, round=1))
            turn.say("A fight begins.", EVERYONE)
        last = max((fighter.place for fighter in turn.all(Fighter)), default=0)
        joining.sort(key=lambda character: -speed_factor(turn, character))
        names: dict[Audience, list[str]] = {}
        for place, character in enumerate(joining, start=last + 1):
            turn.put(Fighter(character=character.id, place=place))
            names.setdefault(character.readers, []).append(character.name)
        for audience, told in names.items():
            turn.say(f"Into the fight: {listed(told)}.", audience)


class LeaveFight(Command, tag="fight.leave"):
    """Takes a character out of the order."""

    character: CharacterId

    def run(self, turn: Turn) -> None:
        character = controlled(turn, self.character)
        fighter = _fighter(turn, character)
        for record in (fighter, *turn.all(UsedAction, character.id)):
            turn.remove(record)
        name = fighter.shown_as or character.name
        turn.say(f"{name} is out of the fight.", fighter.audience(turn.table))


class MoveFighter(Command, tag="fight.move"):
    """Moves a character to a position in the order, the first being 1."""

    character: CharacterId
    to: Annotated[int, About(low=1, high=1000)]

    def run(self, turn: Turn) -> None:
        character = controlled(turn, self.character)
        moved = _fighter(turn, character)
        order = [fighter for fighter in _order(turn) if fighter != moved]
        order.insert(self.to - 1, moved)
        for place, fighter in enumerate(order, start=1):
            turn.put(replace(fighter, place=place))
        turn.say(f"{character.name} is number {order.index(moved) + 1} in the order.", GM)


class ShowFighter(Command, tag="fight.show"):
    """Shows the players a secret character's name and place in the order, or hides them again."""

    character: CharacterId
    shown: bool = True

    def run(self, turn: Turn) -> None:
        character = controlled(turn, self.character)
        fighter = _fighter(turn, character)
        turn.put(replace(fighter, shown_as=character.name if self.shown else None))
        shown = "shown to" if self.shown else "hidden from"
        turn.say(f"{character.name}'s place in the fight is {shown} the players.", GM)


class UseAction(Command, tag="fight.act"):
    """Uses one of a character's actions this round, or with `back`, returns one."""

    who = Who.SEATED

    character: CharacterId
    back: bool = False

    def run(self, turn: Turn) -> None:
        character = controlled(turn, self.character)
        _fighter(turn, character)
        used = turn.all(UsedAction, character.id)
        if self.back and used:
            turn.remove(used[-1])
            turn.say(f"{character.name} takes an action back.", character.readers)
        elif self.back:
            raise Refusal(f"{character.name} has used no action this round.", Code.CONFLICT)
        elif _actions_left(turn, character):
            turn.put(UsedAction(character=character.id))
            turn.say(f"{character.name} uses an action.", character.readers)
        else:
            raise Refusal(f"{character.name} has no action left this round.", Code.CONFLICT)


class EndTurn(Command, tag="fight.done"):
    """Ends a character's turn this round, or with `back`, gives it to them again."""

    who = Who.SEATED

    character: CharacterId
    back: bool = False

    def run(self, turn: Turn) -> None:
        character = controlled(turn, self.character)
        fighter = _fighter(turn, character)
        if fighter.has_gone != self.back:
            state = "still to go" if self.back else "done for"
            raise Refusal(f"{character.name} is {state} this round.", Code.CONFLICT)
        turn.put(replace(fighter, has_gone=not self.back))
        news = "has another turn" if self.back else "is done for the round"
        turn.say(f"{fighter.shown_as or character.name} {news}.", fighter.audience(turn.table))


@preparing(96)
def count_action(turn: Turn, attempt: Attempt) -> None:
    character, command = attempt.character, attempt.command
    if not turn.all(Fighter, character.id) or not turn.one(FightRules).rolls_use_actions:
        return
    request = turn.find(RollRequest, command.request)
    is_a_reaction = request is not None and (request.defends or not request.against)
    # Everyone sees the count, which would tell them of a private roll.
    if is_a_reaction or command.visibility is not Visibility.PUBLIC:
        return
    if _actions_left(turn, character):
        attempt.costs.append(lambda: turn.put(UsedAction(character=character.id)))
    elif attempt.audience == EVERYONE:
        attempt.remarks.append("No action left this round.")


class NextRound(Command, tag="fight.next"):
    """Lets one round of game time pass, and gives everyone their turn and actions again."""

    def run(self, turn: Turn) -> None:
        fight = _current_fight(turn)
        turn.put(replace(fight, round=fight.round + 1))
        turn.say(f"Round {fight.round + 1}.", EVERYONE)
        for used in turn.all(UsedAction):
            turn.remove(used)
        for fighter in turn.all(Fighter):
            if fighter.has_gone:
                turn.put(replace(fighter, has_gone=False))
        pass_time(turn, turn.one(TimeRules).round)


class EndFight(Command, tag="fight.end"):
    """Ends the fight and clears the order."""

    def run(self, turn: Turn) -> None:
        for record in (_current_fight(turn), *turn.all(Fighter), *turn.all(UsedAction)):
            turn.remove(record)
        turn.say("The fight is over.", EVERYONE)


class Place(Shape):
    character: str
    name: str
    has_gone: bool
    # Absent for a secret character, except to the GM.
    actions: int | None = None
    left: int | None = None


class Order(Shape):
    places: tuple[Place, ...]
    # Whose turn it is, among those whom the asker sees. Absent once they have all gone.
    up: str | None = None


class AskOrder(Question, tag="fight.order"):
    """Who is in the fight, in order, whose turn it is, and the actions that each has left."""

    def answer(self, turn: Turn) -> Order:
        places = []
        for fighter in _order(turn):
            character = whose(turn, fighter)
            place = Place(
                character=character.id, name=fighter.shown_as or "", has_gone=fighter.has_gone
            )
            if turn.sees(character):
                actions, left = _actions(turn, character), _actions_left(turn, character)
                place = replace(place, name=character.name, actions=actions, left=left)
            places.append(place)
        up = next((place.character for place in places if not place.has_gone), None)
        return Order(places=tuple(places), up=up)
