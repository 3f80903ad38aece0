"""Rolls that the GM makes without opening a sheet, as must be done while secrets are hidden."""

from typing import Annotated

from rollwire_rules.d10.abilities import Ability, Kind
from rollwire_rules.d10.contests.defence import is_past_defending, standing_defence
from rollwire_rules.d10.fights.showing import known_name
from rollwire_rules.d10.gear.carrying import Item
from rollwire_rules.d10.gear.traits import Carried
from rollwire_rules.d10.requests import RollRequest, parts_of
from rollwire_rules.d10.rolling.reopening import current_workings
from rollwire_rules.d10.rolling.roll import Roll
from rollwire_rules.d10.rolling.settling import answer_attack
from rollwire_rules.d10.using import trial_use
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.records import GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import Character, CharacterId, controlled, whose
from rollwire_rules.table.undo import Seq
from rollwire_rules.table.visibility import Visibility


def _is_at_hand(tx: Transaction, character: Character, ability: Ability) -> bool:
    """Only a game's part, such as a prop, can put an ability out of its owner's hands."""
    obstacles = trial_use(tx, character, ability).obstacles if ability.parts else ()
    return not any(each.out_of_hand for each in obstacles)


def likely_attacks(tx: Transaction, character: Character) -> list[Ability]:
    """One with a weapon at hand comes first, and its defence and attributes last. Then the highest."""
    items = tx.all(Item, character.id)
    armed = {i.used_with for i in items if i.damage and i.carried is not Carried.STOWED}
    defence = standing_defence(tx, character)
    return sorted(
        (
            each
            for each in tx.all(Ability, character.id)
            if each.level and _is_at_hand(tx, character, each)
        ),
        key=lambda ability: (
            ability.id not in armed,
            ability.kind in (Kind.ATTRIBUTE, Kind.CONDITION),
            defence is not None and ability.id == defence.ability,
            -ability.level,
        ),
    )


class Attacks(Shape):
    abilities: tuple[str, ...]


class AskAttacks(Question, tag="fight.attacks"):
    """The ids of a character's abilities, the likeliest attack first."""

    who = Who.SEATED

    character: CharacterId

    def answer(self, tx: Transaction) -> Attacks:
        abilities = likely_attacks(tx, controlled(tx, self.character))
        return Attacks(abilities=tuple(each.id for each in abilities))


class Attack(Command, tag="fight.attack"):
    """Rolls a character's likeliest attack, the first of `fight.attacks`, against a target."""

    character: CharacterId
    target: CharacterId

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        abilities = likely_attacks(tx, character)
        if not abilities:
            raise Refusal(f"{character.name} has no ability to attack with.", field="character")
        Roll(character=character.id, primary=abilities[0].id, targets=(self.target,)).run(tx)


class RollDefence(Command, tag="defence.roll"):
    """Rolls the standing defence of a target who has been asked for it. `seq` is any entry of the attack.

    One that is not ready, or whose character has gone down, takes nothing off, as when it rolls by itself.
    """

    seq: Seq
    target: CharacterId

    def run(self, tx: Transaction) -> None:
        parts = parts_of(tx, current_workings(tx, self.seq).seq)
        asked = next((p for p in parts if p.character == self.target and p.attacker), None)
        if asked is None:
            raise Refusal(
                "That defence is not waiting to be rolled.", Code.CONFLICT, field="target"
            )
        defender = whose(tx, asked)
        if is_past_defending(tx, defender):
            _go_undefended(tx, asked, f"{defender.name} is down.")
            return
        if asked.primary is None:
            message = f"{defender.name} has no standing defence. Choose an ability for it."
            raise Refusal(message, field="target")
        before = tx.bookmark()
        try:
            Roll(character=asked.character, primary=asked.primary, request=asked.id).run(tx)
        except Refusal as refusal:
            tx.roll_back(before)
            _go_undefended(tx, asked, refusal.message)


def _go_undefended(tx: Transaction, asked: RollRequest, why: str) -> None:
    tx.remove(asked)
    answer_attack(tx, asked.asked, whose(tx, asked), why)


class DueRoll(Shape):
    request: str
    asked: int
    name: str
    defends: bool


class DueRolls(Shape):
    rolls: tuple[DueRoll, ...]


class AskDueRolls(Question, tag="request.due"):
    """The public requests that shown NPCs can answer now, apart from defences against attacks.

    It is answered with secrets hidden too, so it gives no ability, difficulty or purpose.
    """

    who = Who.GM

    def answer(self, tx: Transaction) -> DueRolls:
        due = (
            DueRoll(request=part.id, asked=part.asked, name=name, defends=part.defends)
            for part in tx.unfiltered.all(RollRequest)
            if not (part.answered or part.waits or part.attacker)
            and part.visibility is Visibility.PUBLIC
            and whose(tx, part).readers == GM
            and (name := known_name(tx, part.character))
        )
        return DueRolls(rolls=tuple(due))


class RollRequested(Command, tag="request.roll"):
    """Answers a request with the primary that it suggests or, if it has none, the likeliest attack."""

    request: Annotated[str, Field(max=100, refers="roll_request")]

    def run(self, tx: Transaction) -> None:
        part = tx.get(RollRequest, self.request, "request")
        character = whose(tx, part)
        fallback = () if part.suggested else likely_attacks(tx, character)
        primary = part.primary or next((each.id for each in fallback), None)
        if primary is None:
            raise Refusal(f"Choose an ability for {character.name}.", field="request")
        Roll(character=character.id, primary=primary, request=part.id).run(tx)
