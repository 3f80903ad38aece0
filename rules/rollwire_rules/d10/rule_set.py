"""What both games play on, as a rule set."""

from rollwire_rules.d10 import (
    abilities,
    answers,
    derived,
    harm,
    health,
    modifiers,
    presets,
    requests,
    statistics,
    using,
)
from rollwire_rules.d10.contests import applying, attack, defence, targets
from rollwire_rules.d10.contests.rules import ContestRules
from rollwire_rules.d10.contests.showing import ATTACK, CONTESTS
from rollwire_rules.d10.contests.telling import tell_attack
from rollwire_rules.d10.derived import derived_lines
from rollwire_rules.d10.fights import actions, order, scene, showing, tracker
from rollwire_rules.d10.fights import commands as fighting
from rollwire_rules.d10.finders import ability_id, item_id
from rollwire_rules.d10.gear import carrying, in_use
from rollwire_rules.d10.lasting import effects, listing
from rollwire_rules.d10.rolling import (
    amending,
    card,
    following,
    lines,
    procedure,
    reopening,
    revealing,
    roll,
    saved,
    telling,
    uses,
)
from rollwire_rules.d10.rolling.attempt import other_sources
from rollwire_rules.d10.rolling.phases import CHECKS, CONSEQUENCES, COSTS, LINES, SCOPE, SOURCES
from rollwire_rules.d10.sheets import commands, corrections, decoding, npcs
from rollwire_rules.d10.sheets.private import (
    PrivateSheet,
    fill_in_private_parts,
    store_private_parts,
)
from rollwire_rules.d10.sheets.sheet import Sheet, sheet_stored, sheet_wanted
from rollwire_rules.d10.unexpected import follow_ups, surprises
from rollwire_rules.engine.cards import Teller, tellers
from rollwire_rules.engine.commands import following_up
from rollwire_rules.engine.rule_sets import RuleSet
from rollwire_rules.table.clock import fell_due
from rollwire_rules.table.references import Finder, finders
from rollwire_rules.table.seats import games_changed

D10 = RuleSet(
    name="d10",
    title="The d10 roll",
    commands=(
        abilities.RaiseAbility,
        abilities.RemoveAbility,
        answers.ListRequests,
        answers.CloseRequest,
        answers.ClearRequests,
        health.ReadDerived,
        harm.TakeDamage,
        harm.Heal,
        harm.RuleDown,
        fighting.JoinFight,
        fighting.LeaveFight,
        fighting.MoveFighter,
        fighting.EndTurn,
        fighting.NextTurn,
        fighting.NextRound,
        fighting.EndFight,
        showing.Show,
        actions.UseAction,
        scene.Resolve,
        scene.Withdraw,
        tracker.AskTurnOrder,
        defence.SetDefence,
        carrying.UseItemWith,
        carrying.AddItem,
        carrying.CarryItem,
        carrying.GiveItem,
        carrying.RemoveItem,
        listing.ListLasting,
        modifiers.PushModifier,
        modifiers.EditModifier,
        modifiers.WithdrawModifier,
        presets.SavePreset,
        presets.ForgetPreset,
        requests.RequestRolls,
        requests.Oppose,
        revealing.Reveal,
        roll.Roll,
        saved.SaveRoll,
        saved.ForgetRoll,
        following.DismissConsequences,
        following.ApplyConsequences,
        amending.Amend,
        applying.ApplyDamage,
        targets.AskTargets,
        commands.ImportCharacter,
        commands.ApproveCharacter,
        commands.UpdateCharacter,
        commands.EditSheet,
        commands.ReadSheet,
        commands.ExportSheet,
        corrections.Correct,
        npcs.MakeNpc,
        npcs.ReadNpc,
        decoding.DecodeFile,
        npcs.DuplicateCharacter,
        statistics.AskStatistics,
        follow_ups.Fortune,
        follow_ups.Accident,
        follow_ups.Effort,
    ),
    records=(
        abilities.Ability,
        derived.Vitals,
        order.Fight,
        order.Fighter,
        order.UsedAction,
        order.Declaration,
        showing.Sighting,
        defence.Defence,
        carrying.Item,
        modifiers.Modifier,
        presets.ModifierPreset,
        requests.RollRequest,
        revealing.RevealedRoll,
        reopening.JoinedRoll,
        saved.SavedRoll,
    ),
    settings=(
        order.FightRules,
        ContestRules,
        lines.RollRules,
        procedure.ProcedureRules,
    ),
    parts=(PrivateSheet,),
    facts=(
        answers.SUMMARY,
        card.ROLL,
        carrying.ITEM,
        commands.REMARKS,
        modifiers.MODIFIERS,
        modifiers.SPENT,
        npcs.CHARACTERS,
        requests.REQUESTS,
        ATTACK,
        CONTESTS,
        reopening.AMENDS,
        reopening.WORKINGS,
    ),
    hooks=(
        SCOPE.runs(answers.take_up_request),
        SOURCES.runs(uses.use_sources),
        CHECKS.runs(uses.refuse_the_unready, procedure.declare_to_gm),
        LINES.runs(
            uses.wait_for_the_slowest,
            in_use.add_items,
            actions.embellish,
            effects.add_lasting_effects,
            procedure.note_reasons,
        ),
        COSTS.runs(
            uses.charge_uses,
            modifiers.spend_modifiers,
            answers.answer_request,
            actions.count_actions,
            attack.set_up_contest,
        ),
        CONSEQUENCES.runs(surprises.follow_a_ten, attack.meet_defences),
        tellers.runs(Teller(ATTACK, tell_attack), Teller(card.ROLL, telling.tell_roll)),
        other_sources.runs(in_use.item_as_source),
        finders.runs(Finder("ability", ability_id), Finder("item", item_id)),
        derived_lines.runs(derived.entered_value),
        health.harm_counts.runs(derived.Vitals),
        sheet_stored.runs(
            carrying.store_items, derived.store_vitals, defence.store_defence, store_private_parts
        ),
        sheet_wanted.runs(
            carrying.fill_in_items,
            derived.fill_in_vitals,
            defence.fill_in_defence,
            fill_in_private_parts,
        ),
        using.incapacities.runs(using.too_hurt_to_join),
        following_up.runs(effects.end_what_has_lapsed),
        fell_due.runs(effects.end_what_has_lapsed),
        games_changed.runs(abilities.explain_currencies),
    ),
    forms=(Sheet,),
)
