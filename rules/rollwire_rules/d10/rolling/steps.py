"""Which of a hook's steps an attempt goes through. Most rules have nothing to say of most rolls."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar, cast

from rollwire_rules.d10.abilities import Kind
from rollwire_rules.d10.rolling.attempt import Attempt, Involved
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Part

S = TypeVar("S", bound=Callable[..., object])


@dataclass(frozen=True, eq=False)
class _Conditional:
    step: Callable[..., object]
    needs: Involved


class OnlyWith:
    """Marks a step that would do nothing unless the attempt involves one of these.

    Each is a kind of ability in use, a part of such an ability, or a part of the roll's choices.
    """

    def __init__(self, *needs: Kind | type[Part]) -> None:
        self._needs = frozenset(needs)

    def __call__(self, step: S) -> S:
        return cast("S", _Conditional(step, self._needs))


def steps_of(tx: Transaction, hook: Hook[S], attempt: Attempt) -> tuple[S, ...]:
    """By what the attempt involves so far. A hook that has marked steps must be read through this."""
    return _that_apply(tx.handlers(hook), attempt.involves)


@lru_cache(maxsize=4096)
def _that_apply(steps: tuple[Any, ...], involved: Involved) -> tuple[Any, ...]:
    kept = (s for s in steps if not isinstance(s, _Conditional) or s.needs & involved)
    return tuple(each.step if isinstance(each, _Conditional) else each for each in kept)
