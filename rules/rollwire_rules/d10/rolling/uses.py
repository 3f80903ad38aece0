"""The roll's steps for the abilities that it uses, one for each phase."""

from dataclasses import replace

from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.using import charging, is_overruled, unable_to_act, use_ability
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal

ROLL_FIELDS = {
    UseRole.HELPER: "helpers",
    UseRole.PARTNER: "partners",
    UseRole.FOLLOWER: "joined_by",
}


def use_sources(tx: Transaction, attempt: Attempt) -> None:
    """A step that seats a helper of its own calls this again."""
    user = attempt.character
    if ability := attempt.used:
        level = use_ability(tx, attempt, user, ability, attempt.role).level
        if level != attempt.primary.level:
            attempt.primary = replace(attempt.primary, level=level)
    for index, helper in enumerate(attempt.helpers):
        if helper.ability:
            use = use_ability(tx, attempt, user, helper.ability, UseRole.HELPER)
            use.worth = use.level
            if use.level != helper.level:
                attempt.helpers[index] = replace(helper, level=use.level)


def refuse_the_unready(tx: Transaction, attempt: Attempt) -> None:
    # The roller must be able to act, even on an item's plus.
    for obstacle in unable_to_act(tx, attempt, attempt.character):
        if not is_overruled(tx, attempt, attempt.role, obstacle):
            raise Refusal(f"{obstacle.why}.")
        attempt.remarks.append(f"{obstacle.why}.")
    for use in attempt.uses:
        for obstacle in use.in_the_way(tx) if use.obstacles and not use.by else ():
            if obstacle.choice:
                raise Refusal(obstacle.why, field=obstacle.choice)
            message = f"{use.name} is not ready: {obstacle.words(tx)}."
            raise Refusal(message, field=ROLL_FIELDS.get(use.role, "primary"))


def wait_for_the_slowest(tx: Transaction, attempt: Attempt) -> None:
    for use in attempt.uses:
        if use.seconds:
            attempt.takes_at_least(use.seconds)


def charge_uses(tx: Transaction, attempt: Attempt) -> None:
    # The list may grow meanwhile, as when a power's detriment calls on Power Source.
    for use in attempt.uses:
        before = len(attempt.costs), len(attempt.consequences)
        for charge in attempt.steps(charging):
            charge(tx, use)
        use.has_a_cost = before != (len(attempt.costs), len(attempt.consequences))
