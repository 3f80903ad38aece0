"""Contagious: the effect spreads by contact, as the GM marks it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.fights.showing import is_known, known_name
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import GM, Audience
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect
from rollwire_rules.in_media_res.ladders import Levels
from rollwire_rules.in_media_res.option import Definition, Option, PriceLines
from rollwire_rules.in_media_res.pricing import PriceBasis, of_kind
from rollwire_rules.in_media_res.status import Ongoing, Status
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Name
from rollwire_rules.table.characters import Character, CharacterRecord
from rollwire_rules.table.clock import END_OF_TIME, Timed, now
from rollwire_rules.words import counted, folded, span


class Contagious(Option, tag="contagious"):
    """The GM marks each contact. All wear off together, unless each gets a fresh duration.

    A carrier passes it on without suffering it.
    """

    title = "Contagious"
    gist = "It spreads by contact."
    worth = "+3, or +5 with a fresh duration; +3 a level of range; carriers as a skill group"
    alters = Definition.AREA

    fresh_duration: Annotated[bool, Field(label="Each contact gets the full duration")] = False
    range_levels: Annotated[Levels, Field(label="Added levels of range")] = 0
    carriers: Annotated[Levels, Field(label="Kinds of carrier")] = 0

    def price(self, basis: PriceBasis) -> PriceLines:
        yield "contagious", 3
        if self.fresh_duration:
            yield "each for the full duration", 2
        if self.range_levels:
            yield f"from {counted(self.range_levels, 'level')} further", 3 * self.range_levels
        if self.carriers:
            value = basis.house.rules.group_value(self.carriers)
            yield f"{counted(self.carriers, 'kind')} of carrier", value

    def prepare(self, use: Use) -> None:
        use.track(END_OF_TIME)

    def offer_spread(self, source: str, status: Status) -> None:
        asked = ("to", "carrier") if self.carriers else ("to",)
        status.offer("Spread", Spread(source=source, to=""), *asked)

    def watch(self, tx: Transaction, effect: Effect, status: Status) -> None:
        if effect.began is not None:
            self.offer_spread(effect.id, status)

    def end(self, tx: Transaction, effect: Effect) -> None:
        ran_its_course = effect.due == now(tx)
        for contact in tx.all(Contact, effect.character):
            if contact.effect == effect.id and not (ran_its_course and self.fresh_duration):
                contact.fall_due(tx)


class Contact(CharacterRecord, Timed, tag="contact"):
    """Someone or something that has caught an effect. With a fresh duration it can outlast it."""

    noun = "contagion"
    when_gone = "ends"

    effect: Annotated[str, Field(bookkeeping=True)]
    name: Annotated[str, Field(names="ability", bookkeeping=True)]
    who: Annotated[str, Field(reads="caught by {}")]
    carrier: bool
    option: Annotated[Contagious, Field(bookkeeping=True)]
    length: Annotated[int | None, Field(bookkeeping=True)] = None
    # The character that `who` names, if any, and whether the players had yet to see it.
    host: Annotated[str | None, Field(secret=True, bookkeeping=True)] = None
    is_unseen: Annotated[bool, Field(secret=True, bookkeeping=True)] = False
    caught_in: Annotated[int | None, Field(secret=True, bookkeeping=True)] = None

    def audience(self, table: Table) -> Audience:
        return GM if self.is_unseen else super().audience(table)

    def needs(self) -> tuple[str | None, ...]:
        return self.character, self.host

    def called(self, tx: Transaction) -> str:
        """It follows a rename, unless that is a secret from those who see this."""
        if host := self.is_unseen and tx.find(Character, self.host):
            return host.name
        return (self.host and known_name(tx, self.host, self.caught_in)) or self.who

    def is_with(self, other: "Contact") -> bool:
        if self.host and other.host:
            return self.host == other.host
        return folded(self.who) == folded(other.who)

    def fall_due(self, tx: Transaction) -> None:
        tx.remove(self)
        tx.say(f"{self.called(tx)} is rid of {self.name}.", tx.audience_of(self))


class Spread(Command, tag="contagion.spread"):
    """Marks a contact with a contagious effect, or with someone who has caught it."""

    source: Annotated[str, Field(max=100, widget="none")]
    to: Annotated[
        Name,
        Field(label="Who or what catches it", hint="The name of an unseen NPC stays secret"),
    ]
    carrier: Annotated[bool, Field(label="Only carries it")] = False

    def run(self, tx: Transaction) -> None:
        source = tx.find(Contact, self.source) or self._first_contact(tx)
        if self.carrier and not source.option.carriers:
            raise Refusal(f"{source.name} has no carriers.", field="carrier")
        due = source.due
        if source.option.fresh_duration and source.length:
            due = now(tx) + source.length
        named = [each for each in tx.all(Character) if folded(each.name) == folded(self.to)]
        host = max(named, key=lambda each: is_known(tx, each), default=None)
        contact = replace(
            source,
            who=host.name if host else self.to,
            host=host.id if host else None,
            is_unseen=host is not None and not is_known(tx, host),
            caught_in=tx.seq,
            carrier=self.carrier,
            due=due,
        )
        same = (
            each.id
            for each in tx.all(Contact, source.character)
            if each.effect == source.effect and each.is_with(contact)
        )
        contact = tx.put(replace(contact, id=next(same, "")))
        verb = "carries" if self.carrier else "catches"
        lasting = "" if due is None else f" for {span(due - now(tx))}"
        tx.say(f"{contact.who} {verb} {source.name}{lasting}.", tx.audience_of(contact))

    def _first_contact(self, tx: Transaction) -> Contact:
        effect = tx.get(Effect, self.source, "source")
        options = of_kind(effect.options, Contagious)
        if not options or effect.began is None:
            raise Refusal(f"{effect.name} is not contagious now.", field="source")
        return Contact(
            character=effect.character,
            effect=effect.id,
            name=effect.name,
            who="",
            carrier=False,
            option=options[-1],
            length=effect.length,
            due=effect.due,
        )


class Cure(Command, tag="contagion.cure"):
    """Rids one contact of a contagious effect."""

    contact: Annotated[str, Field(max=100, refers="contact")]

    def run(self, tx: Transaction) -> None:
        tx.get(Contact, self.contact, "contact").fall_due(tx)


def contacts_standing(tx: Transaction, character: Character) -> Iterator[Ongoing]:
    """Those who caught something from this character, and what it has caught."""
    for contact in tx.all(Contact):
        if character.id not in (contact.character, contact.host):
            continue
        status = Status(tx, [f"{span(contact.due - now(tx))} left"] if contact.due else [])
        contact.option.offer_spread(contact.id, status)
        status.offer("Cure", Cure(contact=contact.id))
        verb = "carries" if contact.carrier else "has caught"
        yield status.standing(contact.id, f"{contact.called(tx)} {verb} {contact.name}")
