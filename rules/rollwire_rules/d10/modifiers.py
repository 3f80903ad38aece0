"""The GM's modifiers: pushed to characters or over the whole scene, and added to their rolls."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Annotated, Self

from rollwire_rules.d10.abilities import abilities_called
from rollwire_rules.d10.lasting.effects import Lasting
from rollwire_rules.d10.lasting.turns import end_of_next_turns_round, head_start, last_turn_is_over
from rollwire_rules.d10.modifier_terms import (
    LIFETIMES,
    Lasts,
    Lifetime,
    Limits,
    ModifierTerms,
    terms_of,
)
from rollwire_rules.d10.rolling.attempt import Attempt, Source
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Amount, Field, Name, flat
from rollwire_rules.table.characters import Character, CharacterIds, party, several
from rollwire_rules.table.clock import now
from rollwire_rules.words import folded, listed

MOST_MODIFIERS = 100

ModifierId = Annotated[str, Field(max=100, refers="modifier")]


class Covers(StrEnum):
    # Each character in the party now gets one of their own.
    PARTY = "party"
    # One modifier lies on everyone, the GM's characters and later arrivals included.
    SCENE = "scene"


class Modifier(Lasting, ModifierTerms, tag="modifier"):
    """With no character, it lies on the whole scene."""

    when_gone = "ends"

    # The entry that pushed or last changed it. A seat that has seen that entry knows of it.
    pushed: Annotated[int, Field(bookkeeping=True)]
    # The ids of the abilities that `ability` named, so that it still applies after a rename.
    bound_to: Annotated[tuple[str, ...] | None, Field(secret=True, bookkeeping=True)] = None

    def fits(self, primary: Source) -> bool:
        used = primary.ability
        is_bound = used is not None and used.id in (self.bound_to or ())
        if self.ability and not is_bound and folded(self.ability) != folded(primary.name):
            return False
        if self.attribute and not (used and self.attribute in used.basis):
            return False
        return self.kind is None or (used is not None and used.kind is self.kind)

    def bound(self, tx: Transaction) -> Self:
        if self.ability is None:
            return replace(self, bound_to=None)
        bearers = several(tx, (self.character,)) if self.character else tx.all(Character)
        named = (each for one in bearers for each in abilities_called(tx, one, self.ability))
        return replace(self, bound_to=tuple(each.id for each in named))

    def audience(self, table: Table) -> Audience:
        if self.hidden:
            return GM
        character = table.find(Character, self.character)
        return character.readers if character else EVERYONE

    def announce(self, tx: Transaction, news: str) -> None:
        character = tx.find(Character, self.character)
        tx.say(f"{character.name if character else 'Scene'}: {news}.", tx.audience_of(self))

    def title(self, tx: Transaction) -> str:
        return self.label

    def amount(self, tx: Transaction) -> int:
        return self.value

    def until(self, tx: Transaction) -> str | None:
        return None if isinstance(self.lasts, int) else LIFETIMES[self.lasts]

    def ending(self, tx: Transaction) -> Command:
        return WithdrawModifier(modifier=self.id)

    def count_in(self, tx: Transaction, attempt: Attempt) -> None:
        if self.fits(attempt.primary) and not (attempt.command.by_word or attempt.command.ruling):
            attempt.add(self.label, self.value, hidden=self.hidden)
            attempt.kept(Modifier).append(self)

    def lapse(self, tx: Transaction) -> str | None:
        is_over = self.lasts is Lifetime.NEXT_TURN and last_turn_is_over(
            tx, self.character, self.due or 0
        )
        return "the turn is over" if is_over else None

    def end(self, tx: Transaction, how: str) -> None:
        tx.remove(self)
        self.announce(tx, f"{self.gist} {how}")

    def fall_due(self, tx: Transaction) -> None:
        self.end(tx, "has run out")


SPENT = FactKey("spent", tuple[Modifier, ...])


MODIFIERS = FactKey("modifiers", tuple[str, ...])


def _due(tx: Transaction, lasts: Lasts, bearer: str | None) -> int | None:
    if lasts is Lifetime.NEXT_TURN:
        return end_of_next_turns_round(tx, bearer)
    return now(tx) + head_start(tx, bearer) + lasts if isinstance(lasts, int) else None


def check_scene(lasts: Lasts) -> None:
    if lasts in (Lifetime.NEXT_ROLL, Lifetime.NEXT_TURN):
        message = (
            "A modifier on the scene lasts for a time or until removed, not for one roll or turn."
        )
        raise Refusal(message, Code.INVALID, field="lasts")


def _check_room(tx: Transaction, bearer: Character | None) -> None:
    if len(tx.all(Modifier, bearer.id if bearer else None)) >= MOST_MODIFIERS:
        name = bearer.name if bearer else "The scene"
        message = f"{name} has {MOST_MODIFIERS} modifiers already. Withdraw one first."
        raise Refusal(message, Code.TOO_LARGE)


def _as_spelt(tx: Transaction, ability: str | None, targets: list[Character]) -> str | None:
    """The name as a sheet has it. A misspelt limit would never apply, and nobody would know."""
    if ability is None:
        return None
    for character in targets or tx.all(Character):
        if found := abilities_called(tx, character, ability):
            return found[0].name
    if targets:
        message = f"None of them has an ability called {ability}."
        raise Refusal(message, Code.NOT_FOUND, field="ability")
    return ability


class PushModifier(Command, ModifierTerms, tag="modifier.push"):
    """Puts a modifier on each of `characters`, or on all whom it `covers`.

    `lasts` is "next_roll", "next_turn", "until_removed" or game seconds. In a fight, the seconds of a
    character who has had this round's turn start with the next round. The entry has `modifiers`, the new ids.
    """

    characters: CharacterIds = ()
    covers: Covers | None = None

    def run(self, tx: Transaction) -> None:
        targets = self._targets(tx)
        for bearer in targets or (None,):
            _check_room(tx, bearer)
        terms = replace(self, ability=_as_spelt(tx, self.ability, targets))
        modifier = Modifier(**terms_of(terms), due=_due(tx, self.lasts, None), pushed=tx.seq)
        if self.covers is Covers.SCENE:
            check_scene(self.lasts)
            pushed = [tx.put(modifier.bound(tx))]
            modifier.announce(tx, modifier.in_words)
        else:
            pushed = [
                tx.put(
                    replace(modifier, character=each.id, due=_due(tx, self.lasts, each.id)).bound(
                        tx
                    )
                )
                for each in targets
            ]
            names: dict[Audience, list[str]] = {}
            for each, target in zip(pushed, targets, strict=True):
                names.setdefault(tx.audience_of(each), []).append(target.name)
            for audience, told in names.items():
                tx.say(f"{listed(told)}: {modifier.in_words}.", audience)
        tx.show(MODIFIERS, tuple(each.id for each in pushed), GM)

    def _targets(self, tx: Transaction) -> list[Character]:
        if self.covers is Covers.SCENE:
            return []
        everyone = tuple(each.id for each in party(tx)) if self.covers else ()
        targets = several(tx, everyone + self.characters)
        if not targets:
            raise Refusal("Pick at least one character.", Code.INVALID, field="characters")
        return targets


class EditModifier(Command, tag="modifier.edit"):
    """Changes a modifier. A new `lasts` counts from now, and `limits` replaces all three."""

    modifier: ModifierId
    value: Amount | None = None
    label: Name | None = None
    lasts: Lasts | None = None
    hidden: bool | None = None
    limits: Limits | None = None

    def run(self, tx: Transaction) -> None:
        old = tx.get(Modifier, self.modifier, "modifier")
        given = {name: getattr(self, name) for name in ("value", "label", "lasts", "hidden")}
        changes = {name: value for name, value in given.items() if value is not None}
        if self.limits:
            changes |= flat(self.limits)
        if self.limits and self.limits.ability != old.ability:
            bearers = several(tx, (old.character,)) if old.character else []
            changes["ability"] = _as_spelt(tx, self.limits.ability, bearers)
        # A form sends back the lifetime that it was shown, and that must not start it afresh.
        shown = (old.due or 0) - now(tx) if isinstance(old.lasts, int) else old.lasts
        if self.lasts is not None and self.lasts != shown:
            changes["due"] = _due(tx, self.lasts, old.character)
        new = replace(old, **changes)
        if new == old:
            raise Refusal("Nothing has changed.")
        if new.character is None:
            check_scene(new.lasts)
        if new.ability != old.ability:
            new = new.bound(tx)
        tx.put(replace(new, pushed=tx.seq))
        is_timed = new.due is not None and isinstance(new.lasts, int)
        left = replace(new, lasts=(new.due or 0) - now(tx)) if is_timed else new
        new.announce(tx, f"now {left.in_words}")


class WithdrawModifier(Command, tag="modifier.withdraw"):
    """Takes a modifier away."""

    modifier: ModifierId

    def run(self, tx: Transaction) -> None:
        tx.get(Modifier, self.modifier, "modifier").end(tx, "is withdrawn")


def spend_modifiers(tx: Transaction, attempt: Attempt) -> None:
    if spent := [each for each in attempt.kept(Modifier) if each.lasts is Lifetime.NEXT_ROLL]:
        attempt.costs.append(partial(_spend, tx, spent))


def _spend(tx: Transaction, spent: list[Modifier]) -> None:
    for modifier in spent:
        tx.remove(modifier)
    tx.show(SPENT, tuple(spent), GM)
