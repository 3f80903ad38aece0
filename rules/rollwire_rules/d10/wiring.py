"""Where the d10 rules join in at each hook. Within a hook, steps run in the order listed."""

from rollwire_rules.d10 import (
    answers,
    derived,
    health,
    health_news,
    modifiers,
    trade,
    using,
)
from rollwire_rules.d10.contests import attack, defence
from rollwire_rules.d10.contests.showing import ATTACK
from rollwire_rules.d10.contests.telling import tell_attack
from rollwire_rules.d10.derived import derived_lines
from rollwire_rules.d10.fights import actions, showing
from rollwire_rules.d10.finders import ability_id, item_id
from rollwire_rules.d10.gear import (
    carrying,
    in_use,
    purses,
)
from rollwire_rules.d10.lasting import effects
from rollwire_rules.d10.library import (
    picking,
)
from rollwire_rules.d10.recap.fights import Fights
from rollwire_rules.d10.recap.gains import LevelsGained, Spoils
from rollwire_rules.d10.recap.rolls import NotableRolls, UnexpectedResults
from rollwire_rules.d10.rolling import (
    called_off,
    card,
    procedure,
    revealing,
    saved,
    telling,
    uses,
)
from rollwire_rules.d10.rolling.attempt import other_sources
from rollwire_rules.d10.rolling.phases import CHECKS, CONSEQUENCES, COSTS, LINES, SCOPE, SOURCES
from rollwire_rules.d10.sheets.private import (
    fill_in_private_parts,
    store_private_parts,
)
from rollwire_rules.d10.sheets.sheet import sheet_stored, sheet_wanted
from rollwire_rules.d10.unexpected import surprises
from rollwire_rules.engine.cards import Teller, tellers
from rollwire_rules.engine.commands import concluding, following_up
from rollwire_rules.table.clock import fell_due
from rollwire_rules.table.differences import money_in_words
from rollwire_rules.table.looks import being_shown
from rollwire_rules.table.purchases import buying
from rollwire_rules.table.references import Finder, after_renaming, finders
from rollwire_rules.table.seats import games_changed
from rollwire_rules.table.sessions.excerpt import about_entries
from rollwire_rules.table.sessions.scribes import scribes

HOOKS = (
    being_shown.runs(showing.is_shown),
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
        carrying.store_items,
        purses.store_money,
        derived.store_vitals,
        defence.store_defence,
        store_private_parts,
    ),
    sheet_wanted.runs(
        carrying.fill_in_items,
        purses.fill_in_money,
        derived.fill_in_vitals,
        defence.fill_in_defence,
        fill_in_private_parts,
    ),
    using.incapacities.runs(using.too_hurt_to_join),
    following_up.runs(effects.end_what_has_lapsed),
    following_up.runs(called_off.go_on_unasked),
    following_up.runs(saved.leave_out_what_has_gone),
    following_up.runs(saved.follow_the_primarys_name),
    after_renaming.runs(attack.follow_the_attackers_name),
    concluding.runs(health_news.tell_of_health),
    money_in_words.runs(purses.in_coin),
    fell_due.runs(effects.end_what_has_lapsed),
    games_changed.runs(trade.explain_currencies),
    buying.runs(trade.RaiseAbility, picking.PickFromLibrary),
    about_entries.runs(revealing.RevealedRoll),
    scribes.runs(Fights, NotableRolls, UnexpectedResults, Spoils, LevelsGained),
)
