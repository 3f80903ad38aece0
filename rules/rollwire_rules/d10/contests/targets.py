"""Whom a character can roll against."""

from dataclasses import replace

from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.contests.attack import are_foes, defence_odds
from rollwire_rules.d10.contests.rules import ContestRules
from rollwire_rules.d10.fights.order import in_order
from rollwire_rules.d10.fights.showing import is_known
from rollwire_rules.d10.fights.tracker import Figure, figure_of
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.rolling.roll import odds_of, prepare
from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, CharacterId, controlled


class Target(Figure):
    in_fight: bool
    # One of them is in the party and the other is not.
    is_foe: bool
    # For the GM, given a roll: its odds against this target's defence, and its chance of winning.
    odds: dict[Outcome, float] | None = None
    chance: float | None = None


class Targets(Shape):
    targets: tuple[Target, ...]


class AskTargets(Question, tag="fight.targets"):
    """Whom a character can name as `targets`: those in the fight first, and of them standing foes first.

    Players get the party and whoever has been shown. Given the `roll`, the GM gets its odds against each.
    """

    who = Who.SEATED

    character: CharacterId
    roll: RollChoices | None = None

    def answer(self, tx: Transaction) -> Targets:
        roller = controlled(tx, self.character)
        places = {fighter.character: at for at, fighter in enumerate(in_order(tx))}
        attempt, rules = None, tx.one(ContestRules)
        if self.roll and tx.seat.is_gm:
            attempt = prepare(tx, replace(self.roll, character=roller.id, targets=()), roller)
        targets = []
        for each in tx.unfiltered.all(Character):
            if each == roller or not each.approved or not (tx.seat.is_gm or is_known(tx, each)):
                continue
            is_foe = are_foes(roller, each)
            target = Target(**vars(figure_of(tx, each)), in_fight=each.id in places, is_foe=is_foe)
            if attempt:
                odds = odds_of(tx, attempt, defence_odds(tx, attempt, each))
                chance = sum(share for outcome, share in odds.items() if rules.wins(outcome))
                target = replace(target, odds=odds, chance=round(chance, 4))
            targets.append(target)
        targets.sort(
            key=lambda t: (not t.in_fight, t.down, not t.is_foe, places.get(t.character, 0))
        )
        return Targets(targets=tuple(targets))
