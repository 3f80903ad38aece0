"""Skill groups, and links inside and outside them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Self

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.borrowing import borrowed
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.using import AbilityUse, Obstacle, use_ability, use_in
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, effect_in_force, effects_of
from rollwire_rules.in_media_res.groups import AbilityGroups, Shared, groups_of
from rollwire_rules.in_media_res.ladders import Levels, look_up
from rollwire_rules.in_media_res.last_use import LastUse, go_with, was_just_used
from rollwire_rules.in_media_res.option import Option, PriceLines, starting, when
from rollwire_rules.in_media_res.options.reach import Area
from rollwire_rules.in_media_res.parts import OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import PriceBasis, final_of, of_kind
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Name
from rollwire_rules.table.characters import whose
from rollwire_rules.table.clock import now
from rollwire_rules.words import counted, folded, listed

MOST_LINKS = 50
# By the number of abilities, this one included.
LINKED = {1: 0, 2: -3, 3: -5, 4: -8, 6: -10}


class SkillGroup(Shared, tag="skill_group"):
    """Several skills that go together. Each link inside the group counts as one skill fewer."""

    title = "Skill group"
    gist = "Several skills that go together."
    worth = "+3 for 2, +5 for 3; then house values, +6 to +9"
    starter = starting(name="Group")
    counts = "skills"
    shown_when = when(skills={"name": False})

    skills: Annotated[int, Field(min=0, max=1000, hint="Only for a group with no name")] = 0

    def price(self, basis: PriceBasis) -> PriceLines:
        value_of = basis.house.rules.group_value
        size = counted(self.skills, "skill")
        yield f"in {self.name or 'a group'} of {size}", value_of(self.skills)
        inside = sum(link.inside(basis) for link in basis.each(Linked) if not link.reversed)
        if inside:
            fewer = value_of(self.skills - inside) - value_of(self.skills)
            yield f"{counted(inside, 'link')} inside it", fewer

    def _is_one_web(self, ability: Ability, groups: AbilityGroups) -> bool:
        """Whether every member is linked to every other."""
        fellows = self.fellows(ability, groups)

        def work_out() -> bool:
            ids = {fellow.id for fellow in fellows}
            return all(
                ids <= {each.id, *(p.id for p in _partners(each, groups))} for each in fellows
            )

        return len(fellows) > 1 and groups.remember(("web", self.key), work_out)

    def check(self, ability: Ability, groups: AbilityGroups) -> None:
        if not self._is_one_web(ability, groups):
            return
        durations = {final_of(each).duration for each in self.fellows(ability, groups)}
        if sum(each.is_kept_up for each in durations) > 1:
            raise Refusal(
                "Skill group: When all are linked to all, those that are kept up need one duration."
            )

    def prepare(self, use: Use) -> None:
        if self._is_one_web(use.ability, use.groups):
            use.plan["upkeep"] = self.name or "its group"


def _partners(ability: Ability, groups: AbilityGroups) -> Iterator[Ability]:
    for link in of_kind(options_of(ability), Linked):
        yield from link.goes_with(groups)


class Linked(Option, tag="linked"):
    """Works only in unison with other abilities. One that lasts must be in effect, and then hampers nothing.

    Those that match in level, time and area can share one roll, and each pays its own costs.
    """

    title = "Linked"
    gist = "It works only along with another ability."
    worth = "-3 for two abilities, down to -10 for six"
    starter = starting(to=[])
    fixed = True
    per_use = False

    to: Annotated[
        tuple[Annotated[Name, Field(label="Ability", names="ability")], ...],
        Field(max=MOST_LINKS, label="Linked to", widget="abilities"),
    ]
    reversed: Annotated[
        bool, Field(label="This is a weapon or armor in a skill group, so links add value")
    ] = False
    # How many of the links are inside its skill group. A sheet knows; elsewhere, as many as fit.
    in_group: Annotated[Levels | None, Field(widget="none")] = None

    @property
    def _names(self) -> list[str]:
        return list({folded(name): name for name in self.to}.values())

    def inside(self, basis: PriceBasis) -> int:
        room = sum(max(0, group.skills - 1) for group in basis.each(SkillGroup))
        return min(len(self._names), room, room if self.in_group is None else self.in_group)

    def price(self, basis: PriceBasis) -> PriceLines:
        if not self.to:
            raise Refusal("Name at least one ability that it is linked to.")
        words = f"linked to {listed(self._names)}"
        inside = self.inside(basis)
        if self.reversed and not basis.each(SkillGroup):
            basis.forbid("Links add value only to a weapon or armor in a skill group.")
            inside = len(self._names)
        added = -look_up(LINKED, 1 + inside) if self.reversed else 0
        yield words, added + look_up(LINKED, 1 + len(self._names) - inside)

    def among(self, ability: Ability, groups: AbilityGroups) -> Self:
        for group in of_kind(options_of(ability), SkillGroup):
            if group.key:
                ids = {fellow.id for fellow in group.fellows(ability, groups)}
                return replace(
                    self, in_group=sum(each.id in ids for each in self.goes_with(groups))
                )
        return self

    def check(self, ability: Ability, groups: AbilityGroups) -> None:
        if folded(ability.name) in map(folded, self.to):
            raise Refusal("Linked: An ability cannot be linked to itself.")

    def doubts(self, ability: Ability, groups: AbilityGroups) -> Iterable[str]:
        return (f"The sheet has no {name} to link to." for name in self._missing(groups))

    def _missing(self, groups: AbilityGroups) -> list[str]:
        return [name for name in self._names if not groups.named(name)]

    def goes_with(self, groups: AbilityGroups) -> list[Ability]:
        return [ability for name in self._names if (ability := groups.named(name))]

    def _idle(self, usable: UsableAbility) -> Iterator[UsableAbility]:
        """The partners that are not in effect."""
        for ability in self.goes_with(usable.groups):
            if not effect_in_force(usable.tx, usable.user.id, ability.id):
                yield UsableAbility(tx=usable.tx, ability=ability, user=usable.user)

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        if missing := self._missing(usable.groups):
            return Obstacle(why=f"it is linked to {listed(missing)}, which the sheet lacks")
        if usable.ability.character != usable.user.id:
            at_hand = borrowed(usable.tx, usable.user)
            if kept := [each.name for each in self.goes_with(usable.groups) if each not in at_hand]:
                # A secret owner's other abilities are not the borrower's to know.
                known = whose(usable.tx, usable.ability).readers == EVERYONE
                what = listed(kept) if known else "something"
                return Obstacle(why=f"it is linked to {what}, which does not come with the prop")
        together = usable.choices.together
        for partner in self._idle(usable):
            if _must_come_first(usable, partner) and not (together and _qualify(usable, partner)):
                alternative = " or share the roll" if _qualify(usable, partner) else ""
                return Obstacle(why=f"{partner.ability.name} must be in effect{alternative}")
        return None

    def lapse(self, usable: UsableAbility, effect: Effect | None) -> str | None:
        if missing := self._missing(usable.groups):
            return f"it is linked to {listed(missing)}, which the sheet lacks"
        for partner in self._idle(usable):
            # One that was used in unison may still be waiting out its delay.
            if partner.lasts and not effects_of(usable.tx, usable.user.id, partner.ability.id):
                return f"{partner.ability.name} is no longer in effect"
        return None

    def report(self, usable: UsableAbility, status: Status) -> None:
        if any(
            _qualify(usable, each) and _must_come_first(usable, each) for each in self._idle(usable)
        ):
            status.choices.append("together")

    def bring_in(self, use: Use) -> None:
        use.takes("together")
        attempt, is_blocked = use.attempt, self.obstacle(use) is not None
        for partner in () if is_blocked or use.rides_on else self._idle(use):
            name = partner.ability.name
            if use_in(attempt, use.user, partner.ability):
                continue
            if use.is_prepaid or was_just_used(use, partner):
                use.remark(f"In unison with {name}, just used")
                use.follows.append(partner)
            elif len(attempt.uses) > MOST_LINKS:
                why = f"one roll joins at most {MOST_LINKS} linked abilities"
                use.core.obstacles.append(Obstacle(why=why))
                return
            else:
                use.remark(
                    f"One roll with {name}" if _qualify(use, partner) else f"Uses {name} too"
                )
                use_ability(use.tx, attempt, use.user, partner.ability, UseRole.LINKED, by=use.core)

    def prepare(self, use: Use) -> None:
        for partner in use.follows:
            use.pay(partial(go_with, use, partner))


def _any_is_linked(abilities: list[Ability]) -> bool:
    return any(isinstance(option, Linked) for each in abilities for option in options_of(each))


def note_the_use(tx: Transaction, core: AbilityUse) -> None:
    if not tx.index(Ability, core.ability.character, _any_is_linked):
        return
    groups = groups_of(tx, core.ability.character)
    linked_to = groups.remember(
        "linked to",
        lambda: {each.id for one in groups.abilities for each in _partners(one, groups)},
    )
    if core.ability.id not in linked_to:
        return
    usable = UsableAbility(tx=tx, ability=core.ability, user=core.user)
    bringer = core.by and core.by.noted(Use)
    prepaid = bool(bringer and _links_back(bringer, usable) and not _qualify(bringer, usable))
    if not usable.lasts and (core.by is None or prepaid):
        use = core.noted(Use)
        followed = (each.ability.id for each in (use.follows if use else ()))
        joined = {*(each.ability.id for each in core.attempt.uses), *followed}
        last = replace(usable.state(LastUse), at=now(tx), prepaid=prepaid)
        core.attempt.costs.append(lambda: tx.put(replace(last, gone_with=tuple(sorted(joined)))))


def _links_back(usable: UsableAbility, partner: UsableAbility) -> bool:
    return any(each.id == usable.ability.id for each in _partners(partner.ability, usable.groups))


def _must_come_first(usable: UsableAbility, partner: UsableAbility) -> bool:
    """A lasting partner must be in effect first, unless each is linked to the other."""
    return partner.lasts and not _links_back(usable, partner)


def _qualify(one: UsableAbility, other: UsableAbility) -> bool:
    def basis(usable: UsableAbility) -> tuple[object, ...]:
        widened = sum(area.levels for area in usable.each(Area))
        return (
            usable.ability.level,
            usable.final.time,
            folded(OptionTraits.of(usable.ability).area or ""),
            widened,
        )

    return basis(one) == basis(other)
