"""House rules: the numbers that the books leave open, which each table can set for itself."""

from dataclasses import replace
from typing import ClassVar

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE, GameName, PublicRecord
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject, Name, Shape, load, plain
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.words import span, with_minus


class HouseRules(PublicRecord):
    """A section of the settings screen, which its rule set lists under `settings`. Read it with `tx.one`."""

    title: ClassVar[str]


class SettingsSection(Shape):
    section: str
    title: str
    game: GameName | None = None


def settings(rulebook: Rulebook) -> tuple[SettingsSection, ...]:
    sections = (
        SettingsSection(
            section=kind.tag, title=kind.title, game=each.name if each.is_game else None
        )
        for each in rulebook.rule_sets
        for kind in each.settings
        if issubclass(kind, HouseRules)
    )
    return tuple(sorted(sections, key=lambda section: section.section))


class ChangeSettings(Command, tag="settings.change"):
    """Changes some of the values in one section of the house rules."""

    section: Name
    values: JsonObject

    def run(self, tx: Transaction) -> None:
        kind = tx.rulebook.records.get(self.section)
        if kind is None or not issubclass(kind, HouseRules):
            raise Refusal("There is no such section of settings.", Code.NOT_FOUND, field="section")
        old = tx.one(kind)
        new = replace(load(kind, plain(old) | self.values), id=old.id, character=None)
        changed = [f for f in fields_of(kind) if getattr(old, f.name) != getattr(new, f.name)]
        if not changed:
            raise Refusal("Nothing has changed.")
        tx.put(new)
        for field in changed:
            label = field.spec.meta.label or field.name.replace("_", " ").capitalize()
            shown = _in_words(getattr(new, field.name), field.spec.meta.widget)
            tx.say(f"House rules, {kind.title}: “{label}” is now {shown}.", EVERYONE)


def _in_words(value: int | str, widget: str | None) -> str:
    if isinstance(value, str):
        return f"“{value}”" if value else "blank"
    if isinstance(value, bool):
        return "on" if value else "off"
    return span(value) if widget == "seconds" else with_minus(value)
