"""Psychic Leader: several characters' power in one act."""

from functools import partial

from rollwire_rules.borigon.power_parts import PowerCondition
from rollwire_rules.borigon.powers.costs import toll_for
from rollwire_rules.borigon.powers.detriments import change_detriment
from rollwire_rules.borigon.powers.kinds import condition_level, psychic_type_of
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE, GM, Game
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.abilities import Ability, AbilityName, abilities_called, ability_named
from rollwire_rules.table.characters import (
    Belonging,
    Character,
    CharacterId,
    controlled,
    several,
)
from rollwire_rules.table.rolling.attempt import Attempt, preparing
from rollwire_rules.words import counted


class Lending(Belonging, tag="lending"):
    """A player's consent to one act under a leader. A character gives one at a time."""

    ability: str | None = None
    leader: str | None = None

    def needs(self) -> tuple[str | None, ...]:
        return self.character, self.ability, self.leader


def most_followers(turn: Turn, character: Character) -> int:
    return condition_level(turn, character.id, PowerCondition.PSYCHIC_LEADER)


def same_power(turn: Turn, character: Character, power: Ability) -> Ability | None:
    """That character's best psychic power of the same name."""
    namesakes = filter(psychic_type_of, abilities_called(turn, character, power.name))
    return max(namesakes, key=lambda ability: ability.level, default=None)


def has_consent(turn: Turn, follower: Character, leader: Character, power: Ability) -> bool:
    lending = turn.one(Lending, follower.id)
    lent = turn.find(Ability, lending.ability)
    if lent and lending.leader == leader.id and same_power(turn, follower, lent) == power:
        return True
    return turn.as_gm or follower.owner == turn.actor.id


@preparing(53)
def join_powers(turn: Turn, attempt: Attempt) -> None:
    if not attempt.command.joined_by:
        return
    leader, power = attempt.character, attempt.primary.ability
    if power is None or not psychic_type_of(power):
        raise Refusal("Others can join only a psychic power.", field="joined_by")
    followers = several(turn, attempt.command.joined_by, "joined_by")
    if len(followers) > (most := most_followers(turn, leader)):
        limit = f"can lead {counted(most, 'other')}" if most else "is no Psychic Leader"
        raise Refusal(f"{leader.name} {limit}.", field="joined_by")
    for follower in followers:
        theirs = _joining_power(turn, follower, leader, power)
        is_secret = follower.readers != EVERYONE and leader.readers == EVERYONE
        attempt.add(f"{follower.name}'s {theirs.name}", theirs.level, hidden=is_secret)
        attempt.costs.append(partial(_pay, turn, attempt, follower, theirs))


def _joining_power(turn: Turn, follower: Character, leader: Character, power: Ability) -> Ability:
    theirs = same_power(turn, follower, power)
    if follower.id == leader.id or not follower.approved:
        raise Refusal(f"{follower.name} cannot join this act.", field="joined_by")
    if theirs is None:
        raise Refusal(f"{follower.name} does not have {power.name}.", field="joined_by")
    if not has_consent(turn, follower, leader, theirs):
        message = f"{follower.name}'s player has to lend {power.name} to {leader.name} first."
        raise Refusal(message, field="joined_by")
    return theirs


def _pay(turn: Turn, attempt: Attempt, follower: Character, power: Ability) -> None:
    lending = turn.one(Lending, follower.id)
    if lending.leader == attempt.character.id:
        turn.remove(lending)
    toll = toll_for(turn, power)
    to = attempt.audience if follower.readers == EVERYONE else GM
    change_detriment(turn, follower, toll.pool, toll.pips(), f"for joining {power.name}", to)


class LendPower(Command, tag="power.lend"):
    """Lets a Psychic Leader draw once on this power, at its usual detriment. No `leader` takes it back."""

    who = Who.SEATED
    game = Game.BORIGON

    character: CharacterId
    ability: AbilityName
    leader: CharacterId | None = None

    def run(self, turn: Turn) -> None:
        character = controlled(turn, self.character)
        power = ability_named(turn, character, self.ability)
        lending = turn.one(Lending, character.id)
        if self.leader is None:
            if lending.ability != power.id:
                raise Refusal(f"{power.name} is not lent to anyone.", field="ability")
            turn.remove(lending)
            turn.say(f"{character.name} takes back {power.name}.", character.readers)
            return
        leader = turn.get(Character, self.leader, "leader")
        if not (psychic_type_of(power) and can_lead(turn, leader, power)):
            message = f"{leader.name} is no other Psychic Leader with {power.name}."
            raise Refusal(message, field="leader")
        turn.put(Lending(id=lending.id, character=character.id, ability=power.id, leader=leader.id))
        turn.say(f"{character.name} lends {power.name} to {leader.name}.", character.readers)


def can_lead(turn: Turn, leader: Character, power: Ability) -> bool:
    """Only the party needs consent: the GM's own leaders draw on whoever the GM names."""
    is_another = leader.id != power.character and leader.readers == EVERYONE
    return is_another and bool(most_followers(turn, leader) and same_power(turn, leader, power))
