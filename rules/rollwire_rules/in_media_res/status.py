"""What a sheet shows and offers. Options describe it, so a new one needs no view of its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import JsonObject, Shape, plain
from rollwire_rules.shapes.form import FormChoice
from rollwire_rules.table.characters import Character


class Button(Shape):
    """A button. With fields to `ask` for, it opens a form first."""

    label: str
    command: JsonObject
    ask: tuple[str, ...] = ()
    # What it acts on, where that is not the ability or effect that it stands beside.
    about: str | None = None
    # The ids that its form does not offer.
    but: tuple[str, ...] = ()


class OfferedCommand(NamedTuple):
    label: str
    command: Command
    ask: tuple[str, ...]
    about: str | None
    but: tuple[str, ...]


def buttons(offers: Iterable[OfferedCommand]) -> tuple[Button, ...]:
    return tuple(
        Button(label=label, command=plain(sent), ask=ask, about=about, but=but)
        for label, sent, ask, about, but in offers
    )


class Ongoing(Shape):
    """Something on a sheet, as it stands now."""

    id: str
    title: str
    facts: tuple[str, ...]
    offers: tuple[Button, ...]


@dataclass
class Status:
    tx: Transaction
    facts: list[str] = field(default_factory=list)
    offers: list[OfferedCommand] = field(default_factory=list)
    # Kept inside the opened ability.
    rare_offers: list[OfferedCommand] = field(default_factory=list)
    # The fields of `roll` to show for this ability: at once, and among the rarer choices.
    choices: list[str] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    # For such a field that takes only certain values, those values.
    picks: dict[str, tuple[FormChoice, ...]] = field(default_factory=dict)

    def offer(
        self,
        label: str,
        command: Command,
        *ask: str,
        about: str | None = None,
        but: tuple[str, ...] = (),
        gm_only: bool = False,
        rare: bool = False,
    ) -> None:
        seat = self.tx.actor  # a GM who hides secrets sees less, but can do as much
        if seat.role in command.who.value and (seat.is_gm or not gm_only):
            (self.rare_offers if rare else self.offers).append(
                OfferedCommand(label, command, ask, about, but)
            )

    def standing(self, record_id: str, title: str) -> Ongoing:
        offers = buttons(self.offers)
        return Ongoing(id=record_id, title=title, facts=tuple(self.facts), offers=offers)


# Whatever is going on for a character: effects, contagion, speed.
going_on: Hook[Callable[[Transaction, Character], Iterable[Ongoing]]] = Hook()
