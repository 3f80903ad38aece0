"""The marshmallow fields that need more than marshmallow's own do."""

from collections.abc import Callable
from typing import Any, ClassVar

from marshmallow import ValidationError, fields
from marshmallow.validate import Length

from rollwire_rules.shapes.declare import Json

AnyField = fields.Field[Any]

NOT_A_CHOICE = "This is not one of the choices:"


class Flag(fields.Boolean):
    """marshmallow's own takes 1 for true, whatever its `truthy` is."""

    def _deserialize(self, value: Json, attr: Any, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Text(fields.String):
    """Most text is short, printable and trimmed. That is within every limit, so it is let straight in."""

    longest = 0

    def deserialize(self, value: Json, attr: Any = None, data: Any = None, **kwargs: Any) -> Any:
        is_short = type(value) is str and 0 < len(value) <= self.longest
        if is_short and value.isprintable() and value == value.strip():
            return value
        return super().deserialize(value, attr, data, **kwargs)


class Number(fields.Float):
    """Takes no text, and leaves 5 as 5, which would otherwise be shown and stored as 5.0."""

    def _deserialize(self, value: Json, attr: Any, data: Any, **kwargs: Any) -> Any:
        if isinstance(value, str):
            raise self.make_error("invalid")
        super()._deserialize(value, attr, data)
        return value


class Container(AnyField):
    """It has no validators, so what is of the right type skips marshmallow's steps around reading it."""

    json_type: ClassVar[type]

    def deserialize(self, value: Json, attr: Any = None, data: Any = None, **kwargs: Any) -> Any:
        if type(value) is self.json_type:
            return self._deserialize(value, attr, data)
        return super().deserialize(value, attr, data, **kwargs)


class Items(Container, fields.List[Any]):
    """A list as a tuple. It is counted first, so that a huge one is refused without being read."""

    json_type = list

    def __init__(self, item: AnyField) -> None:
        super().__init__(item)
        self.lengths: list[Length] = []

    def _deserialize(self, value: Json, attr: Any, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        for check in self.lengths:
            check(value)
        return tuple(super()._deserialize(value, attr, data))


class Map(fields.Dict):
    """Reports a fault at its key, where marshmallow's own adds a step named "key" or "value"."""

    def _deserialize(self, value: Json, attr: Any, data: Any, **kwargs: Any) -> Any:
        try:
            loaded = super()._deserialize(value, attr, data)  # type: ignore[no-untyped-call]
        except ValidationError as error:
            if not isinstance(error.messages, dict):
                raise
            faults = {key: at.get("key") or at["value"] for key, at in error.messages.items()}
            raise ValidationError(faults) from None
        if len(loaded) < len(value):
            raise ValidationError("This gives one key twice, in two spellings.")
        return loaded


class Either(AnyField):
    """The first of its branches that fits."""

    def __init__(self, branches: list[AnyField]) -> None:
        super().__init__()
        self.branches = branches

    def _deserialize(self, value: Json, attr: Any, data: Any, **kwargs: Any) -> Any:
        reasons = []
        for branch in self.branches:
            try:
                return branch.deserialize(value)
            except ValidationError as error:
                reason = error.messages[0] if isinstance(error.messages, list) else str(error)
                reasons.append(reason.replace(NOT_A_CHOICE, "must be").removeprefix("This "))
        raise ValidationError(f"This {', or '.join(r.removesuffix('.') for r in reasons)}.")


class ByType(AnyField):
    """Any JSON, each value checked by the first field in `by_type` that is for its type."""

    def __init__(self) -> None:
        super().__init__(allow_none=True)
        self.by_type: dict[type, AnyField] = {}

    def _deserialize(self, value: Json, attr: Any, data: Any, **kwargs: Any) -> Any:
        for kind, field in self.by_type.items():
            if isinstance(value, kind):
                return field.deserialize(value)
        raise ValidationError("This must be JSON.")


class Object(Container):
    """A JSON object, handed to a function that knows its fields."""

    json_type = dict

    def __init__(self, read: Callable[[dict[str, Json]], Any]) -> None:
        super().__init__()
        self.read = read

    def _deserialize(self, value: Json, attr: Any, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise self.make_error("invalid")
        return self.read(value)
