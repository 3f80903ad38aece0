"""Cooperative: others join in, and each adds to the roll."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Annotated, Literal

from rollwire_rules.d10.abilities import Ability, abilities_called
from rollwire_rules.d10.fights.showing import is_known
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt, GmQuestion
from rollwire_rules.d10.using import Obstacle, unable_to_act, use_ability
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.ladders import Levels, look_up
from rollwire_rules.in_media_res.option import Option, PriceLines, starting
from rollwire_rules.in_media_res.options.prop import Prop
from rollwire_rules.in_media_res.options.reach import Area, Range
from rollwire_rules.in_media_res.parts import OptionTraits
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.in_media_res.use import Use, primary_use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, several
from rollwire_rules.words import counted, folded, listed

PEOPLE = {2: 3, 3: 5, 4: 6}
ANY_NUMBER = 7


class Peers(StrEnum):
    ANY = "any"
    COOPERATIVE = "cooperative"

    @property
    def label(self) -> str:
        return "Any who have it" if self is Peers.ANY else "Any who have it as cooperative"


PEERS = {
    Peers.ANY: ("cooperative with any who have it", 3),
    Peers.COOPERATIVE: ("cooperative with any who have it as cooperative", 1),
}


class Cooperative(Option, tag="cooperative"):
    """Partners can join in, each for a bonus: so many people, or any peers with the same ability.

    Or it takes cooperation away from a skill that normally allows it. The book's table skips
    from 5 people to any number, so +7 for 6 or more is house.
    """

    title = "Cooperative"
    gist = "Partners can join in for a bonus."
    worth = "+3 to +7 for people; +3 or +1 for peers; -5 if removed; +1 an extra type"
    starter = starting(people=2)
    one_of = ("people", "peers", "removed")

    people: Annotated[
        Annotated[int, Field(min=2, max=1000)] | Literal["unlimited"] | None,
        Field(hint="The hero included"),
    ] = None
    peers: Annotated[Peers | None, Field(label="Or peers")] = None
    removed: Annotated[bool, Field(label="Or removed from a normally cooperative skill")] = False
    extra_types: Annotated[Levels, Field(hint="Magic, psychic and so on")] = 0

    def price(self, basis: PriceBasis) -> PriceLines:
        if sum(map(bool, (self.people, self.peers, self.removed))) != 1:
            raise Refusal("Give one of people, peers and removed.")
        if self.removed:
            if not basis.cooperates:
                basis.forbid("It can be removed only from a normally cooperative skill.")
            yield "never cooperative", -5
        elif self.peers:
            yield PEERS[self.peers]
        elif isinstance(self.people, int):
            table = PEOPLE | {6: basis.house.rules.people_over_5}
            yield f"cooperative for {self.people}", look_up(table, self.people)
        else:
            yield "cooperative for any number", ANY_NUMBER
        if self.extra_types:
            yield f"across {counted(self.extra_types, 'more type')}", self.extra_types


def _cooperates(usable: UsableAbility) -> bool:
    options = usable.each(Cooperative)
    return not options[-1].removed if options else bool(OptionTraits.of(usable.ability).cooperates)


def offer_partners(usable: UsableAbility, status: Status) -> None:
    if _cooperates(usable):
        status.choices.append("partners")


# An ability's type, such as psychic or magic, where another game knows it.
ability_types: Hook[Callable[[Ability], str | None]] = Hook()


def _type_of(usable: UsableAbility) -> str:
    ability = usable.ability
    known = (find(ability) for find in usable.tx.handlers(ability_types))
    return folded(OptionTraits.of(ability).nature or next(filter(None, known), ability.kind))


def _definitions(usable: UsableAbility) -> tuple[object, ...]:
    own, final = OptionTraits.of(usable.ability), usable.final
    return (
        (final.time, final.time_count or 1),
        (final.duration, final.duration_count or 1),
        (folded(own.range or ""), sum(each.levels for each in usable.each(Range))),
        (folded(own.area or ""), sum(each.levels for each in usable.each(Area))),
    )


def _peer_of(use: Use, partner: Character, peers: Peers) -> UsableAbility:
    mine = UsableAbility(tx=use.tx, ability=use.ability, user=use.user)
    for ability in abilities_called(use.tx, partner, use.ability.name):
        theirs = UsableAbility(tx=use.tx, ability=ability, user=partner)
        if _definitions(theirs) == _definitions(mine) and (
            peers is Peers.ANY or _cooperates(theirs)
        ):
            return theirs
    kind = "a cooperative" if peers is Peers.COOPERATIVE else "the same"
    raise use.refuse(f"needs peers, and {partner.name} lacks {kind} one", "partners")


def bring_in_partners(tx: Transaction, attempt: Attempt) -> None:
    use = primary_use(attempt)
    if use is None or not use.choices.partners:
        return
    partners = several(tx, use.choices.partners, "partners")
    if not _cooperates(use):
        raise use.refuse("is not cooperative", "partners")
    option = (use.each(Cooperative) or [Cooperative()])[-1]
    if isinstance(option.people, int) and len(partners) >= option.people:
        raise use.refuse(f"has room for {counted(option.people - 1, 'partner')}", "partners")
    types = {_type_of(use)}
    for partner in partners:
        if partner.id == use.user.id:
            raise Refusal(f"{partner.name} is using it already.", field="partners")
        for obstacle in unable_to_act(tx, attempt, partner):
            raise Refusal(f"{obstacle.why}.", field="partners")
        if option.peers:
            theirs = _peer_of(use, partner, option.peers)
            types.add(_type_of(theirs))
            use_ability(tx, attempt, partner, theirs.ability, UseRole.PARTNER)
    if len(types) > 1 + option.extra_types:
        why = f"joins {counted(1 + option.extra_types, 'type')}, and these are {listed(sorted(types))}"
        raise use.refuse(why, "partners")


def count_partners(use: Use) -> None:
    bonus = use.rules.partner_bonus
    peers = {each.user.id: each for each in use.attempt.uses if each.role is UseRole.PARTNER}
    for partner in several(use.tx, use.choices.partners or (), "partners"):
        add = peers[partner.id].add if partner.id in peers else use.attempt.add
        # Whoever may read the user's sheet reads this line.
        is_named = use.user.owner is None or is_known(use.tx, partner)
        add(f"{partner.name if is_named else 'Someone'} joins in", bonus)


def ask_before_partners_pay(tx: Transaction, attempt: Attempt) -> None:
    """One player cannot spend what is another's, so the GM answers for them."""
    for core in attempt.uses:
        if core.root.role is UseRole.PARTNER and core.has_a_cost and core.user.owner != tx.actor.id:
            title = f"{attempt.character.name} asks {core.user.name} to join in"
            attempt.gm_questions.append(GmQuestion(title, f"{core.name} has a cost to pay."))


def helping_from_a_prop(use: Use) -> Iterator[Obstacle]:
    """A prop's ability adds to its user's own skill only if it is cooperative."""
    props = use.each(Prop)
    if not props or use.core.role is not UseRole.HELPER or _cooperates(use):
        return
    primary = use.attempt.primary.ability
    if primary is None or primary not in props[0].fellows(use.ability, use.groups):
        yield Obstacle(why="it comes from a prop and is not cooperative, so it cannot help")
