"""What the sheet and the roll builder show of a character's powers."""

from collections.abc import Iterator

from rollwire_rules.borigon.crafting import adds_pips
from rollwire_rules.borigon.power_parts import PowerTraits, Spell, World
from rollwire_rules.borigon.powers.costs import relieved, toll_for
from rollwire_rules.borigon.powers.detriments import Pool
from rollwire_rules.borigon.powers.kinds import psychic_type_of, style_of
from rollwire_rules.borigon.powers.psychic import CONCENTRATION
from rollwire_rules.borigon.powers.psychic_leader import (
    can_lead,
    has_consent,
    most_followers,
    same_power,
)
from rollwire_rules.borigon.powers.rites import NextStep, awaits_the_gm, next_step, rite_of
from rollwire_rules.borigon.powers.supernatural import REACH, spells_of
from rollwire_rules.d10.abilities import Ability, Kind
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.using import blank_attempt, trial_use, use_ability
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, CharacterId, party


class WorldInReach(Shape):
    world: World
    bonus: int


class Follower(Shape):
    character: str
    name: str
    level: int
    consents: bool
    # Why their power cannot join just now.
    why_not: str | None = None


class PowerStanding(Shape):
    ability: str
    sort: str
    pool: Pool
    pips: int
    seconds: int = 0
    # The seconds of concentration that earn +1.
    concentration: int | None = None
    followers: tuple[Follower, ...] = ()
    leaders: tuple[str, ...] = ()
    spells: tuple[Spell, ...] = ()
    worlds: tuple[WorldInReach, ...] = ()
    next_step: NextStep | None = None
    adds_pips: bool = False
    under_way: bool = False
    # The next step has been rolled, and its result is held back in the GM's queue.
    awaits_the_gm: bool = False


class PowersStanding(Shape):
    powers: tuple[PowerStanding, ...]


class ReadPowers(Question, tag="powers.read"):
    """Each of a character's powers: what a use costs, the choices it offers, and its rite's place."""

    character: CharacterId

    def answer(self, tx: Transaction) -> PowersStanding:
        character = tx.get(Character, self.character, "character")
        powers = (each for each in tx.all(Ability, character.id) if each.kind is Kind.POWER)
        leaders = [each for each in party(tx) if most_followers(tx, each)]
        return PowersStanding(
            powers=tuple(_standing(tx, character, power, leaders) for power in powers)
        )


def _standing(
    tx: Transaction, character: Character, power: Ability, leaders: list[Character]
) -> PowerStanding:
    toll = relieved(tx, toll_for(tx, power), None, character)
    style, psychic_type = style_of(power), psychic_type_of(power)
    reach = REACH[style] if style else {}
    magic = ", ".join(filter(None, (style and style.label, PowerTraits.of(power).power_type)))
    return PowerStanding(
        ability=power.id,
        sort=f"Psychic, {psychic_type}" if psychic_type else magic,
        pool=toll.pool,
        pips=toll.pips(),
        seconds=trial_use(tx, character, power).seconds if psychic_type else 0,
        concentration=CONCENTRATION.get(psychic_type) if psychic_type else None,
        followers=tuple(_followers(tx, character, power)) if psychic_type else (),
        leaders=tuple(each.id for each in leaders if psychic_type and can_lead(tx, each, power)),
        spells=tuple(spells_of(power)) if style else (),
        worlds=tuple(WorldInReach(world=world, bonus=sum(reach[world])) for world in reach),
        next_step=next_step(tx, power),
        adds_pips=adds_pips(power),
        under_way=rite_of(tx, power) is not None,
        awaits_the_gm=awaits_the_gm(tx, power),
    )


def _followers(tx: Transaction, leader: Character, power: Ability) -> Iterator[Follower]:
    for other in tx.all(Character) if most_followers(tx, leader) else ():
        if other.id != leader.id and other.approved and (theirs := same_power(tx, other, power)):
            use = use_ability(tx, blank_attempt(tx, leader, power), other, theirs, UseRole.FOLLOWER)
            obstacles = (each.words(tx) for each in use.obstacles if not each.choice)
            yield Follower(
                character=other.id,
                name=other.name,
                level=use.level,
                consents=has_consent(tx, other, leader, theirs),
                why_not=next(obstacles, None),
            )
