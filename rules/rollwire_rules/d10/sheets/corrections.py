"""Changing one value on a sheet by hand, in plain sight."""

from collections.abc import Callable
from typing import Annotated

from rollwire_rules.d10.abilities import Ability, Kind, check_abilities
from rollwire_rules.d10.trade import Trade, trade_by
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Json, Name, build, flat, plain
from rollwire_rules.shapes.form import label_of
from rollwire_rules.shapes.load import load_value
from rollwire_rules.shapes.schema import field_for
from rollwire_rules.shapes.spec import Sort, fields_of
from rollwire_rules.table.characters import (
    Character,
    CharacterId,
    CharacterRecord,
    controlled,
    whose,
)
from rollwire_rules.table.queue import ask_gm


def mention_price(tx: Transaction, ability: Ability, level: int) -> None:
    """A level that a player asks to have written in is free, so the GM is told what it is worth."""
    if level > ability.level:
        _mention(tx, ability, level, lambda trade: trade.level_price(tx, ability, level))


def mention_worth(tx: Transaction, ability: Ability) -> None:
    """The same, for a whole ability that has just been written in."""
    _mention(tx, ability, ability.level, lambda trade: trade.worth(tx, ability))


def _mention(
    tx: Transaction, ability: Ability, level: int, price_in: Callable[[Trade], int]
) -> None:
    character, trade = whose(tx, ability), trade_by(tx, is_karma=ability.uses_karma)
    if tx.actor.is_gm or not (trade and character.approved):
        return
    if price := price_in(trade):
        news = f"Nothing is paid for {ability.name} {level}, which would cost {price} {trade.unit}."
        tx.say(news, character.readers)


class Correct(Command, tag="sheet.correct"):
    """Sets one field of a record on a sheet. Unless it is only words, a player's change waits for the GM.

    `record` is an id, or the tag of a kind that a character has one of. `was` is the value that
    the sender saw, with "" for a blank: if it has changed since, the answer is a conflict.
    """

    who = Who.SEATED
    tells_its_changes = True

    character: CharacterId
    record: Annotated[str, Field(min=1, max=200)]
    field: Name
    value: Json
    was: Json = None

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        record = self._record(tx, character)
        field = next((f for f in fields_of(type(record)) if f.name == self.field), None)
        is_attribute = isinstance(record, Ability) and record.kind is Kind.ATTRIBUTE
        if not (field and field.spec.meta.correctable) or (is_attribute and self.field != "level"):
            raise Refusal("That cannot be changed by hand.", Code.INVALID, field="field")
        value = load_value(field_for(field.spec), self.value, "value")
        old = plain(flat(record)[field.name])
        if self.was is not None and self.was != ("" if old is None else old):
            message = f"This has changed in the meantime. It is now {_shown(old)}."
            raise Refusal(message, Code.CONFLICT, field="value")
        label = field.spec.meta.label or label_of(field.name)
        subject = "" if record is character else getattr(record, "name", "")
        what = f"{subject} {label.lower()}" if subject else label
        summary = f"{character.name}: {what} from {_shown(old)} to {_shown(plain(value))}"
        if character.approved and field.spec.sort is not Sort.TEXT:
            title = f"{character.name}: {what} to {_shown(plain(value))}"
            about = (record.id,) if record.id == self.record else ()
            if ask_gm(tx, self, title, character, about=about):
                return
        if isinstance(record, Ability) and field.name == "level":
            mention_price(tx, record, value)
        corrected = tx.put(build(type(record), flat(record) | {field.name: value}))
        if isinstance(corrected, Ability):
            check_abilities(tx, character, [corrected])
        if field.name == "name":
            named = old if record is character else f"{character.name}'s {old}"
            tx.say(f"{tx.seat.name} renames {named} to {value}.", tx.audience_of(record))
        else:
            tx.say(f"{tx.seat.name} corrects {summary}.", tx.audience_of(record))

    def _record(self, tx: Transaction, character: Character) -> Record:
        kind = tx.rulebook.records.get(self.record, Record)
        if issubclass(kind, CharacterRecord) and not any(
            field.required for field in fields_of(kind)
        ):
            only: Record = tx.one(kind, character.id)
            if tx.authority.approved or tx.sees(only):
                return only
        record = tx.get(Record, self.record, "record")
        if character.id not in (record.id, record.character):
            raise Refusal(f"That is not on {character.name}'s sheet.", field="record")
        return record


def _shown(value: Json) -> str:
    if value is None or value == "":
        return "blank"
    text = str(value)
    return text if len(text) <= 80 else f"{text[:79]}…"
