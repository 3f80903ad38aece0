"""What both games play on, as a rule set."""

from rollwire_rules.d10 import (
    abilities,
    answers,
    derived,
    fights,
    modifiers,
    opposition,
    presets,
    requests,
    statistics,
)
from rollwire_rules.d10.derived import derived_lines
from rollwire_rules.d10.gear import carrying, in_use
from rollwire_rules.d10.rolling import lines, procedure, revealing, roll, saved, settling
from rollwire_rules.d10.rolling.attempt import other_sources
from rollwire_rules.d10.rolling.phases import CHECKS, CONSEQUENCES, COSTS, LINES, SCOPE
from rollwire_rules.d10.sheets import commands, corrections, npcs
from rollwire_rules.d10.sheets.sheet import Sheet, sheet_stored, sheet_wanted
from rollwire_rules.d10.unexpected import follow_ups, meanings, surprises
from rollwire_rules.engine.rule_sets import RuleSet
from rollwire_rules.table.seats import games_changed

D10 = RuleSet(
    name="d10",
    title="The d10 roll",
    commands=(
        abilities.RaiseAbility,
        abilities.RemoveAbility,
        answers.ListRequests,
        answers.CloseRequest,
        derived.ReadDerived,
        fights.JoinFight,
        fights.LeaveFight,
        fights.MoveFighter,
        fights.ShowFighter,
        fights.UseAction,
        fights.EndTurn,
        fights.NextRound,
        fights.EndFight,
        fights.AskTurnOrder,
        carrying.AddItem,
        carrying.CarryItem,
        carrying.GiveItem,
        carrying.RemoveItem,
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
        settling.ApplyConsequences,
        settling.Amend,
        commands.ImportCharacter,
        commands.ApproveCharacter,
        commands.UpdateCharacter,
        commands.EditSheet,
        commands.ReadSheet,
        commands.ExportSheet,
        corrections.Correct,
        npcs.MakeNpc,
        npcs.DuplicateCharacter,
        statistics.AskStatistics,
        follow_ups.Fortune,
        follow_ups.Accident,
        follow_ups.Effort,
    ),
    records=(
        abilities.Ability,
        derived.Vitals,
        fights.Fight,
        fights.Fighter,
        fights.UsedAction,
        carrying.Item,
        modifiers.Modifier,
        presets.ModifierPreset,
        requests.RollRequest,
        revealing.RevealedRoll,
        saved.SavedRoll,
    ),
    settings=(
        fights.FightRules,
        lines.RollRules,
        procedure.ProcedureRules,
    ),
    hooks=(
        SCOPE.runs(answers.take_up_request),
        CHECKS.runs(procedure.declare_to_gm),
        LINES.runs(
            in_use.add_items,
            modifiers.add_modifiers,
            opposition.add_opposition,
            procedure.note_reasons,
        ),
        COSTS.runs(answers.answer_request, fights.count_action),
        CONSEQUENCES.runs(surprises.follow_a_ten),
        other_sources.runs(in_use.item_as_source),
        derived_lines.runs(derived.entered_value),
        sheet_stored.runs(carrying.store_items, derived.store_vitals),
        sheet_wanted.runs(carrying.fill_in_items, derived.fill_in_vitals),
        games_changed.runs(abilities.explain_currencies),
    ),
    catalogue=(meanings.second_die,),
    forms=(Sheet,),
)
