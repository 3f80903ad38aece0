"""What a command has changed, in words. It reads only the records, so it can overlook nothing."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from functools import partial
from typing import Any

from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.journal import START, Bookmark
from rollwire_rules.engine.records import EVERYONE, GM, SPECTATOR, Record, Seat
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.engine.visibility import may_see
from rollwire_rules.shapes import Shape, flat
from rollwire_rules.shapes.form import label_of
from rollwire_rules.shapes.spec import FieldSpec, fields_of
from rollwire_rules.table.clock import now
from rollwire_rules.table.merging import by_key
from rollwire_rules.words import capitalised, listed, span

# A sentence for each record. A long one goes on in indented lines.
DIFFERENCES = FactKey("differences", tuple[str, ...])
# The notices have said as much, so a card folds the differences away.
DIFFERENCES_ARE_TOLD = FactKey("differences_are_told", bool)

LONGEST_LINE = 200

# The words for a shape whose fields are all at their defaults.
NOTHING_SPECIAL = "nothing special"

# The field that holds a time to come on the game clock.
DUE = "due"

# Writes an amount in the table's currency.
money_in_words: Hook[Callable[[Transaction, float], str]] = Hook()


def differences(tx: Transaction, reader: Seat, since: Bookmark = START) -> tuple[str, ...]:
    """Without the records and fields that the reader may not see."""
    before = tx.replaced_since(since)
    describer = _Describer(tx, reader, before)
    records = tx.unfiltered.records
    sentences = (describer.sentence(old, records.get(key)) for key, old in before.items())
    return tuple(filter(None, sentences))


def as_they_stand(tx: Transaction, records: Iterable[Record]) -> tuple[str, ...]:
    """What `tx.seat` may see of these, for an approval that lets them in unchanged."""
    return tuple(filter(None, map(_Describer(tx, tx.seat, {}).as_it_stands, records)))


def show_differences(
    tx: Transaction, since: Bookmark, author: str | None, *, are_told: bool = False
) -> None:
    """On the entry's card: a version for the GM, one for the author, and one for everyone."""
    readers = {GM: Seat(name="", role=tx.seat.role)} if tx.seat.is_gm else {}
    if seat := tx.find(Seat, author):
        readers[seat.id] = seat
    for audience, reader in (readers | {EVERYONE: SPECTATOR}).items():
        if sentences := differences(tx, reader, since):
            tx.show(DIFFERENCES, sentences, audience)
            if are_told:
                tx.show(DIFFERENCES_ARE_TOLD, True, audience)


class _Describer:
    def __init__(self, tx: Transaction, reader: Seat, before: Mapping[str, Record | None]) -> None:
        self.tx = tx
        self.reader = reader
        self.before = before

    def sentence(self, old: Record | None, new: Record | None) -> str | None:
        record = old or new
        if record is None or record.is_bookkeeping:
            return None
        if not all(self._sees(each) for each in (old, new) if each):
            return None
        # One that has let go of its ability is no longer named after it.
        subject = self._subject(new if new and _has_let_go(record, new) else record)
        if new is None:
            is_missed = record.is_listed or (
                self._contents(record) and not self._has_lost_its_ability(record)
            )
            return f"{subject} {record.when_gone}." if is_missed and record.when_gone else None
        if old is None and new.is_listed:
            owner = f"{self._name(new.character)} gets" if new.character else "There is"
            return _full_stop(f"{owner} a new {self._called(new, ', ')}{self._contents(new)}")
        changes = _run_together(self._changes(old, new))
        return _full_stop(f"{subject}: {changes}") if changes else None

    def as_it_stands(self, record: Record) -> str | None:
        if record.is_bookkeeping or not self._sees(record):
            return None
        contents = self._contents(record)
        if getattr(record, "name", "") and record.character:
            return _full_stop(capitalised(self._called(record, " ")) + contents)
        return _full_stop(self._subject(record) + contents) if contents else None

    def _contents(self, record: Record) -> str:
        every_detail = self._details(record, but=("name", *record.in_its_noun))
        # That a condition is "a condition" goes without saying.
        details = _run_together(each for each in every_detail if each != f"a {record.noun}")
        return details and f": {details}"

    def _sees(self, record: Record) -> bool:
        return may_see(self.reader, self.tx.audience_of(record))

    def _record(self, value: object) -> Record | None:
        if not isinstance(value, str):
            return None
        return self.before.get(value) or self.tx.unfiltered.records.get(value)

    def _called(self, record: Record, between: str) -> str:
        return between.join(filter(None, (record.noun, record.name_at(self.tx.unfiltered))))

    def _has_lost_its_ability(self, record: Record) -> bool:
        ability = self._record(getattr(record, "ability", None))
        return ability is not None and ability.id not in self.tx.unfiltered.records

    def _subject(self, record: Record) -> str:
        """Such as "Ann", "Ann's skill Bow" or "Ann's training for Bow"."""
        name, noun = getattr(record, "name", ""), record.noun
        if record.character is None:
            return name or f"The {noun}"
        owner = self._name(record.character)
        if about := self._record(getattr(record, "ability", None)):
            return f"{owner}'s {noun} for {self._name(about.id)}"
        return f"{owner}'s {self._called(record, ' ')}" if noun else owner

    def _name(self, record_id: str) -> str:
        record = self._record(record_id)
        if record is None or not self._sees(record):
            return "someone else"
        return str(getattr(record, "name", "") or record.noun)

    def _fields(self, shape: Shape) -> Iterator[FieldSpec]:
        in_the_subject = isinstance(shape, Record) and self._record(getattr(shape, "ability", None))
        for field in fields_of(type(shape)):
            meta = field.spec.meta
            if field.name == "id" or meta.bookkeeping or (meta.secret and not self.reader.is_gm):
                continue
            if not (in_the_subject and field.name == "ability"):
                yield field

    def _changes(self, old: Shape | None, new: Shape) -> Iterator[str]:
        for field in self._fields(new):
            if old is None and field.name == "character":
                continue
            was = flat(old)[field.name] if old else field.default
            yield from self._change(_label(field), was, flat(new)[field.name], field)

    def _change(self, label: str, old: Any, new: Any, field: FieldSpec) -> Iterator[str]:
        if old == new:
            return
        if isinstance(old, Shape) and type(old) is type(new):
            yield from (f"{label}, {change}" for change in self._changes(old, new))
        elif isinstance(old, tuple) and isinstance(new, tuple):
            yield from self._list_changes(label, old, new, field)
        else:
            yield self._replacement(label, old, new, field)

    def _replacement(self, label: str, old: Any, new: Any, field: FieldSpec) -> str:
        was, is_now = self._words(old, field), self._words(new, field)
        # A phrase such as "lent to {}" says which field it is, and a bare "{}" does not.
        phrase = None if field.spec.meta.reads == "{}" else field.spec.meta.reads
        if phrase and (old is None or old is False):
            return f"now {_phrased(phrase, is_now)}"
        if phrase and (new is None or new is False):
            return f"no longer {_phrased(phrase, was)}"
        if field.name == DUE and new is not None:
            return f"{label} {is_now}" + ("" if old is None else f", not {was}")
        if old in (None, ""):
            return f"{label} set to {is_now}"
        if new is None and self._record(old):
            return f"no longer uses {was}"
        if new in (None, ""):
            return f"{label} is no longer {was}"
        return f"{label} from {was} to {is_now}"

    def _list_changes(
        self, label: str, old: tuple[Any, ...], new: tuple[Any, ...], field: FieldSpec
    ) -> Iterator[str]:
        olds, news = by_key(old), by_key(new)
        for key, item in olds.items():
            if key not in news:
                yield self._list_change("removes", item, "from", label, field)
            elif item != news[key]:
                which = f"{label}, {_heading(item)}" if _heading(item) else label
                yield from self._change(which, item, news[key], field)
        for key, item in news.items():
            if key not in olds:
                yield self._list_change("adds", item, "to", label, field)
        if [key for key in olds if key in news] != [key for key in news if key in olds]:
            yield f"{label} in another order"

    def _list_change(self, verb: str, item: Any, way: str, label: str, field: FieldSpec) -> str:
        if isinstance(item, tuple):
            return f"{verb} {self._inner_list(item, field, label.removesuffix('s'))}"
        words = self._words(item, field)
        if isinstance(item, Shape) and not _heading(item):
            # With no name, it goes by its text. Brackets keep its details from what follows.
            details = list(self._details(item, ("name",)))
            called = details.pop(0) if details and details[0].startswith("“") else "one"
            words = f"{called} ({'; '.join(details)})" if details else called
        return f"{verb} {words} {way} {label}"

    def _item(self, item: Any, field: FieldSpec) -> str:
        return (self._inner_list if isinstance(item, tuple) else self._words)(item, field)

    def _inner_list(self, items: tuple[Any, ...], field: FieldSpec, noun: str = "") -> str:
        """Lists inside a list would run into one another, and an empty one would read as "none"."""
        if not items:
            return f"an empty {noun or 'one'}"
        return f"{f'a {noun}' if noun else 'one'} with {self._words(items, field)}"

    def _details(self, shape: Shape, but: tuple[str, ...]) -> Iterator[str]:
        """The fields that are not at their defaults, and any that the shape has `always_told`."""
        always = getattr(shape, "always_told", ())
        for field in self._fields(shape):
            value = flat(shape)[field.name]
            is_news = value != field.default or field.name in always
            if is_news and field.name not in ("character", *but):
                yield self._detail(value, field)

    def _detail(self, value: Any, field: FieldSpec) -> str:
        if value is True:
            return _label(field)
        words, reads = self._words(value, field), field.spec.meta.reads
        if reads and value is False and "{}" not in reads:
            return f"not {reads}"
        if reads:
            return _phrased(reads, words)
        if words == NOTHING_SPECIAL:
            return _label(field)
        return f"{_label(field)}{' ' if isinstance(value, int) else ': '}{words}"

    def _words(self, value: Any, field: FieldSpec) -> str:
        match value:
            case None | "" | ():
                return "none"
            case bool():
                return "yes" if value else "no"
            case Enum():
                return _mid_sentence(label_of(value))
            case str():
                return self._name(value) if self._record(value) else _quoted(value)
            case tuple():
                join = partial(listed, conjunction="or" if field.spec.meta.alternatives else "and")
                return _run_together((self._item(item, field) for item in value), join)
            case dict():
                return listed(f"{key} {self._words(item, field)}" for key, item in value.items())
            case Shape():
                heading, but = _heading(value), () if value.tag else ("name",)
                details = _without_repeats(list(self._details(value, but)))
                if heading and details:
                    return f"{heading} ({'; '.join(details)})"
                return heading or _run_together(details) or NOTHING_SPECIAL
            case int() | float() if field.spec.meta.money:
                return self.tx.handlers(money_in_words)[0](self.tx, value)
            case int() if field.name == DUE:
                return f"in {span(value - now(self.tx))}" if value > now(self.tx) else "now"
            case int() if field.spec.meta.widget == "seconds":
                return span(value)
        return str(value)


def _without_repeats(details: list[str]) -> list[str]:
    """Beside "a condition", there is no need for "kind: condition"."""
    openings = {each.partition(" (")[0] for each in details}
    return [each for each in details if f"a {each.partition(': ')[2]}" not in openings]


def _has_let_go(old: Record, new: Record) -> bool:
    return bool(getattr(old, "ability", None)) and not getattr(new, "ability", None)


def _phrased(phrase: str, words: str) -> str:
    """With no details to give, "a condition ({})" is just "a condition"."""
    if words == NOTHING_SPECIAL:
        phrase = phrase.removesuffix(" ({})").removesuffix(": {}")
    return phrase.format(words)


def _quoted(text: str) -> str:
    """On one line, so that nothing typed can pass for a change of its own."""
    return f"“{' '.join(text.splitlines())}”"


def _run_together(parts: Iterable[str], join: Callable[[list[str]], str] = "; ".join) -> str:
    """As one phrase or, if that would be long, as an indented line for each."""
    phrases = list(parts)
    if len(phrase := join(phrases)) <= LONGEST_LINE or len(phrases) == 1:
        return phrase
    return "".join(f"\n{each}" for each in phrases).replace("\n", "\n  ")


def _full_stop(sentence: str) -> str:
    """One that goes on in lines gets none, but a colon before each list of them."""
    if "\n" in sentence:
        return re.sub(r":? \n", ":\n", sentence)
    return sentence if sentence.endswith((".”", "!”", "?”")) else f"{sentence}."


def _heading(shape: Shape) -> str:
    if shape.tag:
        return getattr(shape, "title", "") or label_of(shape.tag)
    return getattr(shape, "name", "") or ""


def _label(field: FieldSpec) -> str:
    return _mid_sentence(field.spec.meta.label or label_of(field.name)).removeprefix("or ")


def _mid_sentence(label: str) -> str:
    """A term such as "Speed Factor" or "PF" keeps its capitals."""
    return label.lower() if label[1:] == label[1:].lower() else label
