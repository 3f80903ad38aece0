"""A rule set is all that one layer or game adds. The engine is handed a rulebook of them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from rollwire_rules.engine.dice import DRAWS
from rollwire_rules.engine.facts import NOTICE, FactKey
from rollwire_rules.engine.hooks import Handlers, Hook
from rollwire_rules.engine.records import Record, Seat, Seed, TableInfo
from rollwire_rules.shapes import Part, Shape

if TYPE_CHECKING:
    from rollwire_rules.engine.commands import Command

H = TypeVar("H")
HandlersByHook: TypeAlias = dict[Hook[Any], tuple[Any, ...]]

ENGINE_RECORDS: tuple[type[Record], ...] = (Seat, Seed, TableInfo)
ENGINE_FACTS: tuple[FactKey[Any], ...] = (NOTICE, DRAWS)


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet:
    name: str
    title: str
    # A table chooses its games. Any other rule set is on whenever the games that it `needs` are.
    is_game: bool = False
    needs: tuple[str, ...] = ()

    commands: "tuple[type[Command], ...]" = ()
    records: tuple[type[Record], ...] = ()
    # Records too: each is a section of the settings screen.
    settings: tuple[type[Record], ...] = ()
    # The fields that it adds to the shapes of lower layers, such as an ability, a roll or a sheet.
    parts: tuple[type[Part], ...] = ()
    # The fields that its commands put on an entry.
    facts: tuple[FactKey[Any], ...] = ()
    hooks: tuple[Handlers, ...] = ()
    # What the page is told once. Each goes under its function's name, typed by its annotation.
    catalogue: "tuple[Callable[[Rulebook], object], ...]" = ()
    # Shapes that the page draws forms for, though no command or record holds them.
    forms: tuple[type[Shape], ...] = ()

    def is_on(self, games: tuple[str, ...]) -> bool:
        return self.name in games if self.is_game else set(self.needs) <= set(games)


class Rulebook:
    def __init__(self, *rule_sets: RuleSet) -> None:
        self.rule_sets = rule_sets
        self.games = {each.name: each for each in rule_sets if each.is_game}
        self.commands = {kind.tag: kind for each in rule_sets for kind in each.commands}
        records = ENGINE_RECORDS + tuple(
            kind for each in rule_sets for kind in each.records + each.settings
        )
        self.records = {kind.tag: kind for kind in records}
        facts = ENGINE_FACTS + tuple(key for each in rule_sets for key in each.facts)
        self.facts = {key.name: key for key in facts}
        self.owners: dict[type, RuleSet] = {
            kind: each
            for each in rule_sets
            for kind in (*each.commands, *each.records, *each.settings, *each.parts)
        }
        self._by_games: dict[tuple[str, ...], HandlersByHook] = {}

    def handlers(self, hook: Hook[H], games: tuple[str, ...] = ()) -> tuple[H, ...]:
        return self.handlers_at(games).get(hook, ())

    def handlers_at(self, games: tuple[str, ...]) -> HandlersByHook:
        """At a table that plays these games."""
        if games not in self._by_games:
            found: HandlersByHook = {}
            for each in self.rule_sets:
                for hook, handlers in each.hooks:
                    if hook.even_if_off or each.is_on(games):
                        found[hook] = found.get(hook, ()) + handlers
            self._by_games[games] = found
        return self._by_games[games]
