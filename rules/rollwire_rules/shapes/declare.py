"""The base of every command, record and value, and the marks that their fields can carry."""

from dataclasses import MISSING, dataclass, fields
from typing import Annotated, Any, ClassVar, TypeAlias, dataclass_transform

Json: TypeAlias = Any
JsonObject: TypeAlias = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class About:
    """What a type alone cannot say about a field. Marks on one field add up, the last winning."""

    label: str | None = None
    hint: str | None = None
    # Bounds on a number, or on the length of a text or a list.
    low: int | None = None
    high: int | None = None
    # The tag of the record that an id names, so that a form can offer a choice.
    refers: str | None = None
    # "seconds" or "paragraph"; "none" keeps a field off generated forms.
    widget: str | None = None
    # A record's field that only the GM is sent.
    secret: bool | None = None
    # A record's field that `sheet.correct` may change.
    correctable: bool | None = None


Name = Annotated[str, About(low=1, high=100)]
Sentence = Annotated[str, About(high=500)]
Paragraph = Annotated[str, About(high=5000, widget="paragraph")]
Amount = Annotated[int, About(low=-1000, high=1000)]
Count = Annotated[int, About(low=0, high=1_000_000)]
Seconds = Annotated[int, About(low=0, high=10**12, widget="seconds")]


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Shape:
    """Every subclass is a frozen, keyword-only dataclass.

    `family="type"` starts a set of shapes that JSON tells apart by that key, and `tag="roll"`
    joins one. A field whose type is the family's root takes any member.
    """

    family: ClassVar[str] = ""
    tag: ClassVar[str] = ""
    members: ClassVar[dict[str, Any]]
    _defaults: ClassVar[dict[str, Any]]
    _required: ClassVar[set[str]]

    def __init_subclass__(cls, *, family: str = "", tag: str = "") -> None:
        # The methods are written once below. Generated ones slow every start and every roll.
        cls.__doc__ = cls.__doc__ or " "
        declared = fields(dataclass(init=False, kw_only=True, eq=False, repr=False)(cls))  # type: ignore[arg-type]
        defaults = {
            each.name: each.default if each.default_factory is MISSING else each.default_factory()
            for each in declared
        }
        required = {name: default for name, default in defaults.items() if default is MISSING}
        cls._required = set(required)
        cls._defaults = required | defaults  # so that JSON leads with a name
        cls.tag = tag
        if family:
            cls.family = family
            cls.members = {}
        if tag and cls.members.setdefault(tag, cls) is not cls:
            raise TypeError(f"Two shapes are tagged {tag!r}.")

    def __init__(self, **given: Any) -> None:
        values = self._defaults | given
        if len(values) != len(self._defaults) or not self._required <= given.keys():
            raise TypeError(f"{type(self).__name__} takes {[*self._defaults]}, not {[*given]}.")
        object.__setattr__(self, "__dict__", values)
        self.__post_init__()

    def __post_init__(self) -> None:
        """The place for a check that spans several fields."""

    def __setattr__(self, name: str, value: object) -> None:
        raise TypeError(f"{type(self).__name__} is immutable: use dataclasses.replace.")

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
