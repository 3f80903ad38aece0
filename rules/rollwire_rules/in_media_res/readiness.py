"""The questions behind a sheet's gifts: a little about every one, and the rest for the one in view."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.abilities import Ability, AbilityName
from rollwire_rules.d10.borrowing import borrowed
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.using import AbilityUse, passives, trial_use, use_ability
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.karma import KarmaLedger, ledger_of
from rollwire_rules.in_media_res.options.variable import VariableOptions, priced_for
from rollwire_rules.in_media_res.parts import Options, OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import OptionPrice, Price, plain_line
from rollwire_rules.in_media_res.status import Button, Ongoing, Status, buttons, going_on
from rollwire_rules.in_media_res.usable import UsableAbility, usable_named
from rollwire_rules.in_media_res.use import Use, is_plain, uses_with_options
from rollwire_rules.shapes import Field, Shape, plain
from rollwire_rules.shapes.form import FormChoice
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.clock import Timed
from rollwire_rules.table.pending import PendingAction
from rollwire_rules.words import span

# The choices of a roll that reach a helper, and those that reach a linked ability.
ALL_SHARE = ("confirmed", "variable")
LINKS_SHARE = (*ALL_SHARE, "delay", "together", "thrown")

# Adds to an ability's choices at a roll, with or without an option.
reporting: Hook[Callable[[Use, Status], None]] = Hook()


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
    # A line on each ability in the roll whose options are chosen at each use.
    budgets: tuple[str, ...]
    # What the options chosen for this use are worth, to the first of those abilities.
    variable: tuple[OptionPrice, ...]


def _survey(usable: UsableAbility) -> Status:
    """A prop that is out of hand has only that to offer."""
    status = Status(usable.tx)
    out_of_hand = [o for o in usable.options if (why := o.obstacle(usable)) and why.out_of_hand]
    for option in out_of_hand or usable.options:
        option.report(usable, status)
    _show_chores(usable, status)
    return status


def _show_chores(usable: UsableAbility, status: Status) -> None:
    """A reload or a switch that is under way stands in place of its button."""
    for begun in usable.tx.all(PendingAction, usable.user.id):
        if begun.due and begun.by_itself and begun.command.get("ability") == usable.ability.id:
            status.facts.append(f"{begun.label}: {span(begun.due - usable.now)} to go")
            status.offers = [each for each in status.offers if not _is_like(each.command, begun)]


def _is_like(command: Command, begun: PendingAction) -> bool:
    """The same chore on the same option, whatever was chosen for it."""
    return all(
        plain(command).get(key) == begun.command.get(key) for key in ("type", "which", "set")
    )


def _line(usable: UsableAbility) -> str:
    ability, groups = usable.ability, usable.groups
    return groups.remember(
        ("line", ability.id, usable.chosen_set),
        lambda: plain_line(OptionTraits.of(ability), groups.price(ability), usable.options),
    )


def _readiness(usable: UsableAbility) -> Readiness:
    ability, groups = usable.ability, usable.groups
    status, use = _survey(usable), trial_use(usable.tx, usable.user, ability)
    obstacles = [each for each in use.obstacles if not each.choice]
    price = groups.price(ability)
    ends = [obstacle.until for obstacle in obstacles]
    return Readiness(
        name=ability.name,
        level=ability.level,
        borrowed=ability.character != usable.user.id,
        line=_line(usable),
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
            if not _is_anothers(tx, row, character)
        )
        return InEffect(rows=tuple(rows))


def _is_anothers(tx: Transaction, row: Ongoing, character: Character) -> bool:
    """An effect is on the sheets of its targets and of whoever caught it, as well as its user's."""
    record = tx.find(Timed, row.id)
    return record is not None and record.character != character.id


class AskInFull(Question, tag="gift.in_full"):
    """One ability's price line by line, its rarer buttons, and what can be chosen when it is used.

    The choices include those of what it is linked to or draws on, and of these `helpers`.
    """

    character: CharacterId
    ability: AbilityName
    helpers: Annotated[tuple[AbilityName, ...], Field(max=2)] = ()
    variable: Options = ()

    def answer(self, tx: Transaction) -> GiftInFull:
        usable = usable_named(tx, tx.get(Character, self.character, "character"), self.ability)
        status, core = _survey(usable), trial_use(tx, usable.user, usable.ability)
        use = core.noted(Use) or Use(
            tx=tx, ability=usable.ability, user=usable.user, core=core, level=core.level
        )
        for report in tx.handlers(reporting):
            report(use, status)
        self._add_the_others_choices(tx, core, status)
        varying = [each for each in uses_with_options(core.attempt) if each.each(VariableOptions)]
        return GiftInFull(
            price=usable.groups.price(usable.ability),
            rare_offers=buttons(status.rare_offers),
            choices=tuple(dict.fromkeys(status.choices)),
            extras=tuple(
                each for each in dict.fromkeys(status.extras) if each not in status.choices
            ),
            picks=status.picks,
            budgets=tuple(f"{each.ability.name}: {_line(each)}." for each in varying),
            variable=tuple(priced_for(varying[0], self.variable)) if varying else (),
        )

    def _add_the_others_choices(self, tx: Transaction, core: AbilityUse, status: Status) -> None:
        user, attempt = core.user, core.attempt
        for ability in (*tx.all(Ability, user.id), *borrowed(tx, user)):
            if ability.id in self.helpers or ability.name in self.helpers:
                use_ability(tx, attempt, user, ability, UseRole.HELPER)
        behind = (find(tx, use) for use in attempt.uses for find in tx.handlers(passives))
        for ability in [ability for abilities in behind for ability in abilities]:
            use_ability(tx, attempt, user, ability, UseRole.PASSIVE)
        for other in uses_with_options(attempt):
            if other.core is not core and other.starts:
                theirs, shared = _survey(other), ALL_SHARE if not other.role.leads else LINKS_SHARE
                status.choices += (name for name in theirs.choices if name in shared)
                status.picks = {n: p for n, p in theirs.picks.items() if n in shared} | status.picks
