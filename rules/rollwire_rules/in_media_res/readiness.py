"""The questions behind a sheet's gifts: a little about every one, and the rest for the one in view."""

from dataclasses import replace

from rollwire_rules.d10.abilities import Ability, AbilityName
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.karma import KarmaLedger, ledger_of
from rollwire_rules.in_media_res.parts import OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import Price, plain_line
from rollwire_rules.in_media_res.status import Button, Ongoing, Status, buttons, going_on, reporting
from rollwire_rules.in_media_res.usable import Obstacle, UsableAbility, borrowed, usable_named
from rollwire_rules.in_media_res.use import is_plain
from rollwire_rules.shapes import Shape, plain
from rollwire_rules.shapes.form import FormChoice
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.pending import PendingAction
from rollwire_rules.words import span


class Readiness(Shape):
    name: str
    level: int
    borrowed: bool
    line: str
    karma: int
    karma_a_level: int
    # None if it has no options.
    option_total: int | None = None
    # Why it cannot be used now, and the game time at which that ends if time alone will end it.
    why_not: str | None = None
    until: int | None = None
    facts: tuple[str, ...]
    offers: tuple[Button, ...]


class GiftSheet(Shape):
    # By id. A Borigon ability with nothing of In Media Res about it is left out.
    abilities: dict[str, Readiness]
    going_on: tuple[Ongoing, ...]
    ledger: KarmaLedger


class GiftInFull(Shape):
    price: Price
    rare_offers: tuple[Button, ...]
    # The fields of `roll` to show for it: at once, and among the rarer choices.
    choices: tuple[str, ...]
    extras: tuple[str, ...]
    picks: dict[str, tuple[FormChoice, ...]]


def _survey(usable: UsableAbility) -> tuple[Status, list[Obstacle]]:
    """A prop that is out of hand has only that to offer."""
    status = Status(usable.tx)
    hindered = [(each, why) for each in usable.options if (why := each.obstacle(usable))]
    out_of_hand = [option for option, why in hindered if why.out_of_hand]
    for option in out_of_hand or usable.options:
        option.report(usable, status)
    _show_chores(usable, status)
    return status, [why for _, why in hindered]


def _show_chores(usable: UsableAbility, status: Status) -> None:
    """A reload or a switch that is under way stands in place of its button."""
    for begun in usable.tx.all(PendingAction, usable.user.id):
        if begun.due and begun.by_itself and begun.command.get("ability") == usable.ability.id:
            status.facts.append(f"{begun.label}: {span(begun.due - usable.now)} to go")
            status.offers = [each for each in status.offers if not _is_like(each[1], begun)]


def _is_like(command: Command, begun: PendingAction) -> bool:
    """The same chore on the same option, whatever was chosen for it."""
    return all(
        plain(command).get(key) == begun.command.get(key) for key in ("type", "which", "set")
    )


def _readiness(usable: UsableAbility) -> Readiness:
    ability, groups = usable.ability, usable.groups
    status, obstacles = _survey(usable)
    price = groups.price(ability)
    ends = [obstacle.until for obstacle in obstacles]
    return Readiness(
        name=ability.name,
        level=ability.level,
        borrowed=ability.character != usable.user.id,
        line=groups.remember(
            ("line", ability.id), lambda: plain_line(OptionTraits.of(ability), price)
        ),
        karma=price.karma,
        karma_a_level=price.karma_a_level,
        option_total=price.total if options_of(ability) else None,
        why_not="; ".join(obstacle.words(usable.tx) for obstacle in obstacles) or None,
        until=max(filter(None, ends)) if ends and all(ends) else None,
        facts=tuple(status.facts),
        offers=buttons(status.offers),
    )


def _going_on(tx: Transaction, character: Character) -> tuple[Ongoing, ...]:
    return tuple(standing for gather in tx.handlers(going_on) for standing in gather(tx, character))


class AskReadiness(Question, tag="gift.readiness"):
    """Each of a character's gifts with its price and whether it is ready, its effects, and its karma."""

    character: CharacterId

    def answer(self, tx: Transaction) -> GiftSheet:
        user = tx.get(Character, self.character, "character")
        abilities = (*tx.all(Ability, user.id), *borrowed(tx, user))
        return GiftSheet(
            abilities={
                each.id: _readiness(UsableAbility(tx=tx, ability=each, user=user))
                for each in abilities
                if each.uses_karma or OptionTraits.of(each).cooperates or not is_plain(each)
            },
            going_on=_going_on(tx, user),
            ledger=ledger_of(tx, user),
        )


class InEffect(Shape):
    rows: tuple[Ongoing, ...]


class AskInEffect(Question, tag="gift.in_effect"):
    """What is in effect on every sheet, for the GM to end, set off or spread."""

    who = Who.GM

    def answer(self, tx: Transaction) -> InEffect:
        rows = (
            replace(row, title=f"{character.name} · {row.title}")
            for character in tx.all(Character)
            for row in _going_on(tx, character)
        )
        return InEffect(rows=tuple(rows))


class AskInFull(Question, tag="gift.in_full"):
    """One ability's price line by line, its rarer buttons, and what can be chosen when it is used."""

    character: CharacterId
    ability: AbilityName

    def answer(self, tx: Transaction) -> GiftInFull:
        usable = usable_named(tx, tx.get(Character, self.character, "character"), self.ability)
        status, _ = _survey(usable)
        for report in tx.handlers(reporting):
            report(usable, status)
        return GiftInFull(
            price=usable.groups.price(usable.ability),
            rare_offers=buttons(status.rare_offers),
            choices=tuple(dict.fromkeys(status.choices)),
            extras=tuple(
                each for each in dict.fromkeys(status.extras) if each not in status.choices
            ),
            picks=status.picks,
        )
