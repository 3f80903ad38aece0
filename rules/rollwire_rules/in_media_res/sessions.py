"""Karma in the routine that starts a session, and in the recap."""

from collections.abc import Iterator

from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.karma import AwardKarma, KarmaAccount
from rollwire_rules.table.characters import Character
from rollwire_rules.table.sessions.moments import Moment
from rollwire_rules.table.sessions.routine import RoutineCheck
from rollwire_rules.table.sessions.scribes import Noter, RecapLine, Topic


def _karma_to_spend(tx: Transaction, hero: Character) -> str | None:
    return str(karma) if (karma := tx.one(KarmaAccount, hero.id).karma) else None


ROUTINE = RoutineCheck("Karma to spend", "It buys gifts now, or a bonus in play.", _karma_to_spend)


class KarmaAwarded(Noter):
    topic = Topic.AWARDS

    def note(self, moment: Moment) -> Iterator[RecapLine]:
        """From the entry's own sentences, since only they hold the reason."""
        if moment.type != AwardKarma.tag:
            return
        purses = moment.gained(KarmaAccount)
        if any(new and new.awarded != (old.awarded if old else 0) for old, new in purses):
            yield from (RecapLine(seq=moment.seq, text=notice) for notice in moment.notices)
