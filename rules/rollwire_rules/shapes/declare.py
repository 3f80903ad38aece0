"""The base of every command, record and value, and the marks that their fields can carry."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, TypeAlias, dataclass_transform

from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.shapes.constructor import constructor_of

Json: TypeAlias = Any
JsonObject: TypeAlias = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Field:
    """What a type alone cannot say about a field. Marks on one field add up, the last winning."""

    label: str | None = None
    hint: str | None = None
    # Bounds on a number, or on the length of a text or a list.
    min: int | None = None
    max: int | None = None
    # The tag of the record that an id names, so that a form can offer a choice.
    refers: str | None = None
    # The tag of the record on the same sheet that a name is the name of. It follows a rename.
    names: str | None = None
    # A choice that a begun roll can go ahead without, in words. "{}" stands for its name.
    plus: str | None = None
    # "seconds" or "paragraph"; "none" keeps a field off generated forms.
    widget: str | None = None
    # Which of its choices a form offers, when the rest are accepted but mean nothing more.
    offers: tuple[Any, ...] | None = None
    # A record's field that only the GM is sent.
    secret: bool | None = None
    # A record's field that `sheet.correct` may change.
    correctable: bool | None = None
    # A record's field that is left out when a change is described, as other words tell it better.
    bookkeeping: bool | None = None
    # How its value reads in a description, if not as its label and the value. "{}" stands for the value.
    reads: str | None = None
    # A list of which any one will do, so that it is read with "or".
    alternatives: bool | None = None
    # An amount of the table's money.
    money: bool | None = None


LONGEST_NAME = 100
Name = Annotated[str, Field(min=1, max=LONGEST_NAME)]
Sentence = Annotated[str, Field(max=500)]
Paragraph = Annotated[str, Field(max=5000, widget="paragraph")]
Amount = Annotated[int, Field(min=-1000, max=1000)]
Count = Annotated[int, Field(min=0, max=1_000_000)]
Seconds = Annotated[int, Field(min=0, max=10**12, widget="seconds")]


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Shape:
    """Every subclass is a keyword-only dataclass, which mypy holds to being frozen.

    It is not frozen at run time as well, since that makes building one twice as slow. `vars` gives
    only the fields that are not None, and `flat` gives them all.

    `family="type"` starts a set of shapes that JSON tells apart by that key, and `tag="roll"`
    joins one. A field whose type is the family's root takes any member.
    """

    family: ClassVar[str] = ""
    tag: ClassVar[str] = ""
    members: ClassVar[dict[str, Any]]
    _has_parts: ClassVar[bool] = False

    def __init_subclass__(cls, *, family: str = "", tag: str = "") -> None:
        cls.__doc__ = cls.__doc__ or " "
        # Generating a method for each of several hundred shapes would slow every start.
        dataclass(kw_only=True, init=False, eq=False, repr=False)(cls)
        shape: Any = cls
        shape.__init__ = _build_the_first
        shape._json = property(cls._members) if tag or cls._has_parts else vars(Shape)["__dict__"]
        cls.tag = tag
        if family:
            cls.family = family
            cls.members = {}
        if tag and cls.members.setdefault(tag, cls) is not cls:
            raise TypeError(f"Two shapes are tagged {tag!r}.")

    def _members(self) -> JsonObject:
        """What `encode` writes, for a shape whose own `__dict__` is not all of it."""
        checkpoint.reached()
        return {self.family: self.tag} | vars(self) if self.tag else vars(self).copy()

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


def _build_the_first(shape: Shape, /, **fields: Any) -> None:
    kind: Any = type(shape)
    kind.__init__ = constructor_of(kind)
    kind.__init__(shape, **fields)
