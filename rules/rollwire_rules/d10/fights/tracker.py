"""The order of a fight, with as much of each fighter as the asker may know."""

from dataclasses import replace

from rollwire_rules.d10.contests.defence import StandingDefence, standing_defence
from rollwire_rules.d10.fights.actions import actions_a_round, actions_left
from rollwire_rules.d10.fights.declared import declared_in_words
from rollwire_rules.d10.fights.order import (
    Declaration,
    Fight,
    FightRules,
    in_order,
    unresolved,
    whose_turn,
)
from rollwire_rules.d10.fights.showing import is_shown
from rollwire_rules.d10.fights.slow_actions import under_way
from rollwire_rules.d10.gear.in_use import armour_total
from rollwire_rules.d10.health import Health, HealthWord, health_of
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, CharacterIds, whose


class Figure(Shape):
    """A character as the asker sees it from across the table."""

    character: str
    name: str
    word: HealthWord
    down: bool
    # Absent for one of the party.
    shown: bool | None = None
    # These are absent for a secret character, except to the GM.
    health: Health | None = None
    armour: int | None = None
    defence: StandingDefence | None = None


def figure_of(tx: Transaction, character: Character) -> Figure:
    """For a character that the asker knows of."""
    health = health_of(tx.unfiltered_reader, character)
    figure = Figure(
        character=character.id,
        name=character.name,
        word=health.word,
        down=health.is_down,
        shown=None if character.readers == EVERYONE else is_shown(tx, character),
    )
    if not tx.sees(character):
        return figure
    return replace(
        figure,
        health=health_of(tx, character),
        armour=armour_total(tx, character),
        defence=standing_defence(tx, character),
    )


class Figures(Shape):
    figures: tuple[Figure, ...]


class AskFigures(Question, tag="fight.figures"):
    """The health and defence of characters, in a fight or not. Those unknown to the asker are left out."""

    characters: CharacterIds

    def answer(self, tx: Transaction) -> Figures:
        found = (tx.unfiltered.find(Character, each) for each in dict.fromkeys(self.characters))
        known = (each for each in found if each and (tx.sees(each) or is_shown(tx, each)))
        return Figures(figures=tuple(figure_of(tx, each) for each in known))


class Declared(Shape):
    id: str
    # Such as "Sword against Ogre (private)".
    words: str
    resolved: bool
    # It was resolved, but could no longer be rolled.
    lapsed: bool


class Place(Figure):
    has_gone: bool
    # What it has begun that spends its turns, such as a reload.
    busy_with: str | None = None
    # In the book's scene, those of this round.
    declarations: tuple[Declared, ...] | None = None
    # Absent for a secret character, except to the GM.
    actions: int | None = None
    left: int | None = None


class TurnOrder(Shape):
    # 0 while there is no fight.
    round: int
    title: str | None = None
    places: tuple[Place, ...]
    # Whose turn it is, among those whom the asker sees. Absent once they have all gone.
    up: str | None = None
    # Once they have: which of them opens the next round. An unseen fighter may still be to go.
    opens_next_round: str | None = None
    # In the book's scene nobody is up, and `declared` is what has yet to be resolved.
    simultaneous: bool
    declared: tuple[str, ...]


class AskTurnOrder(Question, tag="fight.order"):
    """Who is in the fight, in order, with their health, defence and actions, and whose turn it is."""

    def answer(self, tx: Transaction) -> TurnOrder:
        places = []
        for fighter in in_order(tx):
            character = whose(tx, fighter)
            place = Place(**vars(figure_of(tx, character)), has_gone=fighter.has_gone)
            if tx.sees(character):
                actions, left = actions_a_round(tx, character), actions_left(tx, character)
                begun = (each.label for each in under_way(tx, character.id))
                place = replace(place, actions=actions, left=left, busy_with=next(begun, None))
            places.append(replace(place, declarations=_declared_by(tx, character) or None))
        fight, up, simultaneous = tx.one(Fight), whose_turn(tx), tx.one(FightRules).simultaneous
        standing = (place.character for place in places if not place.down)
        return TurnOrder(
            round=fight.round,
            title=fight.title,
            places=tuple(places),
            up=up.character if up else None,
            opens_next_round=None if up or simultaneous else next(standing, None),
            simultaneous=simultaneous,
            declared=tuple(each.id for each in unresolved(tx)),
        )


def _declared_by(tx: Transaction, character: Character) -> tuple[Declared, ...]:
    reader = GM if tx.seat.is_gm else EVERYONE
    return tuple(
        Declared(
            id=each.id,
            words=declared_in_words(tx, each, reader),
            resolved=each.resolved,
            lapsed=each.lapsed,
        )
        for each in tx.all(Declaration, character.id)
    )
