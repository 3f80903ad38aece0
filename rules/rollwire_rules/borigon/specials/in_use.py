"""Specials in a roll: at most one from the primary, and one from each helper."""

from collections.abc import Iterable

from rollwire_rules.borigon.skill_parts import (
    Mechanic,
    SkillChoices,
    Special,
    find_special,
    specials_of,
)
from rollwire_rules.d10.abilities import Ability, Identity, Kind
from rollwire_rules.d10.checks import Band
from rollwire_rules.d10.finders import ability_id
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt, Source
from rollwire_rules.d10.rolling.saved import SavedRoll, go_on_without
from rollwire_rules.d10.using import trial_use
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Shape, flat
from rollwire_rules.table.characters import Character
from rollwire_rules.table.references import Reference, references_in
from rollwire_rules.words import folded


class InUse(Shape):
    ability: Ability
    special: Special
    as_primary: bool


def specials_in_use(attempt: Attempt) -> list[InUse]:
    """The specials chosen for an attempt. It refuses a choice that the attempt does not allow."""
    chosen: dict[str, InUse] = {}
    for choice in SkillChoices.of(attempt.command).specials:
        source = next((each for each in attempt.sources if _is_called(each, choice.ability)), None)
        is_studied = source is attempt.primary and attempt.is_study
        if source is None or source.ability is None or is_studied:
            message = "A special counts only when its ability is the primary or a helper."
            raise Refusal(message, field="specials")
        if source.id in chosen:
            raise Refusal(f"Only one of {source.name}'s specials can be used.", field="specials")
        special = find_special(source.ability, choice.special)
        if special is None:
            raise Refusal(f"{source.name} has no such special.", Code.NOT_FOUND, field="specials")
        in_use = InUse(
            ability=source.ability, special=special, as_primary=source is attempt.primary
        )
        _check_fit(attempt, in_use)
        chosen[source.id] = in_use
    return list(chosen.values())


def has_leave_to_help_magic(attempt: Attempt, helper: Source) -> bool:
    """By a special of its own, or by one of the primary's that names it."""
    return any(
        _is_called(helper, each.special.with_helper or "")
        if each.as_primary
        else each.ability.id == helper.id
        and (each.special.helps_magic or each.special.mechanic is Mechanic.HELPS_MAGIC)
        for each in specials_in_use(attempt)
    )


def _is_called(source: Source, name: str) -> bool:
    names = [source.id, source.name]
    if source.ability and source.ability.kind is Kind.ATTRIBUTE:
        names.append(source.ability.basis[0].full_name)
    return folded(name) in map(folded, names)


def _check_fit(attempt: Attempt, in_use: InUse) -> None:
    special, name = in_use.special, in_use.ability.name
    if special.mechanic is Mechanic.PLUS_AS_PRIMARY and not in_use.as_primary:
        raise Refusal(f"That special needs {name} as the primary.", field="specials")
    if special.needs_to_help and in_use.as_primary:
        raise Refusal(f"That special needs {name} as a helper.", field="specials")
    wanted = special.with_helper
    if wanted and not any(_is_called(helper, wanted) for helper in attempt.helpers):
        raise Refusal(f"That special of {name} needs {wanted} as a helper.", field="specials")


def apply_specials(tx: Transaction, attempt: Attempt) -> None:
    for each in specials_in_use(attempt):
        label = f"{each.ability.name} special"
        amount = each.special.amount_at(each.ability.level)
        attempt.remarks.append(f"{label}: {each.special.text}")
        match each.special.mechanic:
            case Mechanic.PLUS_AS_PRIMARY | Mechanic.PLUS_AS_HELPER:
                attempt.add(label, amount)
            case Mechanic.PLUS_TO_EFFECT:
                attempt.effect_lines.append(Line(label=label, value=amount))
                attempt.damage_lines.append(Line(label=label, value=amount))
            case Mechanic.STAGE_EASIER:
                attempt.judge(stages_easier=attempt.judgement.stages_easier + 1)
            case Mechanic.EASY_TASK:
                attempt.judge(stages_easier=len(Band))


def special_id(tx: Transaction, character: Character, reference: Reference) -> str | None:
    """A place in a list is a place in that of the `ability` which is named beside it."""
    name = flat(reference.holder)["ability"]
    owner = tx.find(Ability, ability_id(tx, character, reference._replace(value=name)))
    special = find_special(owner, reference.value) if owner else None
    return special.id if special else None


def check_special(ability: Identity, special: Special) -> None:
    if special.mechanic is Mechanic.PLUS_AS_PRIMARY and special.as_helper:
        message = f"{ability.name}: a plus as the primary cannot be only for a helper."
        raise Refusal(message, Code.INVALID, field="special")
    if special.mechanic is Mechanic.DERIVED and special.quantity is None:
        message = f"{ability.name}: say which derived quantity the special adds to."
        raise Refusal(message, Code.INVALID, field="special")
    if special.mechanic is Mechanic.NEW_SPELL and special.spell is None:
        raise Refusal(f"{ability.name}: name the special's spell.", Code.INVALID, field="special")


def check_specials(tx: Transaction, ability: Ability) -> None:
    for special in specials_of(ability):
        check_special(ability, special)


def from_specials(tx: Transaction, character: Character, quantity: Derived) -> Iterable[Line]:
    """Each counts while its ability is ready. No roll draws on it, so nothing is paid."""
    for ability, special in tx.index(Ability, character.id, _by_quantity).get(quantity, ()):
        use = trial_use(tx, character, ability, UseRole.PASSIVE)
        if not use.is_ruled_out(tx):
            yield Line(label=f"{ability.name} special", value=special.amount_at(use.level))


def _by_quantity(abilities: list[Ability]) -> dict[Derived, list[tuple[Ability, Special]]]:
    found: dict[Derived, list[tuple[Ability, Special]]] = {}
    for ability in abilities:
        for special in specials_of(ability):
            if special.mechanic is Mechanic.DERIVED and special.quantity:
                found.setdefault(special.quantity, []).append((ability, special))
    return found


def unpin_lost_specials(tx: Transaction) -> None:
    """A saved roll goes on without a special that its ability has lost."""
    for old, new in tx.replaced(Ability):
        lost = {each.id for each in specials_of(old)} - {each.id for each in specials_of(new)}
        for saved in tx.all(SavedRoll, old.character) if lost else ():
            used = references_in(saved.roll)
            names = {each: f"a special of {new.name}" for each in lost if each and each in used}
            if names and new.id in used:
                go_on_without(tx, saved, names)
