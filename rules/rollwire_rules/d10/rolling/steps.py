"""Which of a hook's steps an attempt goes through. Most rules have nothing to say of most rolls."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar, cast

from rollwire_rules.d10.abilities import Kind
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.shapes import Part

S = TypeVar("S", bound=Callable[..., object])
Involved: TypeAlias = frozenset[Kind | type[Part]]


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


class Steps(dict[Hook[Any], tuple[Any, ...]]):
    """By hook, the steps of every attempt that involves the same things at the same games."""

    def __init__(self, rulebook: Rulebook, games: tuple[str, ...], involved: Involved) -> None:
        self.involved = involved
        self._rulebook = rulebook
        self._games = games

    def __missing__(self, hook: Hook[Any]) -> tuple[Any, ...]:
        self[hook] = tuple(
            each.step if isinstance(each, _Conditional) else each
            for each in self._rulebook.handlers(hook, self._games)
            if not isinstance(each, _Conditional) or each.needs & self.involved
        )
        return self[hook]

    def involving(self, more: Involved) -> "Steps":
        return steps_for(self._rulebook, self._games, self.involved | more)


steps_for = lru_cache(maxsize=1024)(Steps)
