"""Prop: abilities that come from a device, which can be lost, thrown or handed over."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Self

from rollwire_rules.d10.abilities import Ability, AbilityName
from rollwire_rules.d10.using import Obstacle
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE, Record
from rollwire_rules.engine.table import ANY_CHARACTER, Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, drop
from rollwire_rules.in_media_res.groups import AbilityGroups, Shared, groups_of, shared_name
from rollwire_rules.in_media_res.ladders import (
    Definitions,
    Label,
    look_up,
)
from rollwire_rules.in_media_res.option import Option, PriceLines, starting, when
from rollwire_rules.in_media_res.options.linked import SkillGroup
from rollwire_rules.in_media_res.options.reach import Area
from rollwire_rules.in_media_res.options.user_selection import UserSelection
from rollwire_rules.in_media_res.parts import OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import PriceBasis, final_of, of_kind
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import UsableAbility, controlled_ability
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId, CharacterRecord, whose
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import folded, listed

PROP = {1: -3, 2: -6, 3: -8, 4: -10, 6: -12}
ONLY_ITSELF = "affects only the prop, so throwing it reaches nobody"


def _affects_only_itself(own: Definitions, options: Sequence[Option]) -> bool:
    widened = sum(area.levels for area in of_kind(options, Area))
    return folded(own.area or "") == "self" and widened <= 0


class Whereabouts(CharacterRecord, tag="prop"):
    """Where a prop is. It is on its owner's sheet, and with no `holder` the owner has it."""

    when_gone = None

    key: Annotated[str, Field(bookkeeping=True)]
    lost: Annotated[bool, Field(label="Put down or lost", reads="put down or lost")] = False
    holder: Annotated[str | None, Field(label="Borrower", reads="lent to {}")] = None
    users: Annotated[tuple[str, ...], Field(label="Those who may use it")] = ()

    def name_at(self, table: Table) -> str:
        return shared_name(table, self.character, self.key)

    @property
    def is_listed(self) -> bool:
        return False

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, self.holder)

    def without(self, tx: Transaction, gone: Mapping[str, Record]) -> Self:
        """It lies where its holder was, until the GM says who finds it."""
        owner = whose(tx, self)
        alone = tx.find(Ability, self.key)
        members = [alone] if alone else groups_of(tx, owner.id).members.get(self.key, [])
        if names := listed(each.name for each in members):
            tx.say(f"Nobody now holds the prop for {owner.name}'s {names}.", owner.readers)
        return replace(self, lost=True, holder=None)

    @property
    def held_by(self) -> str | None:
        return None if self.lost else self.holder or self.character


class Prop(Shared, tag="prop"):
    """It comes from a device that must be in hand. Whoever is handed the prop can use it, if allowed.

    The prop's build skill is one of its abilities, and a skill group counts as one.
    """

    title = "Prop"
    gist = "It comes from a device that must be in hand."
    worth = "-3 for one ability, down to -12 for six; +1 if thrown; up to +10 for choosing users"
    starter = starting(name="Device")
    counts = "abilities"
    agreed = ("own_scale", "user_selection")
    shown_when = when(abilities={"name": False})

    abilities: Annotated[int, Field(min=0, max=1000, hint="Only for a prop with no name")] = 0
    build: Annotated[bool, Field(label="This is the prop's build skill")] = False
    throwable: Annotated[bool, Field(label="Can be thrown at a distant target")] = False
    own_scale: Annotated[bool, Field(label="Works at its own scale, as artillery does")] = False
    only_for: Annotated[Label, Field(hint="Such as the hero, or magicians. Blank for anyone")] = ""
    user_selection: Annotated[UserSelection | None, Field(label="The hero chooses its users")] = (
        None
    )

    def price(self, basis: PriceBasis) -> PriceLines:
        count = max(1, self.abilities)
        part = "build of" if self.build else "from"
        size = "1 ability" if count == 1 else f"{count} abilities"
        yield f"{part} {self.name or 'a prop'} ({size})", look_up(PROP, count)
        if self.throwable:
            if _affects_only_itself(basis.own, basis.options):
                basis.forbid(f"An area of self {ONLY_ITSELF}. Raise its area to individual.")
            yield "can be thrown", 1
        if self.own_scale:
            yield "at its own scale", 0
        if self.only_for:
            yield f"only for {self.only_for}", 0
        if self.user_selection:
            yield from self.user_selection.lines()

    def count(self, fellows: list[Ability], groups: AbilityGroups) -> int:
        def group_or_self(ability: Ability) -> str:
            return next(
                (g.key for g in of_kind(options_of(ability), SkillGroup) if g.key), ability.id
            )

        return len(set(map(group_or_self, fellows)))

    def doubts(self, ability: Ability, groups: AbilityGroups) -> Iterable[str]:
        props = [
            p for each in self.fellows(ability, groups) for p in of_kind(options_of(each), Prop)
        ]
        if self.key and not any(prop.build for prop in props):
            yield f"{self.name or 'The prop'} has no build skill. The GM may allow that for a small one."
        if folded(final_of(ability).area or "") == "self" and not self.build:
            yield "An area of self is the prop itself. To affect its user, raise it to individual."

    def label(self, usable: UsableAbility) -> str:
        return self.name.strip() or usable.ability.name

    def whereabouts(self, usable: UsableAbility) -> Whereabouts:
        owner, key = usable.ability.character, self.key or usable.ability.id
        stored = (each for each in usable.tx.unfiltered.all(Whereabouts, owner) if each.key == key)
        return next(stored, None) or Whereabouts(character=owner, key=key)

    @property
    def is_restricted(self) -> bool:
        return bool(self.only_for or self.user_selection)

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        where, user = self.whereabouts(usable), usable.user
        if where.held_by != user.id:
            return Obstacle(
                why=f"{self.label(usable)} is {'not in hand' if where.lost else 'lent out'}",
                out_of_hand=True,
            )
        if self.is_restricted and user.id not in (where.character, *where.users):
            return Obstacle(why=f"{user.name} is not one of its users")
        return None

    def lapse(self, usable: UsableAbility, effect: Effect | None) -> str | None:
        """One that is made to be thrown goes on working where it lands."""
        obstacle = self.obstacle(usable)
        has_landed = self.throwable and self.whereabouts(usable).lost
        return obstacle.why if obstacle and not has_landed else None

    def report(self, usable: UsableAbility, status: Status) -> None:
        where, tx = self.whereabouts(usable), usable.tx
        offer = partial(status.offer, about=self.label(usable))
        if self.throwable and not _affects_only_itself(
            OptionTraits.of(usable.ability), usable.options
        ):
            status.choices.append("thrown")
        # The forms start on someone else, so that sending one as it stands makes sense.
        others = [each.id for each in tx.all(Character) if each.id != usable.user.id]
        taker = next((each for each in others if each != where.held_by), None)
        give = MoveProp(**usable.address, to=taker)
        # A holder whom this seat cannot see stays unnamed.
        holder = tuple(each for each in (usable.user.id, *others) if each == where.held_by)
        if where.held_by == usable.user.id:
            if taker:
                offer("Hand over", give, "to", but=holder, rare=True)
            offer("Put down", MoveProp(**usable.address), rare=True)
        else:
            offer("Get it back", MoveProp(**usable.address, to=usable.user.id))
            if taker:
                offer("Give to", give, "to", but=holder, gm_only=True)
        if others and self.is_restricted and usable.user.id == where.character:
            users = [user.name for each in where.users if (user := tx.find(Character, each))]
            status.facts += [f"also for {listed(users)}"] if users else []
            allow = AllowUser(**usable.address, user=others[0])
            gm_only = self.user_selection is None
            offer(
                "Choose users",
                allow,
                "user",
                "allowed",
                but=(usable.user.id,),
                gm_only=gm_only,
                rare=True,
            )

    def prepare(self, use: Use) -> None:
        if self.throwable and use.takes("thrown"):
            if _affects_only_itself(OptionTraits.of(use.ability), use.options):
                raise use.refuse(ONLY_ITSELF, "thrown")
            use.remark(f"{self.label(use)} is thrown")
            use.pay(lambda: use.tx.put(replace(self.whereabouts(use), lost=True, holder=None)))


def _by_holder(props: list[Whereabouts]) -> dict[str | None, list[Whereabouts]]:
    usable: dict[str | None, list[Whereabouts]] = {}
    for where in props:
        usable.setdefault(where.holder, []).append(where)
    return usable


def abilities_of_borrowed_props(tx: Transaction, character: Character) -> Iterator[Ability]:
    for where in tx.unfiltered.index(Whereabouts, ANY_CHARACTER, _by_holder).get(character.id, []):
        alone = tx.unfiltered.find(Ability, where.key)
        yield from ([alone] if alone else groups_of(tx, where.character).members.get(where.key, []))


class MoveProp(Command, tag="prop.move"):
    """Hands the prop behind an ability to a character, or with no `to` drops or loses it.

    A player who does not hold it asks the GM.
    """

    who = Who.SEATED
    tells_its_changes = True

    character: CharacterId
    ability: AbilityName
    to: CharacterId | None = None

    def name_for(self, record: Record) -> str:
        """Its title speaks of the prop, and not of the ability that the prop is found by."""
        props = of_kind(options_of(record), Prop) if isinstance(record, Ability) else []
        return (props[0].name.strip() if props else "") or super().name_for(record)

    def run(self, tx: Transaction) -> None:
        usable = controlled_ability(tx, self.character, self.ability)
        prop = usable.nth(Prop)
        where, name = prop.whereabouts(usable), prop.label(usable)
        taker = None if self.to is None else tx.get(Character, self.to, "to")
        if where.held_by == self.to:
            raise Refusal(f"{name} is there already.", field="to")
        title = f"{name} goes to {taker.name if taker else 'nobody'}"
        about = (usable.ability.id,)
        if where.held_by != usable.user.id and ask_gm(tx, self, title, usable.user, about=about):
            return
        if where.held_by:
            drop(
                tx, where.held_by, {each.id for each in prop.fellows(usable.ability, usable.groups)}
            )
        holder = None if self.to == where.character else self.to
        tx.put(replace(where, lost=taker is None, holder=holder))
        if taker:
            tx.say(f"{taker.name} now holds {name}.", taker.readers)
        else:
            tx.say(f"{usable.user.name} no longer holds {name}.", usable.user.readers)


class AllowUser(Command, tag="prop.allow"):
    """Lets a character use a prop, or revokes that. Its owner can with user selection, the GM always."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    user: CharacterId
    allowed: Annotated[bool, Field(label="Can use it")] = True

    def run(self, tx: Transaction) -> None:
        usable = controlled_ability(tx, self.character, self.ability)
        prop = usable.nth(Prop)
        where, name, selection = prop.whereabouts(usable), prop.label(usable), prop.user_selection
        user, owner = tx.get(Character, self.user, "user"), whose(tx, where)
        if not tx.authority.approved:
            if selection is None or usable.user.id != owner.id:
                raise Refusal(f"{usable.user.name} cannot choose who uses {name}.", Code.FORBIDDEN)
            if where.held_by != owner.id and (self.allowed or not selection.range_levels):
                raise Refusal(f"{owner.name} must hold {name} for that.", field="ability")
            time, effort = selection.allowing if self.allowed else selection.revoking
            if usable.only_begins(self, f"Changing {name}'s users", usable.seconds(time), effort):
                return
        others = tuple(each for each in where.users if each != user.id)
        tx.put(replace(where, users=(*others, user.id) if self.allowed else others))
        news = f"{user.name} can {'now' if self.allowed else 'no longer'} use {name}."
        tx.say(news, owner.readers if user.readers == EVERYONE else user.readers)
