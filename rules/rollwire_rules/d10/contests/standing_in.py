"""Rolls that the GM makes without opening a sheet, as must be done while secrets are hidden."""

from rollwire_rules.d10.abilities import Ability, Kind
from rollwire_rules.d10.contests.defence import standing_defence
from rollwire_rules.d10.gear.carrying import Item
from rollwire_rules.d10.gear.traits import Carried
from rollwire_rules.d10.requests import parts_of
from rollwire_rules.d10.rolling.reopening import current_workings
from rollwire_rules.d10.rolling.roll import Roll
from rollwire_rules.d10.rolling.settling import answer_attack
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, CharacterId, controlled, whose
from rollwire_rules.table.undo import Seq


def likely_attacks(tx: Transaction, character: Character) -> list[Ability]:
    """One with a weapon at hand comes first, and its defence and attributes last. Then the highest."""
    items = tx.all(Item, character.id)
    armed = {i.used_with for i in items if i.damage and i.carried is not Carried.STOWED}
    defence = standing_defence(tx, character)
    return sorted(
        (each for each in tx.all(Ability, character.id) if each.level),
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

    One that is not ready takes nothing off, as when it rolls by itself.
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
        if asked.primary is None:
            message = f"{whose(tx, asked).name} has no standing defence. Choose an ability for it."
            raise Refusal(message, field="target")
        before = tx.bookmark()
        try:
            Roll(character=asked.character, primary=asked.primary, request=asked.id).run(tx)
        except Refusal as refusal:
            tx.roll_back(before)
            tx.remove(asked)
            answer_attack(tx, asked.asked, whose(tx, asked), refusal.message)
