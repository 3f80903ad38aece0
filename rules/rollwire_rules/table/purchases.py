"""Which commands are purchases. The feed folds a run of them into one line."""

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.rule_sets import Rulebook

buying: Hook[type[Command]] = Hook(even_if_off=True)


def purchases(rulebook: Rulebook) -> tuple[str, ...]:
    return tuple(sorted(kind.tag for kind in rulebook.handlers(buying)))
