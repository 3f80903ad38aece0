"""Borigon's routine for the start of a session, and its lines of the recap."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rollwire_rules.borigon.history.awards import AwardHistoryPoints
from rollwire_rules.borigon.history.points import BY_HAND, LedgerLine, balance_of
from rollwire_rules.borigon.skill_parts import specials_of
from rollwire_rules.d10.abilities import Ability, Kind
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character
from rollwire_rules.table.sessions.moments import Moment
from rollwire_rules.table.sessions.names import Names
from rollwire_rules.table.sessions.routine import RoutineCheck
from rollwire_rules.table.sessions.scribes import Noter, RecapLine, Scribe, Topic
from rollwire_rules.words import counted, listed


def _points_to_spend(tx: Transaction, hero: Character) -> str | None:
    return str(balance) if (balance := balance_of(tx, hero)) else None


def _conditions(tx: Transaction, hero: Character) -> str | None:
    conditions = (each for each in tx.all(Ability, hero.id) if each.kind is Kind.CONDITION)
    return ", ".join(f"{each.name} {each.level}" for each in conditions)


ROUTINE = (
    RoutineCheck("History Points to spend", "Let them buy before play begins.", _points_to_spend),
    RoutineCheck(
        "Conditions to poll", "Ask about each, and whether it comes into play.", _conditions
    ),
)


class PointsAwarded(Noter):
    topic = Topic.AWARDS

    def note(self, moment: Moment) -> Iterator[RecapLine]:
        if moment.type != AwardHistoryPoints.tag:
            return
        awarded = defaultdict(list)
        for _, line in moment.gained(LedgerLine):
            if line and line.amount > 0 and line.reason != BY_HAND:
                awarded[line.amount, line.reason].append(line.character)
        for (amount, reason), heroes in awarded.items():
            names = listed(self.names.get(hero, "a hero who has left") for hero in heroes)
            each = " each" if len(heroes) > 1 else ""
            yield RecapLine(
                seq=moment.seq,
                text=f"{counted(amount, 'History Point')}{each} to {names}",
                detail=None if reason == "Award" else reason,
                character=None if each else heroes[0],
            )


class SpecialsGained(Scribe):
    topic = Topic.GROWTH

    def __init__(self, tx: Transaction, names: Names) -> None:
        super().__init__(tx, names)
        # By ability and special. Until the end, the text is just the ability's name.
        self._gained: dict[tuple[str, str | None], RecapLine] = {}

    def read(self, moment: Moment) -> None:
        for old, new in moment.gained(Ability):
            if old is None:
                continue
            had = {each.id for each in specials_of(old)}
            has = {each.id: each.text for each in specials_of(new)} if new else {}
            for lost in had - has.keys():
                self._gained.pop((old.id, lost), None)
            for special in (each for each in has if each not in had):
                self._gained[old.id, special] = RecapLine(
                    seq=moment.seq,
                    text=old.name,
                    detail=has[special],
                    character=old.character,
                )

    def lines(self) -> Iterator[RecapLine]:
        for (ability_id, _), line in self._gained.items():
            hero = self.names.get(line.character or "", "A hero")
            ability = self.names.ability_in_the_end(ability_id, line.text)
            yield replace(line, text=f"{hero}'s {ability} gains a special")
