"""A shape's `__init__`: that of a keyword-only dataclass, except that it stores no None.

JSON leaves None out too, so a shape's `__dict__` can be encoded as it stands, with no Python code
run for it. A field that is not stored reads as its class's default.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any


def constructor_of(shape: Any) -> Callable[..., None]:
    namespace: dict[str, Any] = {"_MISSING": MISSING}
    parameters, body = ["self", "*"], []
    for field in fields(shape):
        name = field.name
        is_required = field.default is MISSING and field.default_factory is MISSING
        namespace |= {f"_default_{name}": field.default, f"_make_{name}": field.default_factory}
        parameters.append(name if is_required else f"{name}=_default_{name}")
        if field.default is None:
            body.append(f"if {name} is not None: self.{name} = {name}")
        elif field.default_factory is MISSING:
            body.append(f"self.{name} = {name}")
        else:
            body.append(f"self.{name} = _make_{name}() if {name} is _MISSING else {name}")
    if not body:
        parameters, body = ["self"], ["pass"]
    if hasattr(shape, "__post_init__"):
        body.append("self.__post_init__()")
    exec("\n    ".join([f"def __init__({', '.join(parameters)}):", *body]), namespace)
    constructor: Callable[..., None] = namespace["__init__"]
    constructor.__qualname__ = f"{shape.__name__}.__init__"
    return constructor
