"""Karma in the routine that starts a session, and in the recap."""

from collections.abc import Iterator
from dataclasses import replace

from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.karma import AwardKarma, KarmaAccount
from rollwire_rules.table.characters import Character
from rollwire_rules.table.sessions.moments import Moment
from rollwire_rules.table.sessions.names import Names
from rollwire_rules.table.sessions.routine import RoutineCheck
from rollwire_rules.table.sessions.scribes import Noter, RecapLine, Scribe, Topic
from rollwire_rules.words import folded, listed


def _karma_to_spend(tx: Transaction, hero: Character) -> str | None:
    return str(karma) if (karma := tx.one(KarmaAccount, hero.id).karma) else None


ROUTINE = RoutineCheck("Karma to spend", "It buys gifts now, or a bonus in play.", _karma_to_spend)


class KarmaAwarded(Noter):
    topic = Topic.AWARDS

    def note(self, moment: Moment) -> Iterator[RecapLine]:
        if moment.type != AwardKarma.tag:
            return
        blank = KarmaAccount(character="")
        purses = [(old or blank, new) for old, new in moment.gained(KarmaAccount) if new]
        if all(old.awarded == new.awarded for old, new in purses):
            return  # starting karma, or an NPC's
        heroes = [new.character for _, new in purses]
        names = listed(self.names.get(hero, "a hero who has left") for hero in heroes)
        amount = purses[0][1].karma - purses[0][0].karma
        each = " each" if len(heroes) > 1 else ""
        karma = f"{abs(amount)} karma"
        # Only the entry's own sentences hold the reason.
        reasons = (notice.partition(f" {karma}. ")[2] for notice in moment.notices)
        yield RecapLine(
            seq=moment.seq,
            text=f"{karma}{each} {'to' if amount > 0 else 'taken back from'} {names}",
            detail=next(filter(None, reasons), None),
            character=None if each else heroes[0],
        )


class FlawsChanged(Scribe):
    """One that is taken and bought off in the same session is left out."""

    topic = Topic.GROWTH

    def __init__(self, tx: Transaction, names: Names) -> None:
        super().__init__(tx, names)
        # By hero and flaw. Until the end, the text lacks the hero's name.
        self._changes: dict[tuple[str, str], RecapLine] = {}

    def read(self, moment: Moment) -> None:
        for old, new in moment.gained(KarmaAccount):
            if new is None:
                continue
            had = {folded(each.name): each for each in (old.flaws if old else ())}
            has = {folded(each.name): each for each in new.flaws}
            for key, flaw in (had | has).items():
                if key in had and key in has:
                    continue
                if (new.character, key) in self._changes:
                    del self._changes[new.character, key]
                    continue
                self._changes[new.character, key] = RecapLine(
                    seq=moment.seq,
                    text=f"{'takes' if key in has else 'is rid of'} the flaw {flaw.name}",
                    detail=f"{flaw.karma} karma",
                    character=new.character,
                )

    def lines(self) -> Iterator[RecapLine]:
        for (hero, _), line in self._changes.items():
            yield replace(line, text=f"{self.names.get(hero, 'A hero')} {line.text}")
