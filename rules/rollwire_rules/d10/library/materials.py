"""The sorts of thing that a library holds, as they are stored and as a pack's file has them."""

from dataclasses import field, replace
from typing import Annotated, ClassVar, Self

from rollwire_rules.d10.abilities import Attribute, Identity, Level
from rollwire_rules.d10.gear.currency import Money
from rollwire_rules.d10.gear.traits import NewItem
from rollwire_rules.d10.modifier_terms import Lasts, Lifetime, ModifierTerms
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.d10.sheets.npcs import Copies
from rollwire_rules.d10.sheets.sheet import Sheet, SheetAbility
from rollwire_rules.engine.records import GameName
from rollwire_rules.shapes import Count, Extensible, Field, Name, Paragraph, Shape
from rollwire_rules.table.emblems import FOE_COLOUR, FOE_EMBLEM, Colour, Emblem
from rollwire_rules.words import folded

MOST_LESSONS = 100

EntryId = Annotated[str, Field(max=100, refers="library_entry")]
OnlyFor = Annotated[GameName | None, Field(label="Only at a table that plays")]


class Material(Shape, family="sort"):
    # True for what only the GM may know of.
    is_secret: ClassVar[bool] = False

    @property
    def heading(self) -> str:
        raise TypeError(f"{type(self).__name__} does not say what it is called.")

    @property
    def key(self) -> tuple[str, ...]:
        """Two with the same key are versions of one thing."""
        return self.tag, folded(self.heading)


class Teachable(Extensible):
    """An ability to pick. A game can add to it, as Borigon adds the specials that it suggests."""

    ability: Identity


class ListedAbility(Material, Teachable, tag="ability"):
    @property
    def heading(self) -> str:
        return self.ability.name

    @property
    def key(self) -> tuple[str, ...]:
        return *super().key, self.ability.grade


class Equipment(NewItem):
    used_with: Annotated[
        Name | None, Field(hint="The name of the ability whose rolls it joins")
    ] = None


class Gear(Material, tag="gear"):
    item: Equipment

    @property
    def heading(self) -> str:
        return self.item.name


class Lesson(SheetAbility):
    """An ability in a package. It comes at its starting level and `plus`, or at `level` if higher."""

    plus: Level = 0


class Package(Material, tag="package"):
    """A race, a profession or a life path."""

    name: Name
    note: Annotated[Paragraph, Field(label="What it is")] = ""
    race: Annotated[bool, Field(label="A race or origin", hint="A character takes one, once")] = (
        False
    )
    cost: Annotated[
        Count | None, Field(label="Cost in HP", hint="Blank for the price of what it gives")
    ] = None
    later_cost: Annotated[
        Count | None, Field(label="HP for each later term", hint="Blank for the same again")
    ] = None
    game: OnlyFor = None
    attributes: dict[Attribute, Level] = field(default_factory=dict)
    derived: dict[Derived, Count] = field(default_factory=dict)
    abilities: Annotated[tuple[Lesson, ...], Field(max=MOST_LESSONS)] = ()
    gear: Annotated[tuple[Equipment, ...], Field(max=50)] = ()
    # The standing defence, for a character who has none yet.
    defence: Name | None = None

    @property
    def heading(self) -> str:
        return self.name

    def cost_of(self, term: int) -> int | None:
        return self.cost if term == 1 or self.later_cost is None else self.later_cost


class PreparedSheet(Material):
    """A sheet that is no character yet."""

    sheet: Sheet
    note: Paragraph = ""
    colour: Colour = FOE_COLOUR
    emblem: Emblem = FOE_EMBLEM

    @property
    def heading(self) -> str:
        return self.sheet.name


class ReadyHero(PreparedSheet, tag="hero"):
    game: OnlyFor = None


class Creature(PreparedSheet, tag="creature"):
    """A creature of a pack, or an NPC that the GM has prepared."""

    is_secret = True

    folder: Name | None = None


class Foes(Shape):
    # An id in the library, a name in a pack's file, and either in a command.
    creature: EntryId
    count: Annotated[Copies, Field(label="How many")] = 1
    hidden: Annotated[bool, Field(label="Not yet seen")] = False


class SceneModifier(ModifierTerms):
    lasts: Lasts = Lifetime.UNTIL_REMOVED


class Encounter(Material, tag="encounter"):
    is_secret = True

    name: Annotated[Name, Field(hint="The players see it, on the fight and on its loot")]
    note: Annotated[Paragraph, Field(hint="Only you read this")] = ""
    folder: Name | None = None
    foes: Annotated[tuple[Foes, ...], Field(max=20)] = ()
    modifiers: Annotated[tuple[SceneModifier, ...], Field(max=20, label="Scene modifiers")] = ()
    loot: Annotated[tuple[Equipment, ...], Field(max=50)] = ()
    money: Annotated[Money, Field(label="Money in the loot")] = 0

    @property
    def heading(self) -> str:
        return self.name

    def with_creatures(self, references: list[str]) -> Self:
        pairs = zip(self.foes, references, strict=True)
        return replace(self, foes=tuple(replace(foes, creature=new) for foes, new in pairs))
