"""How In Media Res joins in the use of an ability, and in the roll's phases."""

from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.using import AbilityUse
from rollwire_rules.engine.commands import gm_only
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, check_room_for_effect, effect_in_force
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.last_use import is_prepaid
from rollwire_rules.in_media_res.options import cooperative, timing
from rollwire_rules.in_media_res.parts import OptionChoices
from rollwire_rules.in_media_res.pricing import basis_for, price_each
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.in_media_res.use import Use, is_plain, primary_use, uses_with_options
from rollwire_rules.table.pending import PendingAction
from rollwire_rules.words import capitalised

# Choices that mean nothing unless an option takes them up.
NEED_AN_OPTION = {
    "delay": "has no delay to choose",
    "variable": "has no variable options",
    "thrown": "is not part of a prop that can be thrown",
    "triggered": "has no trigger",
    "together": "is not linked",
}


def weigh_options(tx: Transaction, core: AbilityUse) -> None:
    ability, chosen = core.ability, OptionChoices.of(core.attempt.command)
    if is_plain(ability) and (chosen is OptionChoices.default or not core.root.role.leads):
        return
    use = core.note(Use(tx=tx, ability=ability, user=core.user, core=core, level=core.level))
    use.rides_on = _effect_to_ride_on(use)
    use.is_prepaid = is_prepaid(use)
    for option in use.in_force:
        option.vary(use)
    core.obstacles += filter(None, (option.obstacle(use) for option in use.in_force))
    core.obstacles += cooperative.helping_from_a_prop(use)
    if not core.is_ruled_out(tx):
        _set_the_level(use)
    timing.set_the_time(use)
    final = use.final
    core.needs_upkeep = final.duration.is_kept_up
    if timed := final.duration.timed:
        core.longest = use.seconds(timed, final.duration_count)
    for option in use.options:
        option.bring_in(use)


def _effect_to_ride_on(use: Use) -> Effect | None:
    """An action starts a timed effect anew, and one that is kept up only to change it."""
    effect, choices = effect_in_force(use.tx, use.user.id, use.ability.id), use.choices
    if effect is None or not use.role.is_an_action:
        return effect
    is_higher = (choices.level or 0) > effect.level
    takes_it_over = choices.triggered and not effect.involuntary
    changes_it = is_higher or choices.variable or choices.delay or takes_it_over
    return effect if effect.duration.is_kept_up and not changes_it else None


def _set_the_level(use: Use) -> None:
    ceilings = [option.ceiling(use) for option in use.in_force]
    most = min(use.rides_on.level if use.rides_on else use.level, use.level, *ceilings)
    chosen = use.choices.level or most
    if chosen > most and use.core.role.leads:
        too_high = use.needs_choice(f"can be used at level {most} at most", "level")
        use.core.obstacles.append(too_high)
    use.level = min(most, chosen)
    use.core.level = min((option.reached(use) for option in use.options), default=use.level)


def check_choices(tx: Transaction, attempt: Attempt) -> None:
    gm_only(tx, OptionChoices.of(attempt.command), "triggered")


def add_the_primarys_lines(tx: Transaction, attempt: Attempt) -> None:
    if use := primary_use(attempt):
        cooperative.count_partners(use)
        timing.add_haste_and_initiative(use)
        timing.count_the_actions(use)
        if use.choices.triggered:
            use.remark("Set off by the GM")
        _describe(use)


def _describe(use: Use) -> None:
    """Rollwire has no map, so whatever concerns range and area stands on the card for the GM."""
    final = use.final
    reach = {"Range": final.range, "Area": final.area}
    labels = [f"{name}: {label}" for name, label in reach.items() if label]
    # A defence reaches for nobody, and its remarks stand on the attack's card.
    if labels and use.role.is_an_action:
        use.remark(". ".join(labels))
    # Those chosen for this use describe themselves.
    for option in UsableAbility(tx=use.tx, ability=use.ability, user=use.user).options:
        if option.on_card:
            (priced,) = price_each(basis_for(final, [option], use.groups.house))
            use.remark(capitalised(priced.words))


def penalise_chores(tx: Transaction, attempt: Attempt) -> None:
    """Reloading or switching hampers other rolls while it goes on, as an ability kept up would."""
    for begun in tx.all(PendingAction, attempt.character.id):
        if begun.hampers and begun.due is not None:
            attempt.add(begun.label, -tx.one(OptionRules).upkeep_penalty)


def charge_options(tx: Transaction, core: AbilityUse) -> None:
    if use := core.noted(Use):
        if use.starts:
            check_room_for_effect(tx, use.user, use.ability)
        for option in use.in_force:
            option.prepare(use)


def refuse_idle_choices(tx: Transaction, attempt: Attempt) -> None:
    if use := primary_use(attempt):
        taken = {choice for each in uses_with_options(attempt) for choice in each.taken}
        for choice, why in NEED_AN_OPTION.items():
            if getattr(use.choices, choice) not in (None, False, ()) and choice not in taken:
                raise use.refuse(why, choice)
