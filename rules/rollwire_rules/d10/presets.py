"""Modifiers that the GM keeps ready, each with a key to press."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.modifier_terms import ModifierTerms, terms_of
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import GM, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.words import folded

MOST_PRESETS = 50
HOTKEYS = range(1, 10)


class ModifierPreset(Record, tag="modifier_preset"):
    terms: ModifierTerms
    hotkey: int | None = None


class SavePreset(Command, ModifierTerms, tag="preset.save"):
    """Keeps a modifier for later, replacing one with the same label and value.

    It takes `hotkey` from whichever preset has it, or else gets the first free digit.
    """

    hotkey: Annotated[int | None, Field(min=HOTKEYS[0], max=HOTKEYS[-1])] = None

    def run(self, tx: Transaction) -> None:
        presets = tx.all(ModifierPreset)
        same = next((old for old in presets if folded(old.terms.gist) == folded(self.gist)), None)
        if same is None and len(presets) >= MOST_PRESETS:
            raise Refusal(f"A table has at most {MOST_PRESETS} presets.", Code.TOO_LARGE)
        holders = {old.hotkey: old for old in presets if old.hotkey and old is not same}
        free = next((key for key in HOTKEYS if key not in holders), None)
        hotkey = self.hotkey or (same and same.hotkey) or free
        if hotkey in holders:
            tx.put(replace(holders[hotkey], hotkey=None))
        terms = ModifierTerms(**terms_of(self))
        tx.put(ModifierPreset(id=same.id if same else "", terms=terms, hotkey=hotkey))
        tx.say(f"Preset saved: {terms.in_words}.", GM)


class ForgetPreset(Command, tag="preset.forget"):
    """Removes a preset."""

    preset: Annotated[str, Field(max=100, refers="modifier_preset")]

    def run(self, tx: Transaction) -> None:
        preset = tx.get(ModifierPreset, self.preset, "preset")
        tx.remove(preset)
        tx.say(f"Preset removed: {preset.terms.gist}.", GM)
