"""Prop: abilities that come from a device, which can be lost, thrown or handed over."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.table import ANY_CHARACTER
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.effects import drop
from rollwire_rules.in_media_res.held import Held, Obstacle, held_by, lent_to
from rollwire_rules.in_media_res.kin import Kin, Shared, kin_of
from rollwire_rules.in_media_res.ladders import Duration, Effort, Label, Levels, Time, look_up
from rollwire_rules.in_media_res.option import PriceLines, starting, when
from rollwire_rules.in_media_res.options.linked import SkillGroup
from rollwire_rules.in_media_res.pricing import Terms, of_kind, redefined
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, Shape
from rollwire_rules.table.abilities import Ability, AbilityName
from rollwire_rules.table.characters import Belonging, Character, CharacterId, whose
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import counted, folded, listed

PROP = {1: -3, 2: -6, 3: -8, 4: -10, 6: -12}


class UserSelection(Shape):
    """The hero chooses, in play, who can use the prop."""

    prime_time: Annotated[Time, About(label="Time to allow a user")] = Time.NONE
    prime_duration: Annotated[Effort, About(label="Effort of allowing")] = Duration.SECOND_NATURE
    revoke_time: Annotated[Time, About(label="Time to revoke")] = Time.NONE
    revoke_duration: Annotated[Effort, About(label="Effort of revoking")] = Duration.SECOND_NATURE
    range_levels: Annotated[Levels, About(label="Added range for revoking")] = 0

    @property
    def allowing(self) -> tuple[Time, Duration]:
        return self.prime_time, self.prime_duration

    @property
    def revoking(self) -> tuple[Time, Duration]:
        return self.revoke_time, self.revoke_duration

    def lines(self) -> PriceLines:
        yield "its users are chosen", 10
        steps = {"allowed": self.allowing, "revoked": self.revoking}
        for done, (time, duration) in steps.items():
            if time.rung:
                yield f"{done} in {time.words()}", -time.rung
            if duration.below_second_nature:
                yield f"{done} at {duration.words()}", -duration.below_second_nature
        if self.range_levels:
            yield f"revoked from {counted(self.range_levels, 'level')} away", self.range_levels


class Whereabouts(Belonging, tag="prop"):
    """It belongs to the prop's owner, who holds it until this says otherwise."""

    key: str
    lost: bool = False
    holder: str | None = None
    users: tuple[str, ...] = ()

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, self.holder)

    @property
    def held_by(self) -> str | None:
        return None if self.lost else self.holder or self.character


class Prop(Shared, tag="prop"):
    """It comes from a device that must be in hand. Whoever is handed the prop can use it, if allowed.

    The prop's build skill is one of its abilities, and a skill group counts as one.
    """

    title = "Prop"
    worth = "-3 for one ability, down to -12 for six; +1 if thrown; up to +10 for choosing users"
    starter = starting(name="Device")
    counts = "abilities"
    agreed = ("own_scale", "user_selection")
    shown_when = when(abilities={"name": False})

    abilities: Annotated[int, About(low=0, high=1000, hint="Only for a prop with no name")] = 0
    build: Annotated[bool, About(label="This is the prop's build skill")] = False
    throwable: Annotated[bool, About(label="Can be thrown at a distant target")] = False
    own_scale: Annotated[bool, About(label="Works at its own scale, as artillery does")] = False
    only_for: Annotated[Label, About(hint="Such as the hero, or magicians. Blank for anyone")] = ""
    user_selection: Annotated[UserSelection | None, About(label="The hero chooses its users")] = (
        None
    )

    def price(self, terms: Terms) -> PriceLines:
        count = max(1, self.abilities)
        part = "build of" if self.build else "from"
        size = "1 ability" if count == 1 else f"{count} abilities"
        yield f"{part} {self.name or 'a prop'} ({size})", look_up(PROP, count)
        if self.throwable:
            yield "can be thrown", 1
        if self.own_scale:
            yield "at its own scale", 0
        if self.only_for:
            yield f"only for {self.only_for}", 0
        if self.user_selection:
            yield from self.user_selection.lines()

    def count(self, fellows: list[Ability], kin: Kin) -> int:
        def group_or_self(ability: Ability) -> str:
            return next((g.key for g in of_kind(ability.options, SkillGroup) if g.key), ability.id)

        return len(set(map(group_or_self, fellows)))

    def doubts(self, ability: Ability, kin: Kin) -> Iterable[str]:
        props = [p for each in self.fellows(ability, kin) for p in of_kind(each.options, Prop)]
        if self.key and not any(prop.build for prop in props):
            yield f"{self.name or 'The prop'} has no build skill. The GM may allow that for a small one."
        if folded(redefined(ability, ability.options).area or "") == "self" and not self.build:
            yield "An area of self is the prop itself. To affect its user, raise it to individual."

    def label(self, held: Held) -> str:
        return self.name or held.ability.name

    def whereabouts(self, held: Held) -> Whereabouts:
        owner, key = held.ability.character, self.key or held.ability.id
        record_id = f"{Whereabouts.tag}-of-{owner}/{key}"
        blank = Whereabouts(id=record_id, character=owner, key=key)
        return held.turn.table.find(Whereabouts, record_id) or blank

    @property
    def is_restricted(self) -> bool:
        return bool(self.only_for or self.user_selection)

    def obstacle(self, held: Held) -> Obstacle | None:
        where, user = self.whereabouts(held), held.user
        if where.held_by != user.id:
            return Obstacle(
                why=f"{self.label(held)} is {'not in hand' if where.lost else 'lent out'}",
                out_of_hand=True,
            )
        if self.is_restricted and user.id not in (where.character, *where.users):
            return Obstacle(why=f"{user.name} is not one of its users")
        return None

    def report(self, held: Held, status: Status) -> None:
        where, turn = self.whereabouts(held), held.turn
        if self.throwable:
            status.choices.append("thrown")
        # The forms start on someone else, so that sending one as it stands makes sense.
        other = next((each.id for each in turn.all(Character) if each.id != held.user.id), None)
        if where.held_by == held.user.id:
            if other:
                status.offer("Hand over", MoveProp(**held.address, to=other), "to", rare=True)
            status.offer("Put down", MoveProp(**held.address), rare=True)
        else:
            status.offer("Get it back", MoveProp(**held.address, to=held.user.id))
        if other and self.is_restricted and held.user.id == where.character:
            users = [user.name for each in where.users if (user := turn.find(Character, each))]
            status.facts += [f"also for {listed(users)}"] if users else []
            allow = AllowUser(**held.address, user=other)
            gm_only = self.user_selection is None
            status.offer("Choose users", allow, "user", "allowed", gm_only=gm_only, rare=True)

    def prepare(self, use: Use) -> None:
        if self.throwable and use.takes("thrown"):
            use.remark(f"{self.label(use)} is thrown")
            use.pay(lambda: use.turn.put(replace(self.whereabouts(use), lost=True, holder=None)))


def _by_holder(props: list[Whereabouts]) -> dict[str | None, list[Whereabouts]]:
    held: dict[str | None, list[Whereabouts]] = {}
    for where in props:
        held.setdefault(where.holder, []).append(where)
    return held


@lent_to()
def abilities_of_borrowed_props(turn: Turn, character: Character) -> Iterator[Ability]:
    for where in turn.table.index(Whereabouts, ANY_CHARACTER, _by_holder).get(character.id, []):
        alone = turn.table.find(Ability, where.key)
        yield from ([alone] if alone else kin_of(turn, where.character).members.get(where.key, []))


class MoveProp(Command, tag="prop.move"):
    """Hands the prop behind an ability to a character, or with no `to` drops or loses it.

    A player who does not hold it asks the GM.
    """

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    to: CharacterId | None = None

    def run(self, turn: Turn) -> None:
        held = held_by(turn, self.character, self.ability)
        prop = held.nth(Prop)
        where, name = prop.whereabouts(held), prop.label(held)
        taker = None if self.to is None else turn.get(Character, self.to, "to")
        if where.held_by == self.to:
            raise Refusal(f"{name} is there already.", field="to")
        if not turn.as_gm and where.held_by != held.user.id:
            title = f"{name} goes to {taker.name if taker else 'nobody'}"
            ask_gm(turn, self, title, held.user, about=(held.ability.id,))
            return
        if where.held_by:
            drop(turn, where.held_by, {each.id for each in prop.fellows(held.ability, held.kin)})
        holder = None if self.to == where.character else self.to
        turn.put(replace(where, lost=taker is None, holder=holder))
        if taker:
            turn.say(f"{taker.name} now holds {name}.", taker.readers)
        else:
            turn.say(f"{held.user.name} no longer holds {name}.", held.user.readers)


class AllowUser(Command, tag="prop.allow"):
    """Lets a character use a prop, or revokes that. Its owner can with user selection, the GM always."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    user: CharacterId
    allowed: Annotated[bool, About(label="Can use it")] = True

    def run(self, turn: Turn) -> None:
        held = held_by(turn, self.character, self.ability)
        prop = held.nth(Prop)
        where, name, selection = prop.whereabouts(held), prop.label(held), prop.user_selection
        user, owner = turn.get(Character, self.user, "user"), whose(turn, where)
        if not turn.as_gm:
            if selection is None or held.user.id != owner.id:
                raise Refusal(f"{held.user.name} cannot choose who uses {name}.", Code.FORBIDDEN)
            if where.held_by != owner.id and (self.allowed or not selection.range_levels):
                raise Refusal(f"{owner.name} must hold {name} for that.", field="ability")
            time, effort = selection.allowing if self.allowed else selection.revoking
            if held.only_begins(self, f"Changing {name}'s users", held.seconds(time), effort):
                return
        others = tuple(each for each in where.users if each != user.id)
        turn.put(replace(where, users=(*others, user.id) if self.allowed else others))
        news = f"{user.name} can {'now' if self.allowed else 'no longer'} use {name}."
        turn.say(news, owner.readers if user.readers == EVERYONE else user.readers)
