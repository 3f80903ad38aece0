"""Conditions at work: standing penalties, what a roll on one sets off, and a curse's way out."""

from collections.abc import Iterator
from typing import Annotated

from rollwire_rules.borigon.history.training import OfAnAbility
from rollwire_rules.borigon.skill_parts import Onset, SkillTraits
from rollwire_rules.d10.abilities import Ability, AbilityName, Kind, ability_named
from rollwire_rules.d10.lasting.effects import Lasting
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled
from rollwire_rules.d10.using import Obstacle, trial_use, use_if_ready
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import GM, Audience
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Sentence
from rollwire_rules.table.characters import Character, CharacterId, controlled
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import signed


class Episode(OfAnAbility, Lasting, tag="episode"):
    """A condition that a roll has set off. It lasts until the GM says that its cause is gone."""

    when_gone = None
    noun = "bout"

    cannot_act: bool = False
    penalty: Annotated[int, Field(min=0, max=1_000_000, correctable=True)] = 0

    def title(self, tx: Transaction) -> str:
        return self.subject(tx).name

    def amount(self, tx: Transaction) -> int | None:
        return -self.penalty or None

    def until(self, tx: Transaction) -> str:
        return "cannot act until it passes" if self.cannot_act else "until it passes"

    def ending(self, tx: Transaction) -> Command:
        return EndEpisode(character=self.character, ability=self.ability)

    def count_in(self, tx: Transaction, attempt: Attempt) -> None:
        if not _onset(attempt):
            attempt.add(self.title(tx), -self.penalty)


def _standing_penalties(abilities: list[Ability]) -> dict[str, list[Ability]]:
    by_attribute: dict[str, list[Ability]] = {}
    for ability in abilities:
        condition = SkillTraits.of(ability).condition
        if condition is None:
            continue
        for attribute in condition.penalty_on:
            by_attribute.setdefault(attribute, []).append(ability)
    return by_attribute


def _onset(attempt: Attempt) -> Onset | None:
    """Rolling a Phobia or the like is no action of the character's, so nothing hinders it."""
    rolled = SkillTraits.of(attempt.used).condition if attempt.used else None
    return rolled.onset if rolled else None


def seizures(tx: Transaction, attempt: Attempt, character: Character) -> Iterator[Obstacle]:
    for episode in tx.all(Episode, character.id):
        if episode.cannot_act and not _onset(attempt):
            why = f"{character.name} cannot act while {episode.subject(tx).name} lasts"
            yield Obstacle(why=why, gm_may=True)


def apply_conditions(tx: Transaction, attempt: Attempt) -> None:
    if onset := _onset(attempt):
        sets_off = Seizure if onset is Onset.CANNOT_ACT else Sickness
        attempt.consequences.append(sets_off(ability=attempt.primary.id))
        return
    penalties = tx.index(Ability, attempt.character.id, _standing_penalties)
    primary = penalties and tx.find(Ability, attempt.primary.id)
    if primary and primary.kind is not Kind.CONDITION:
        hindering = {each.id: each for code in primary.basis for each in penalties.get(code, ())}
        for condition in hindering.values():
            _hinder(tx, attempt, condition)


def _hinder(tx: Transaction, attempt: Attempt, condition: Ability) -> None:
    """A passive use. The roller cannot escape it by leaving one of its choices unmade."""
    bearer = attempt.character
    use = use_if_ready(tx, attempt, bearer, condition, UseRole.PASSIVE)
    use = use or trial_use(tx, bearer, condition, UseRole.PASSIVE)
    if not use.is_ruled_out(tx):
        attempt.add(condition.name, -use.level)


class SetsOff(Consequence):
    ability: str

    def begin(self, tx: Transaction, rolled: Rolled, *, cannot_act: bool, penalty: int) -> None:
        tx.say(self.summary(tx, rolled) or "", rolled.audience)
        condition = tx.get(Ability, self.ability)
        episode = Episode(
            id=Episode.id_for(condition),
            character=condition.character,
            ability=condition.id,
            cannot_act=cannot_act,
            penalty=penalty,
        )
        tx.put(episode)


class Seizure(SetsOff, tag="seizure"):
    discloses = Discloses.THE_OUTCOME

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        condition = tx.find(Ability, self.ability)
        if condition is None or not rolled.verdict.succeeded:
            return None
        return f"{condition.name} takes hold: {rolled.character.name} cannot act."

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        self.begin(tx, rolled, cannot_act=True, penalty=0)


class Sickness(SetsOff, tag="sickness"):
    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        condition = tx.find(Ability, self.ability)
        if condition is None or not rolled.verdict.succeeded:
            return None
        name, penalty = rolled.character.name, rolled.verdict.result
        return f"{condition.name} takes hold: {name} is at {signed(-penalty)} on other rolls."

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        self.begin(tx, rolled, cannot_act=False, penalty=rolled.verdict.result)


class EndEpisode(Command, tag="condition.end"):
    """Ends what a roll on a condition set off. A player's word for it waits for the GM."""

    who = Who.SEATED
    tells_its_changes = True

    character: CharacterId
    ability: AbilityName

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        condition = ability_named(tx, character, self.ability)
        episode = Episode.of(tx, condition)
        if episode is None:
            raise Refusal(f"{condition.name} has not been set off.", field="ability")
        news = f"{character.name}'s {condition.name} passes"
        if ask_gm(tx, self, news, character, about=(episode.id,)):
            return
        tx.remove_whole(episode)
        tx.say(f"{news}.", character.readers)


class WayOut(OfAnAbility, tag="way_out"):
    text: Annotated[str, Field(reads="{}")]
    known: Annotated[bool, Field(reads="known to the player")] = False

    def audience(self, table: Table) -> Audience:
        return super().audience(table) if self.known else GM


class WriteWayOut(Command, tag="condition.way_out"):
    """Notes how a curse, or any condition, can be escaped. It is the GM's secret until `known`."""

    character: CharacterId
    ability: AbilityName
    text: Annotated[Sentence, Field(min=1, label="The way out")]
    known: Annotated[bool, Field(label="The character knows it")] = False

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        condition = ability_named(tx, character, self.ability)
        way_out = WayOut(
            id=WayOut.id_for(condition),
            character=character.id,
            ability=condition.id,
            text=self.text,
            known=self.known,
        )
        news = f"The way out of {character.name}'s {condition.name}: {self.text}"
        tx.say(news, tx.audience_of(tx.put(way_out)))
