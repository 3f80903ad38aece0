"""Extension points: places in a lower layer where a rule set joins in."""

from typing import Any, Generic, NamedTuple, TypeVar

H = TypeVar("H")


class Hook(Generic[H]):
    """It holds no handlers. Each `RuleSet` lists its own, and `Transaction.handlers` finds them.

    They run in the order of the rulebook's rule sets, and within one in the order listed.
    """

    def __init__(self, *, even_if_off: bool = False) -> None:
        # True for a hook that keeps stored data whole, which a game must do while it is off too.
        self.even_if_off = even_if_off

    def runs(self, *handlers: H) -> "Handlers":
        return Handlers(self, handlers)


class Handlers(NamedTuple):
    hook: Hook[Any]
    handlers: tuple[Any, ...]
