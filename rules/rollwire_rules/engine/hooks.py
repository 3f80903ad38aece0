"""Places where a rule in another file joins in."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Hook(Generic[F]):
    """Functions run by rising `order`, then by name, so the order of imports never matters."""

    def __init__(self) -> None:
        self._ranked: list[tuple[int, str, F]] = []
        self._functions: list[F] = []

    def __call__(self, order: int = 0) -> Callable[[F], F]:
        def join(function: F) -> F:
            self._ranked.append((order, f"{function.__module__}.{function.__name__}", function))
            self._ranked.sort(key=lambda ranked: ranked[:2])
            self._functions = [ranked[2] for ranked in self._ranked]
            return function

        return join

    def __iter__(self) -> Iterator[F]:
        return iter(self._functions)
