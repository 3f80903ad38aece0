"""Slow actions: one that needs more than a round waits here for game time."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE, Audience, Seat
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, JsonObject, load, plain
from rollwire_rules.table.characters import Belonging, Character, controlled, whose
from rollwire_rules.table.clock import AdvanceClock, Timed, TimeRules, now
from rollwire_rules.words import span

MOST_BEGUN = 20

BegunId = Annotated[str, About(high=100, refers="begun")]


class Begun(Belonging, Timed, tag="begun"):
    """It is ready once `due` is gone."""

    label: str
    started: int
    by_itself: bool = False
    # It takes enough attention to count against other rolls meanwhile.
    hampers: bool = False
    private_to: str | None = None
    command: Annotated[JsonObject, About(secret=True)]
    actor: Annotated[str, About(secret=True)]
    approved: Annotated[bool, About(secret=True)] = False

    def audience(self, table: Table) -> Audience:
        return self.private_to or super().audience(table)

    def fall_due(self, turn: Turn) -> None:
        ready = turn.put(replace(self, due=None))
        news = f"{whose(turn, self).name} is ready: {self.label}."
        if not self.by_itself:
            turn.say(news, self.audience(turn.table))
            return
        before = turn.bookmark()
        try:
            ready.finish(turn)
        except Refusal:
            # It stays ready, and whoever tries to finish it is told what is wrong.
            turn.roll_back(before)
            turn.say(news, self.audience(turn.table))

    def must_be_ready(self, turn: Turn) -> None:
        if self.due is not None:
            raise Refusal(f"{self.label} is begun, and needs another {span(self.due - now(turn))}.")

    def finish(self, turn: Turn) -> None:
        turn.remove(self)
        sender = turn.actor, turn.as_gm, turn.waited
        if turn.as_gm:
            turn.actor = turn.find(Seat, self.actor) or turn.actor
        turn.as_gm, turn.waited = self.approved, True
        try:
            load(Command, self.command).run(turn)
        finally:
            turn.actor, turn.as_gm, turn.waited = sender


def takes_time(
    turn: Turn,
    command: Command,
    character: Character,
    seconds: int,
    label: str,
    *,
    by_itself: bool = False,
    hampers: bool = False,
    to: Audience = EVERYONE,
) -> bool:
    """True if the command has only been begun: it runs again, with `turn.waited`, once it is ready.

    One that draws dice waits for a click. One that draws none can finish `by_itself`.
    """
    if turn.waited or seconds <= turn.one(TimeRules).round:
        return False
    if len(turn.table.all(Begun, character.id)) >= MOST_BEGUN:
        raise Refusal(f"{character.name} has already begun {MOST_BEGUN} things.", Code.TOO_LARGE)
    begun = Begun(
        character=character.id,
        label=label,
        started=now(turn),
        due=now(turn) + seconds,
        by_itself=by_itself,
        hampers=hampers,
        private_to=None if to in (EVERYONE, character.readers) else to,
        command=plain(command),
        actor=turn.actor.id,
        approved=turn.as_gm,
    )
    audience = begun.audience(turn.table)
    turn.show("begun", turn.put(begun).id, audience)
    turn.say(f"{character.name} begins: {label}. It takes {span(seconds)}.", audience)
    return True


def take_up_if_begun(turn: Turn, command: Command, character: Character) -> None:
    """Sending a begun command again carries it out, if it is ready. It never begins a second."""
    under_way = () if turn.waited else turn.all(Begun, character.id)
    same = next((begun for begun in under_way if begun.command == plain(command)), None)
    if same:
        same.must_be_ready(turn)
        turn.remove(same)
        turn.waited = True


class FinishBegun(Command, tag="begun.finish"):
    """Carries out something that was begun and is now ready."""

    who = Who.SEATED

    begun: BegunId

    def run(self, turn: Turn) -> None:
        begun = turn.get(Begun, self.begun, "begun")
        controlled(turn, begun.character)
        begun.must_be_ready(turn)
        if turn.previewing and not turn.as_gm:
            return  # the stored command may hold the GM's secrets
        begun.finish(turn)


class AbandonBegun(Command, tag="begun.abandon"):
    """Gives up something that was begun. Nothing has been paid for it yet."""

    who = Who.SEATED

    begun: BegunId

    def run(self, turn: Turn) -> None:
        begun = turn.get(Begun, self.begun, "begun")
        character = controlled(turn, begun.character)
        turn.remove(begun)
        turn.say(f"{character.name} gives up: {begun.label}.", begun.audience(turn.table))


class ReadyBegun(Command, tag="begun.ready"):
    """Lets the time that something still needs pass, or waives it."""

    begun: BegunId
    waive: bool = False

    def run(self, turn: Turn) -> None:
        begun = turn.get(Begun, self.begun, "begun")
        if begun.due is None:
            raise Refusal(f"{begun.label} is ready already.")
        if self.waive:
            begun.fall_due(turn)
        else:
            AdvanceClock(seconds=begun.due - now(turn)).run(turn)
