"""What follows from a roll: applied at once, or held for the GM if it would give a secret away."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.rolling.attempt import audience_for
from rollwire_rules.d10.rolling.card import Worked, outcome_is_secret, work_out
from rollwire_rules.d10.rolling.reopening import WORKINGS, find_part, reopen_part
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled, Said, Workings
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.entries import Change
from rollwire_rules.engine.facts import NOTICE
from rollwire_rules.engine.journal import Bookmark
from rollwire_rules.engine.records import GM, NOBODY
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, plain
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.queue import (
    LiveRuling,
    QueueItem,
    choice,
    put_in_queue,
    reworded,
    take_from_the_queue,
)
from rollwire_rules.table.undo import Seq, revert
from rollwire_rules.table.visibility import Visibility

Defender = Annotated[CharacterId | None, Field(hint="For that target's defence")]

MAY_DISCLOSE = "Applying this may give away how the roll went."


def followed(tx: Transaction, character: Character, workings: Workings) -> Workings:
    """Applies each consequence or puts it in the GM's queue."""
    if not workings.consequences:
        return workings
    before = tx.bookmark()
    worked = work_out(tx, workings)
    promised = _follow_through(tx, _rolled(character, workings, worked), workings, worked)
    applied, said = tx.changes_since(before), said_since(tx, before)
    return replace(workings, applied=applied, said=said or None, promised=promised)


def take_back_what_followed(tx: Transaction, workings: Workings) -> None:
    """A queue item that the GM has dealt with since needs no taking back."""
    still_standing = tuple(each for each in workings.applied if not _is_dealt_with(tx, each))
    revert(tx, still_standing, workings.seq)


def ruled_on(tx: Transaction, workings: Workings) -> tuple[str, ...] | None:
    """Ask before taking back what followed, which removes the items that still wait."""
    since = (change.id for change in workings.applied if _is_dealt_with(tx, change))
    return tuple(dict.fromkeys((*(workings.ruled_on or ()), *since))) or None


def _is_dealt_with(tx: Transaction, change: Change) -> bool:
    return change.id.startswith(f"{QueueItem.tag}-") and change.id not in tx.unfiltered.records


def said_since(tx: Transaction, bookmark: Bookmark) -> tuple[Said, ...]:
    notices = (fact for fact in tx.facts[bookmark.facts :] if fact.key == NOTICE.name)
    return tuple(Said(text=fact.read(NOTICE), to=fact.to) for fact in notices)


def _follow_through(
    tx: Transaction, rolled: Rolled, workings: Workings, worked: Worked
) -> tuple[str, ...] | None:
    """Returns what is promised, as `Workings` keeps it."""
    character, waiting = rolled.character, {}
    for place, consequence in enumerate(workings.consequences):
        summary = consequence.summary(tx, rolled)
        if summary and _would_disclose(consequence, character, workings, worked):
            waiting[place] = summary
        elif summary:
            consequence.apply(tx, rolled)
    if waiting:
        target = character.id if workings.shares_its_entry else None
        put_in_queue(
            tx,
            QueueItem(
                id=waiting_id(workings),
                character=character.id,
                title=_title(character, workings),
                detail=" ".join([*waiting.values(), MAY_DISCLOSE]),
                choices=(choice("Apply", ApplyConsequences(seq=workings.seq, target=target)),),
                on_decline=plain(DismissConsequences(seq=workings.seq, target=target)),
            ),
        )
        return tuple(waiting.get(place, "") for place in range(len(workings.consequences)))
    return None


def _promises(workings: Workings) -> list[tuple[Consequence, str]]:
    pairs = zip(workings.consequences, workings.promised or (), strict=False)
    return [(consequence, promise) for consequence, promise in pairs if promise]


def _lapsed(promise: str) -> str:
    return f"No longer applies: {promise}"


def _title(character: Character, workings: Workings) -> str:
    return f"What follows from {character.name}'s {workings.primary} roll (#{workings.seq})"


def _would_disclose(
    consequence: Consequence, character: Character, workings: Workings, worked: Worked
) -> bool:
    if consequence.discloses is Discloses.NOTHING or character.readers == GM:
        return False
    if workings.visibility is not Visibility.PUBLIC or outcome_is_secret(character, workings):
        return True
    return worked.has_hidden_lines and consequence.discloses is Discloses.THE_RESULT


def _rolled(character: Character, workings: Workings, worked: Worked) -> Rolled:
    audience = audience_for(character, workings.visibility, workings.actor)
    return Rolled(
        seq=workings.seq,
        character=character,
        verdict=worked.verdict,
        audience=audience,
        queue_id=waiting_id(workings),
        ruled_on=workings.ruled_on or (),
    )


def waiting_id(workings: Workings) -> str:
    whose = f"-{workings.character}" if workings.shares_its_entry else ""
    return f"{QueueItem.tag}-{workings.seq:07x}{whose}"


class ApplyConsequences(LiveRuling, tag="roll.apply"):
    """Applies what was held back because it could give away a secret roll or a hidden number."""

    seq: Seq
    target: Defender = None

    def detail_now(self, tx: Transaction, reword: Callable[[str], str]) -> str | None:
        _, _, character, workings = find_part(tx, self.seq, self.target)
        rolled, sentences = _rolled(character, workings, work_out(tx, workings)), []
        for consequence, promise in _promises(workings):
            summary = consequence.summary(tx, rolled) or _lapsed(reword(promise))
            sentences.append(reword(promise) if summary == promise else summary)
        return " ".join([*sentences, MAY_DISCLOSE]) if sentences else None

    def run(self, tx: Transaction) -> None:
        reopened = reopen_part(tx, self.seq, self.target)
        character, workings = reopened.character, reopened.part
        if workings.held_back_applied:
            raise Refusal("What follows from that roll has been applied already.", field="seq")
        worked = work_out(tx, workings)
        rolled = _rolled(character, workings, worked)
        waiting = take_from_the_queue(tx, waiting_id(workings))
        before, news = tx.bookmark(), "no longer applies"
        for consequence, promise in _promises(workings):
            if not consequence.summary(tx, rolled):
                tx.say(_lapsed(reworded(tx, waiting, promise) if waiting else promise), GM)
                consequence.lapse(tx, workings)
        for consequence in workings.consequences:
            held_back = _would_disclose(consequence, character, workings, worked)
            if held_back and consequence.summary(tx, rolled):
                consequence.apply(tx, rolled)
                news = "is applied"
        applied = _joined(workings.applied, tx.changes_since(before))
        said_now = said_since(tx, before)
        said = (*(workings.said or ()), *said_now)
        workings = replace(workings, applied=applied, said=said or None, held_back_applied=True)
        tx.show(WORKINGS, reopened.having(workings), NOBODY)
        # Away from the roll's card, those who are told what followed need to know from what.
        is_told = any(each.to == rolled.audience for each in said_now)
        title = reworded(tx, waiting, waiting.title) if waiting else _title(character, workings)
        tx.say(f"{title} {news}.", rolled.audience if is_told else GM)


class DismissConsequences(Command, tag="roll.dismiss"):
    """Lets nothing more follow from a roll. Research or a rite's step that waited is to roll again."""

    seq: Seq
    target: Defender = None

    def run(self, tx: Transaction) -> None:
        workings = find_part(tx, self.seq, self.target).part
        take_from_the_queue(tx, waiting_id(workings))
        for consequence in workings.consequences:
            consequence.forgo(tx, workings.seq)


def _joined(first: tuple[Change, ...], then: tuple[Change, ...]) -> tuple[Change, ...]:
    joined = {change.id: change for change in first}
    for change in then:
        joined[change.id] = replace(change, before=joined.get(change.id, change).before)
    return tuple(joined.values())
