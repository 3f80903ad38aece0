"""Psychic Leader: several characters' power in one act."""

from functools import partial
from typing import Annotated

from rollwire_rules.borigon.power_parts import PowerChoices, PowerCondition
from rollwire_rules.borigon.powers.kinds import psychic_type_of, use_condition
from rollwire_rules.d10.abilities import Ability, AbilityName, abilities_called, ability_named
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.using import use_ability
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import (
    Character,
    CharacterId,
    CharacterRecord,
    controlled,
    several,
)
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.words import counted


class Lending(CharacterRecord, tag="lending"):
    """A player's consent to one act under a leader. A character gives one at a time."""

    noun = "consent to be led"
    when_gone = "ends"

    ability: str | None = None
    leader: Annotated[str | None, Field(reads="led by {}")] = None

    def needs(self) -> tuple[str | None, ...]:
        return self.character, self.ability, self.leader


class LeaderRules(HouseRules, tag="leader_rules"):
    """The chapter does not say how many psychics a leader can join together."""

    title = "Psychic Leader"

    followers: Annotated[int, Field(min=1, max=50, label="Followers for each level")] = 1


def most_followers(tx: Transaction, character: Character, attempt: Attempt | None = None) -> int:
    leading = use_condition(tx, attempt, character, PowerCondition.PSYCHIC_LEADER)
    return leading.level * tx.one(LeaderRules).followers if leading else 0


def same_power(tx: Transaction, character: Character, power: Ability) -> Ability | None:
    """That character's best psychic power of the same name."""
    namesakes = filter(psychic_type_of, abilities_called(tx, character, power.name))
    return max(namesakes, key=lambda ability: ability.level, default=None)


def has_consent(tx: Transaction, follower: Character, leader: Character, power: Ability) -> bool:
    lending = tx.one(Lending, follower.id)
    lent = tx.find(Ability, lending.ability)
    if lent and lending.leader == leader.id and same_power(tx, follower, lent) == power:
        return True
    return tx.authority.approved or follower.owner == tx.actor.id


def join_powers(tx: Transaction, attempt: Attempt) -> None:
    if not PowerChoices.of(attempt.command).joined_by:
        return
    leader, power = attempt.character, attempt.used
    if power is None or not psychic_type_of(power):
        raise Refusal("Others can join only a psychic power.", field="joined_by")
    followers = several(tx, PowerChoices.of(attempt.command).joined_by, "joined_by")
    if len(followers) > (most := most_followers(tx, leader, attempt)):
        limit = f"can lead {counted(most, 'other')}" if most else "is no Psychic Leader just now"
        raise Refusal(f"{leader.name} {limit}.", field="joined_by")
    for follower in followers:
        theirs = _joining_power(tx, follower, leader, power)
        use_ability(tx, attempt, follower, theirs, UseRole.FOLLOWER)


def add_followers(tx: Transaction, attempt: Attempt) -> None:
    for use in attempt.uses:
        if use.role is UseRole.FOLLOWER:
            use.add(use.name, use.level)
            attempt.costs.append(partial(_use_up_consent, tx, attempt, use.user))


def _joining_power(
    tx: Transaction, follower: Character, leader: Character, power: Ability
) -> Ability:
    theirs = same_power(tx, follower, power)
    if follower.id == leader.id or not follower.approved:
        raise Refusal(f"{follower.name} cannot join this act.", field="joined_by")
    if theirs is None:
        raise Refusal(f"{follower.name} does not have {power.name}.", field="joined_by")
    if not has_consent(tx, follower, leader, theirs):
        message = f"{follower.name}'s player has to lend {power.name} to {leader.name} first."
        raise Refusal(message, field="joined_by")
    return theirs


def _use_up_consent(tx: Transaction, attempt: Attempt, follower: Character) -> None:
    lending = tx.one(Lending, follower.id)
    if lending.leader == attempt.character.id:
        tx.remove(lending)


class LendPower(Command, tag="power.lend"):
    """Lets a Psychic Leader draw once on this power, at its usual detriment. No `leader` takes it back."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    leader: CharacterId | None = None

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        power = ability_named(tx, character, self.ability)
        lending = tx.one(Lending, character.id)
        if self.leader is None:
            if lending.ability != power.id:
                raise Refusal(f"{power.name} is not lent to anyone.", field="ability")
            tx.remove(lending)
            tx.say(f"{character.name} takes back {power.name}.", character.readers)
            return
        leader = tx.get(Character, self.leader, "leader")
        if not (psychic_type_of(power) and can_lead(tx, leader, power)):
            message = f"{leader.name} is no other Psychic Leader with {power.name}."
            raise Refusal(message, field="leader")
        tx.put(Lending(id=lending.id, character=character.id, ability=power.id, leader=leader.id))
        tx.say(f"{character.name} lends {power.name} to {leader.name}.", character.readers)


def can_lead(tx: Transaction, leader: Character, power: Ability) -> bool:
    """Only the party needs consent: the GM's own leaders draw on whoever the GM names."""
    is_another = leader.id != power.character and leader.readers == EVERYONE
    return is_another and bool(most_followers(tx, leader) and same_power(tx, leader, power))
