"""All that In Media Res adds to a table. Its options are listed in options/every.py."""

from rollwire_rules.d10.abilities import ability_checks
from rollwire_rules.d10.borrowing import lent_to
from rollwire_rules.d10.gear.purses import Counters
from rollwire_rules.d10.health import harm_counts
from rollwire_rules.d10.lasting.effects import holding_down, upholding
from rollwire_rules.d10.rolling.attempt import other_sources
from rollwire_rules.d10.rolling.phases import CHECKS, CONSEQUENCES, COSTS, DICE, LINES, SOURCES
from rollwire_rules.d10.rolling.steps import OnlyWith
from rollwire_rules.d10.sheets.sheet import sheet_stored, sheet_wanted
from rollwire_rules.d10.sheets.typed.vocabulary import Total, Vocabulary, vocabularies
from rollwire_rules.d10.trade import trades
from rollwire_rules.d10.using import charging, weighing
from rollwire_rules.engine.commands import concluding, following_up
from rollwire_rules.engine.rule_sets import RuleSet
from rollwire_rules.in_media_res import (
    builder,
    catalogue,
    counters,
    effect_rows,
    effects,
    groups,
    house,
    hung,
    karma,
    last_use,
    leaving,
    lending,
    pools,
    readiness,
    renaming,
    sessions,
    surroundings,
    taking_effect,
    usable,
    use_steps,
)
from rollwire_rules.in_media_res.options import (
    contagious,
    continuous,
    control,
    cooperative,
    delay,
    limited_uses,
    linked,
    modular,
    prop,
    speed,
    switching,
    timing,
    unreliable,
    variable,
)
from rollwire_rules.in_media_res.parts import OptionChoices, OptionSheet, OptionTraits
from rollwire_rules.in_media_res.selling import FOR_KARMA
from rollwire_rules.in_media_res.status import going_on
from rollwire_rules.table.characters import holding_back, leaving_the_scene
from rollwire_rules.table.clock import time_passed
from rollwire_rules.table.pending import cutting_short
from rollwire_rules.table.sessions.routine import routine_checks
from rollwire_rules.table.sessions.scribes import scribes

with_options = OnlyWith(OptionTraits, OptionChoices)

IN_MEDIA_RES = RuleSet(
    name="in_media_res",
    title="In Media Res",
    is_game=True,
    commands=(
        builder.PriceDesign,
        builder.Build,
        builder.GiveUp,
        counters.ChangeCounters,
        effects.EndGift,
        karma.AwardKarma,
        karma.TakeFlaw,
        karma.BuyOffFlaw,
        contagious.Spread,
        contagious.Cure,
        continuous.Suppress,
        control.AskTriggers,
        delay.SetOff,
        limited_uses.Reload,
        modular.Switch,
        prop.MoveProp,
        prop.AllowUser,
        speed.ChangeSpeed,
        unreliable.SetDowntime,
        variable.SwitchSet,
        pools.ReadPool,
        readiness.AskReadiness,
        readiness.AskInEffect,
        readiness.AskInFull,
        surroundings.AskConditions,
        surroundings.SetMoon,
        surroundings.SetCondition,
    ),
    records=(
        effects.Effect,
        karma.KarmaAccount,
        contagious.Contact,
        continuous.Ticking,
        limited_uses.Spent,
        last_use.LastUse,
        switching.Slots,
        prop.Whereabouts,
        speed.Speed,
        unreliable.Downtime,
        unreliable.Warm,
        variable.ChosenSet,
        surroundings.Surroundings,
        surroundings.SecretConditions,
    ),
    settings=(house.OptionRules,),
    parts=(OptionTraits, OptionChoices, OptionSheet),
    facts=(builder.ABILITY,),
    hooks=(
        # The roll
        SOURCES.runs(with_options(cooperative.bring_in_partners)),
        CHECKS.runs(with_options(use_steps.check_choices), with_options(pools.check_the_pool)),
        LINES.runs(
            with_options(use_steps.add_the_primarys_lines),
            use_steps.penalise_chores,
            counters.penalise_harm,
        ),
        COSTS.runs(
            with_options(use_steps.refuse_idle_choices),
            with_options(cooperative.ask_before_partners_pay),
            with_options(karma.buy_a_bonus),
        ),
        DICE.runs(with_options(pools.throw_the_pool)),
        CONSEQUENCES.runs(with_options(taking_effect.plan_effects)),
        other_sources.runs(usable.borrowed_source),
        # Abilities
        weighing.runs(with_options(use_steps.weigh_options)),
        charging.runs(with_options(use_steps.charge_options), linked.note_the_use),
        upholding.runs(hung.uphold),
        holding_down.runs(hung.levels_held_at),
        lent_to.runs(prop.abilities_of_borrowed_props),
        trades.runs(FOR_KARMA),
        ability_checks.runs(groups.refuse_forbidden_options),
        holding_back.runs(lending.a_hero_holds_their_prop),
        concluding.runs(lending.tell_holders_what_they_lose),
        leaving_the_scene.runs(leaving.end_their_effects),
        cutting_short.runs(switching.bring_the_next_forward),
        following_up.runs(renaming.keep_props_and_frameworks),
        # Characters
        harm_counts.runs(Counters),
        time_passed.runs(continuous.tick, speed.report_speeds),
        readiness.reporting.runs(
            control.offer_a_lower_level, cooperative.offer_partners, timing.offer_haste
        ),
        going_on.runs(
            effect_rows.effects_standing,
            effect_rows.effects_aimed_at,
            speed.speeds_standing,
            contagious.contacts_standing,
        ),
        # Sessions
        routine_checks.runs(sessions.ROUTINE),
        scribes.runs(sessions.KarmaAwarded, sessions.FlawsChanged),
        # Sheets
        vocabularies.runs(lambda tx: Vocabulary(totals=(Total("karma", "karma"),))),
        sheet_stored.runs(counters.store_counters, karma.store_karma),
        sheet_wanted.runs(counters.fill_in_counters, karma.fill_in_karma),
    ),
    catalogue=(catalogue.options, catalogue.common_gifts),
)
