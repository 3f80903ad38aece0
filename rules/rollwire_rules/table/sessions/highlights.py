"""What the GM chose for the recap: starred entries, and words said aloud."""

from collections.abc import Iterator

from rollwire_rules.engine.cards import Action
from rollwire_rules.table.sessions.moments import Moment
from rollwire_rules.table.sessions.records import Star
from rollwire_rules.table.sessions.scribes import Noter, RecapLine, Topic


def line_of(seq: int, action: Action, *details: str | None, note: str | None = None) -> RecapLine:
    """Who did what, what they attempted, and how it came out."""
    attempt = action.attempt and f"“{action.attempt}”"
    return RecapLine(
        seq=seq,
        text=action.deed,
        detail=" · ".join(filter(None, (attempt, action.means, *details))) or None,
        verdict=action.further_verdict,
        tone=action.tone,
        character=action.character,
        note=note,
    )


class Highlights(Noter):
    topic = Topic.HIGHLIGHTS

    def note(self, moment: Moment) -> Iterator[RecapLine]:
        star = self.tx.unfiltered.find(Star, f"{Star.tag}-{moment.seq}")
        if star is None:
            return
        card, note = moment.card, star.note or None
        if card and card.action:
            twist = card.action.twist
            yield line_of(moment.seq, card.action, twist.label if twist else None, note=note)
        elif text := (card and card.text) or " ".join(moment.notices):
            yield RecapLine(seq=moment.seq, text=text, note=note)


class SaidAloud(Noter):
    topic = Topic.ALOUD

    def note(self, moment: Moment) -> Iterator[RecapLine]:
        if moment.card and (speech := moment.card.speech) and speech.aloud:
            yield RecapLine(seq=moment.seq, text=speech.text)
