"""Showing the table a roll that was private."""

from dataclasses import replace

from rollwire_rules.d10.contests.showing import show_contest
from rollwire_rules.d10.rolling.card import ROLL, show_card, work_out
from rollwire_rules.d10.rolling.following import waiting_id
from rollwire_rules.d10.rolling.reopening import AMENDS, WORKINGS, reopen
from rollwire_rules.d10.rolling.settling import opposed
from rollwire_rules.d10.rolling.workings import Said, Workings
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.entries import Tally
from rollwire_rules.engine.records import EVERYONE, NOBODY, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.characters import Character
from rollwire_rules.table.plain_dice import PLAIN, PlainRoll, show_plain
from rollwire_rules.table.queue import QueueItem
from rollwire_rules.table.undo import Seq, standing_entry
from rollwire_rules.table.visibility import REVEALS, Visibility


class RevealedRoll(Record, tag="revealed_roll"):
    is_bookkeeping = True

    seq: int
    # What the roll added to the statistics in private. They are everyone's while this record stands.
    tallies: tuple[Tally, ...] = ()


class Reveal(Command, tag="roll.reveal"):
    """Shows everyone a private roll as it would have been shown in public.

    Hidden lines and a secret character's sheet stay hidden. The entry has `reveals`, the roll's number.
    """

    seq: Seq

    def run(self, tx: Transaction) -> None:
        entry = standing_entry(tx, self.seq)
        card, dice = entry.fact(ROLL), entry.fact(PLAIN)
        shown = card or dice
        if shown is None:
            raise Refusal(f"Entry {self.seq} is not a roll.", field="seq")
        first = entry.fact(AMENDS) or self.seq
        mark = _mark_of(tx, first)
        if shown.visibility is Visibility.PUBLIC or tx.find(RevealedRoll, mark.id):
            raise Refusal("Everyone has seen that roll already.", Code.CONFLICT, field="seq")
        tx.put(mark)
        if dice:
            self._show_dice(tx, dice, entry.fact(WORKINGS))
        else:
            self._show_card(tx)
        tx.show(REVEALS, first, EVERYONE)
        tx.say(f"Revealed: this was rolled in private, as entry {first}.", EVERYONE)

    def _show_dice(self, tx: Transaction, dice: PlainRoll, workings: Workings | None) -> None:
        if workings:
            # A pool's label names its ability, which is part of the sheet.
            character = tx.get(Character, workings.character, "seq")
            if character.readers != EVERYONE:
                dice = replace(dice, label=character.name)
            _told_to_all(tx, workings, workings.paid)
        show_plain(tx, replace(dice, visibility=Visibility.PUBLIC))

    def _show_card(self, tx: Transaction) -> None:
        character, private = reopen(tx, self.seq)
        # What the queue holds back is worked out from the roll's being private.
        if waiting := tx.find(QueueItem, waiting_id(private)):
            message = f"Answer “{waiting.title}” in your queue first."
            raise Refusal(message, Code.CONFLICT, field="seq")
        public = _made_public(tx, private)
        for opponent in private.opponents:
            if opponent.defence and opponent.defence.defends and not opponent.is_secret:
                _count_for_all(tx, opponent.defence)
                defence = _made_public(tx, opponent.defence)
                public = public.against(replace(opponent, defence=defence))
        public = opposed(tx, public)
        show_card(tx, character, public, work_out(tx, public))
        show_contest(tx, character, public)
        tx.show(WORKINGS, public, NOBODY)


def _mark_of(tx: Transaction, seq: int) -> RevealedRoll:
    tallies = standing_entry(tx, seq).tallies
    return RevealedRoll(id=f"{RevealedRoll.tag}-{seq}", seq=seq, tallies=tallies)


def _count_for_all(tx: Transaction, defence: Workings) -> None:
    """One that was asked for has its own entry and tallies. An automatic one shares the attack's."""
    mark = _mark_of(tx, defence.seq)
    if defence.visibility is not Visibility.PUBLIC and not tx.find(RevealedRoll, mark.id):
        tx.put(mark)


def _made_public(tx: Transaction, workings: Workings) -> Workings:
    """Tells everyone what the roll cost, and what has followed from it."""
    if workings.visibility is Visibility.PUBLIC:
        return workings
    # A pool's costs go with its dice, which are revealed apart from their reading.
    if not standing_entry(tx, workings.seq).fact(PLAIN):
        _told_to_all(tx, workings, workings.paid)
    said = _told_to_all(tx, workings, workings.said)
    return replace(workings, visibility=Visibility.PUBLIC, paid=None, said=said)


def _told_to_all(
    tx: Transaction, workings: Workings, notices: tuple[Said, ...] | None
) -> tuple[Said, ...] | None:
    """Those that went to the roller's seat would have gone to everyone. The GM's own stay secret."""
    roller = tx.find(Character, workings.character)
    if not (notices and roller and roller.readers == EVERYONE):
        return notices
    for notice in notices:
        if notice.to == workings.actor:
            tx.say(notice.text, EVERYONE)
    return tuple(replace(n, to=EVERYONE) if n.to == workings.actor else n for n in notices)
