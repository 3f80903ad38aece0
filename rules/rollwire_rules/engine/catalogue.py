"""All that the page needs to know of the rules and that is the same at every table."""

from collections.abc import Callable
from functools import cache

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import GAME, Record
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.shapes import JsonObject, plain
from rollwire_rules.shapes.form import Form, FormChoice, Forms


def forms(rulebook: Rulebook) -> dict[str, Form]:
    games = tuple(FormChoice(value=game.name, label=game.title) for game in rulebook.games.values())
    described = Forms(choices={GAME: games})
    for shape in (Command, Record, *(kind for each in rulebook.rule_sets for kind in each.forms)):
        described.describe(shape)
    return described.by_key


def catalogue_parts(rulebook: Rulebook) -> tuple[Callable[[Rulebook], object], ...]:
    return (forms, *(part for each in rulebook.rule_sets for part in each.catalogue))


@cache
def catalogue(rulebook: Rulebook) -> JsonObject:
    return {part.__name__: plain(part(rulebook)) for part in catalogue_parts(rulebook)}
