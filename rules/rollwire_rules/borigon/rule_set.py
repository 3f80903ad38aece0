"""All that Borigon adds to a table."""

from rollwire_rules.borigon import crafting, fitness, sessions, vocabulary
from rollwire_rules.borigon.history import (
    awards,
    gaining,
    growth,
    ledger,
    making,
    points,
    prices,
    raising,
    taking_back,
    training,
)
from rollwire_rules.borigon.history.gaining import ability_acquired, levels_gained
from rollwire_rules.borigon.hung_effects import effects, purchases
from rollwire_rules.borigon.library import entries, selling
from rollwire_rules.borigon.power_parts import PowerChoices, PowerSheet, PowerTraits
from rollwire_rules.borigon.powers import (
    costs,
    detriments,
    effort,
    kinds,
    lulls,
    psychic,
    psychic_leader,
    rite_under_way,
    rites,
    standing,
    supernatural,
)
from rollwire_rules.borigon.powers.effort import EffortPips, SurpriseToll
from rollwire_rules.borigon.skill_parts import (
    SkillChoices,
    SkillSheet,
    SkillTraits,
    is_disadvantage,
)
from rollwire_rules.borigon.skills import (
    conditions,
    criteria,
    inventing,
    learning,
    offers,
    redefining,
    studies,
)
from rollwire_rules.borigon.skills.sheet_studies import StudySheet, fill_in_studies, store_studies
from rollwire_rules.borigon.specials import adding, in_use, long_research, research
from rollwire_rules.d10.abilities import Kind, ability_checks, completing
from rollwire_rules.d10.contests.defence import take_up_as_defence
from rollwire_rules.d10.derived import derived_lines
from rollwire_rules.d10.gear.handing_over import parting_checks
from rollwire_rules.d10.gear.in_use import items_called_for
from rollwire_rules.d10.library.shelves import examples
from rollwire_rules.d10.library.trades import shelving
from rollwire_rules.d10.rolling.asked import is_no_use
from rollwire_rules.d10.rolling.attempt import other_sources
from rollwire_rules.d10.rolling.phases import CHECKS, CONSEQUENCES, LINES, SCOPE, SOURCES
from rollwire_rules.d10.rolling.steps import OnlyWith
from rollwire_rules.d10.rolling.uses import use_sources
from rollwire_rules.d10.sheets.sheet import sheet_stored, sheet_wanted
from rollwire_rules.d10.sheets.typed.vocabulary import vocabularies
from rollwire_rules.d10.trade import trades
from rollwire_rules.d10.unexpected.follow_ups import granted
from rollwire_rules.d10.unexpected.surprises import is_a_burden, surprise_notes
from rollwire_rules.d10.using import charging, incapacities, passives, weighing
from rollwire_rules.engine.commands import following_up
from rollwire_rules.engine.rule_sets import RuleSet
from rollwire_rules.table.clock import time_passed
from rollwire_rules.table.pending import cutting_short
from rollwire_rules.table.purchases import buying
from rollwire_rules.table.references import Finder, finders
from rollwire_rules.table.sessions.routine import routine_checks
from rollwire_rules.table.sessions.scribes import scribes

with_powers = OnlyWith(Kind.POWER, PowerTraits, PowerChoices)
with_skill_choices = OnlyWith(SkillChoices)

BORIGON = RuleSet(
    name="borigon",
    title="Borigon",
    is_game=True,
    commands=(
        awards.AwardHistoryPoints,
        growth.ReadGrowth,
        making.CreateCharacter,
        making.SubmitCharacter,
        taking_back.TakeBack,
        ledger.ReadLedger,
        raising.BuyPips,
        effects.EndEffect,
        effects.GrantWholeEffect,
        detriments.ReadDetriments,
        psychic_leader.LendPower,
        rites.AbandonRite,
        standing.ReadPowers,
        conditions.EndEpisode,
        conditions.WriteWayOut,
        criteria.SuggestGrade,
        inventing.Invent,
        inventing.GrantAbility,
        learning.Repurchase,
        learning.ChangePace,
        learning.LoseDays,
        offers.BuyOffer,
        offers.DropOffer,
        redefining.Redefine,
        studies.SetTimeLeft,
        adding.AddSpecial,
        adding.PassUpSpecials,
        adding.DropSpecial,
        adding.ChangeSpecial,
        research.AbandonResearch,
    ),
    records=(
        awards.FameShare,
        points.HistoryPoints,
        points.LedgerLine,
        training.Training,
        effects.HungEffect,
        detriments.Detriments,
        lulls.Lull,
        psychic_leader.Lending,
        rite_under_way.Rite,
        conditions.Episode,
        conditions.WayOut,
        inventing.Offer,
        learning.Learning,
        research.Research,
    ),
    settings=(
        fitness.DerivedRules,
        prices.HistoryRules,
        purchases.DurationRules,
        detriments.MagicRules,
        psychic_leader.LeaderRules,
        learning.LearningRules,
        research.ResearchRules,
    ),
    parts=(
        # An ability's traits
        SkillTraits,
        PowerTraits,
        # A library entry
        entries.Suggested,
        # A roll's choices
        SkillChoices,
        PowerChoices,
        # A sheet's sections
        SkillSheet,
        StudySheet,
        PowerSheet,
        # After a natural 10
        SurpriseToll,
        EffortPips,
        long_research.SurpriseInResearch,
        long_research.ResearchWaived,
    ),
    facts=(inventing.OFFER,),
    hooks=(
        following_up.runs(in_use.unpin_lost_specials),
        cutting_short.runs(rite_under_way.end_if_overdue),
        parting_checks.runs(rites.keep_the_materials),
        # The roll
        SCOPE.runs(research.scope_research),
        is_no_use.runs(research.is_research),
        SOURCES.runs(
            with_powers(rites.perform_step),
            with_powers(use_sources),
            with_powers(psychic_leader.join_powers),
        ),
        CHECKS.runs(
            with_powers(effects.check_chosen_effects),
            with_powers(costs.guarantee),
            with_skill_choices(research.research_roll),
            with_powers(purchases.check_purchase),
        ),
        LINES.runs(
            learning.use_while_learning,
            with_skill_choices(in_use.apply_specials),
            conditions.apply_conditions,
            with_powers(psychic.concentrate),
            with_powers(psychic_leader.add_followers),
            with_powers(supernatural.work_magic),
            with_powers(purchases.weigh_purchase),
            with_powers(effects.hang_an_effect),
            with_powers(crafting.work_on_an_item),
            with_powers(costs.add_detriment_penalty),
        ),
        CONSEQUENCES.runs(
            with_powers(costs.doubt_the_relief), with_powers(effects.plan_the_hanging)
        ),
        other_sources.runs(effects.condition_as_source),
        items_called_for.runs(with_powers(rites.items_of_the_step)),
        surprise_notes.runs(effort.note_the_toll, long_research.note_the_research),
        is_a_burden.runs(is_disadvantage),
        finders.runs(
            Finder("special", in_use.special_id), Finder("hung_effect", effects.effect_id)
        ),
        # Abilities
        weighing.runs(with_powers(psychic.take_a_powers_time)),
        charging.runs(with_powers(costs.charge_detriment)),
        passives.runs(kinds.conditions_behind),
        incapacities.runs(conditions.seizures),
        completing.runs(kinds.stated_in_full),
        ability_checks.runs(
            kinds.check_power_type, in_use.check_specials, adding.check_room_for_specials
        ),
        granted.runs(gaining.book_as_free),
        ability_acquired.runs(supernatural.grant_its_skill, take_up_as_defence),
        levels_gained.runs(adding.offer_specials),
        # The library
        examples.runs(entries.the_books_examples),
        shelving.runs(entries.suggest_its_specials),
        trades.runs(selling.FOR_HISTORY_POINTS),
        # Characters
        derived_lines.runs(fitness.from_fitness, in_use.from_specials, effects.from_hung_effects),
        time_passed.runs(detriments.recover),
        # Sessions
        routine_checks.runs(*sessions.ROUTINE),
        scribes.runs(sessions.PointsAwarded, sessions.SpecialsGained),
        buying.runs(raising.BuyPips, offers.BuyOffer),
        # Sheets
        vocabularies.runs(vocabulary.vocabulary),
        sheet_stored.runs(points.store_history_points, detriments.store_detriments, store_studies),
        sheet_wanted.runs(
            points.fill_in_history_points, detriments.fill_in_detriments, fill_in_studies
        ),
    ),
    catalogue=(entries.library, kinds.power_types),
)
