"""Cooperative: others join in, and each adds to the roll."""

from enum import StrEnum
from typing import Annotated, Literal

from rollwire_rules.d10.abilities import abilities_called
from rollwire_rules.in_media_res.ladders import Levels, look_up
from rollwire_rules.in_media_res.option import Option, PriceLines, starting
from rollwire_rules.in_media_res.parts import OptionTraits
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, several
from rollwire_rules.words import counted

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

    def prepare(self, use: Use) -> None:
        partners = several(use.tx, use.choices.partners or (), "partners")
        if isinstance(self.people, int) and len(partners) >= self.people:
            raise use.refuse(f"has room for {counted(self.people - 1, 'partner')}", "partners")
        for partner in partners:
            if self.peers and not self._is_peer(use, partner):
                kind = "a cooperative" if self.peers is Peers.COOPERATIVE else "the same"
                raise use.refuse(f"needs peers, and {partner.name} lacks {kind} one", "partners")

    def _is_peer(self, use: Use, partner: Character) -> bool:
        for ability in abilities_called(use.tx, partner, use.ability.name):
            theirs = UsableAbility(tx=use.tx, ability=ability, user=partner)
            alike = all(
                getattr(theirs.final, definition) == getattr(use.final, definition)
                for definition in ("time", "duration", "range", "area")
            )
            if alike and (self.peers is Peers.ANY or _cooperates(theirs)):
                return True
        return False


def _cooperates(usable: UsableAbility) -> bool:
    options = usable.each(Cooperative)
    return not options[-1].removed if options else bool(OptionTraits.of(usable.ability).cooperates)


def offer_partners(usable: UsableAbility, status: Status) -> None:
    if _cooperates(usable):
        status.choices.append("partners")


def count_partners(use: Use) -> None:
    for partner in several(use.tx, use.choices.partners or (), "partners"):
        if not _cooperates(use):
            raise use.refuse("is not cooperative", "partners")
        if partner.id == use.user.id:
            raise Refusal(f"{partner.name} is using it already.", field="partners")
        use.attempt.add(f"{partner.name} joins in", use.rules.partner_bonus)
