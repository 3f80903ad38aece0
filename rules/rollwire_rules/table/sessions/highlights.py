"""What the GM chose for the recap: starred entries, and words said aloud."""

from collections.abc import Iterator

from rollwire_rules.table.sessions.moments import Moment
from rollwire_rules.table.sessions.records import Star
from rollwire_rules.table.sessions.scribes import Deed, Noter, RecapLine, Topic


class Highlights(Noter):
    topic = Topic.HIGHLIGHTS

    def note(self, moment: Moment) -> Iterator[RecapLine | Deed]:
        star = self.tx.unfiltered.find(Star, f"{Star.tag}-{moment.seq}")
        if star is None:
            return
        card, note = moment.card, star.note or None
        if card and card.action:
            twist = card.action.twist
            yield Deed(moment.seq, card.action, (twist.label if twist else None,), note)
        elif text := (card and card.text) or " ".join(moment.notices):
            yield RecapLine(seq=moment.seq, text=text, note=note)


class SaidAloud(Noter):
    topic = Topic.ALOUD

    def note(self, moment: Moment) -> Iterator[RecapLine]:
        if moment.card and (speech := moment.card.speech) and speech.aloud:
            yield RecapLine(seq=moment.seq, text=speech.text)
