"""The GM's modifiers: pushed to characters or over the whole scene, and added to their rolls."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Annotated, Any, Self, TypeAlias

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, Amount, Name, Seconds, Shape
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.table.abilities import Attribute, Kind, abilities_called
from rollwire_rules.table.characters import Character, CharacterIds, party, several
from rollwire_rules.table.clock import Timed, now
from rollwire_rules.table.rolling.attempt import Attempt, Source, preparing
from rollwire_rules.words import folded, listed, signed, span

ModifierId = Annotated[str, About(high=100, refers="modifier")]


class Lifetime(StrEnum):
    NEXT_ROLL = "next_roll"
    UNTIL_REMOVED = "until_removed"


Lasts: TypeAlias = Lifetime | Annotated[Seconds, About(low=1)]


class Covers(StrEnum):
    # Each character in the party now gets one of their own.
    PARTY = "party"
    # One modifier lies on everyone, the GM's characters and later arrivals included.
    SCENE = "scene"


class Limits(Shape):
    """Limits are read against a roll's primary alone, and all of them must hold."""

    ability: Annotated[Name | None, About(label="Only for this ability")] = None
    attribute: Annotated[Attribute | None, About(label="Only for this attribute")] = None
    kind: Annotated[Kind | None, About(label="Only for this kind of roll")] = None


class ModifierTerms(Limits):
    value: Amount
    label: Name
    lasts: Lasts = Lifetime.NEXT_ROLL
    hidden: Annotated[bool, About(label="Hidden from the players")] = False

    @property
    def gist(self) -> str:
        return f"{self.label} {signed(self.value)}"

    @property
    def in_words(self) -> str:
        limits = [limit for limit in (self.ability, self.attribute, self.kind) if limit]
        only = f" on {' '.join(limits)} rolls" if limits else ""
        lifetimes = {
            Lifetime.NEXT_ROLL: "for the next roll",
            Lifetime.UNTIL_REMOVED: "until removed",
        }
        lasting = (
            f"for {span(self.lasts)}" if isinstance(self.lasts, int) else lifetimes[self.lasts]
        )
        return f"{self.gist}{only}, {lasting}{' (hidden)' if self.hidden else ''}"


def terms_of(terms: ModifierTerms) -> dict[str, Any]:
    return {field.name: getattr(terms, field.name) for field in fields_of(ModifierTerms)}


class Modifier(Timed, ModifierTerms, tag="modifier"):
    """With no character, it lies on the whole scene."""

    # The entry that pushed or last changed it. A seat that has seen that far has seen it.
    pushed: int
    # The abilities that bore the name in `ability`, so that renaming one does not shake it off.
    bound_to: Annotated[tuple[str, ...] | None, About(secret=True)] = None

    def fits(self, primary: Source) -> bool:
        used = primary.ability
        is_bound = used is not None and used.id in (self.bound_to or ())
        if self.ability and not is_bound and folded(self.ability) != folded(primary.name):
            return False
        if self.attribute and not (used and self.attribute in used.basis):
            return False
        return self.kind is None or (used is not None and used.kind is self.kind)

    def bound(self, turn: Turn) -> Self:
        if self.ability is None:
            return replace(self, bound_to=None)
        bearers = several(turn, (self.character,)) if self.character else turn.all(Character)
        named = (each for one in bearers for each in abilities_called(turn, one, self.ability))
        return replace(self, bound_to=tuple(each.id for each in named))

    def audience(self, table: Table) -> Audience:
        if self.hidden:
            return GM
        character = table.find(Character, self.character)
        return character.readers if character else EVERYONE

    def announce(self, turn: Turn, news: str) -> None:
        character = turn.find(Character, self.character)
        turn.say(f"{character.name if character else 'Scene'}: {news}.", self.audience(turn.table))

    def fall_due(self, turn: Turn) -> None:
        turn.remove(self)
        self.announce(turn, f"{self.gist} has run out")


def _due(turn: Turn, lasts: Lasts) -> int | None:
    return now(turn) + lasts if isinstance(lasts, int) else None


def _check_scene(lasts: Lasts) -> None:
    if lasts is Lifetime.NEXT_ROLL:
        message = "A modifier on the scene lasts for a time or until removed, not for one roll."
        raise Refusal(message, Code.INVALID, field="lasts")


def _as_spelt(turn: Turn, ability: str | None, targets: list[Character]) -> str | None:
    """The name as a sheet has it. A misspelt limit would never apply, and nobody would know."""
    if ability is None:
        return None
    for character in targets or turn.all(Character):
        if found := abilities_called(turn, character, ability):
            return found[0].name
    if targets:
        message = f"None of them has an ability called {ability}."
        raise Refusal(message, Code.NOT_FOUND, field="ability")
    return ability


class PushModifier(Command, ModifierTerms, tag="modifier.push"):
    """Puts a modifier on each of `characters`, or on all whom it `covers`.

    `lasts` is "next_roll", "until_removed" or game seconds. The entry has `modifiers`, the new ids.
    """

    characters: CharacterIds = ()
    covers: Covers | None = None

    def run(self, turn: Turn) -> None:
        targets = self._targets(turn)
        terms = replace(self, ability=_as_spelt(turn, self.ability, targets))
        modifier = Modifier(**terms_of(terms), due=_due(turn, self.lasts), pushed=turn.seq)
        if self.covers is Covers.SCENE:
            _check_scene(self.lasts)
            pushed = [turn.put(modifier.bound(turn))]
            modifier.announce(turn, modifier.in_words)
        else:
            pushed = [
                turn.put(replace(modifier, character=each.id).bound(turn)) for each in targets
            ]
            names: dict[Audience, list[str]] = {}
            for each, target in zip(pushed, targets, strict=True):
                names.setdefault(each.audience(turn.table), []).append(target.name)
            for audience, told in names.items():
                turn.say(f"{listed(told)}: {modifier.in_words}.", audience)
        turn.show("modifiers", [each.id for each in pushed], GM)

    def _targets(self, turn: Turn) -> list[Character]:
        if self.covers is Covers.SCENE:
            return []
        everyone = tuple(each.id for each in party(turn)) if self.covers else ()
        targets = several(turn, everyone + self.characters)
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

    def run(self, turn: Turn) -> None:
        old = turn.get(Modifier, self.modifier, "modifier")
        given = {name: getattr(self, name) for name in ("value", "label", "lasts", "hidden")}
        changes = {name: value for name, value in given.items() if value is not None}
        if self.limits:
            changes |= vars(self.limits)
        if self.limits and self.limits.ability != old.ability:
            bearers = several(turn, (old.character,)) if old.character else []
            changes["ability"] = _as_spelt(turn, self.limits.ability, bearers)
        if self.lasts is not None:
            changes["due"] = _due(turn, self.lasts)
        new = replace(old, **changes)
        if new == old:
            raise Refusal("Nothing has changed.")
        if new.character is None:
            _check_scene(new.lasts)
        if new.ability != old.ability:
            new = new.bound(turn)
        turn.put(replace(new, pushed=turn.seq))
        left = new if new.due is None else replace(new, lasts=new.due - now(turn))
        new.announce(turn, f"now {left.in_words}")


class WithdrawModifier(Command, tag="modifier.withdraw"):
    """Takes a modifier away."""

    modifier: ModifierId

    def run(self, turn: Turn) -> None:
        modifier = turn.get(Modifier, self.modifier, "modifier")
        turn.remove(modifier)
        modifier.announce(turn, f"{modifier.gist} is withdrawn")


@preparing(90)
def add_modifiers(turn: Turn, attempt: Attempt) -> None:
    if attempt.command.by_word or attempt.command.ruling:
        return
    riding = (*turn.all(Modifier, None), *turn.all(Modifier, attempt.character.id))
    fitting = [modifier for modifier in riding if modifier.fits(attempt.primary)]
    for modifier in fitting:
        attempt.add(modifier.label, modifier.value, hidden=modifier.hidden)
    if spent := [modifier for modifier in fitting if modifier.lasts is Lifetime.NEXT_ROLL]:
        attempt.costs.append(partial(_spend, turn, spent))


def _spend(turn: Turn, spent: list[Modifier]) -> None:
    for modifier in spent:
        turn.remove(modifier)
    turn.show("spent", spent, GM)
