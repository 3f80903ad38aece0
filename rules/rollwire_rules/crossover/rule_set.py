"""All that playing both games at once adds to a table."""

from rollwire_rules.borigon.history.training import knock_on_costs, surcharges
from rollwire_rules.borigon.powers.kinds import type_of_power
from rollwire_rules.borigon.rule_set import BORIGON
from rollwire_rules.crossover import options_on_hp
from rollwire_rules.engine.rule_sets import RuleSet
from rollwire_rules.in_media_res.groups import total_of_options
from rollwire_rules.in_media_res.options.cooperative import ability_types
from rollwire_rules.in_media_res.repricing import repriced
from rollwire_rules.in_media_res.rule_set import IN_MEDIA_RES

CROSSOVER = RuleSet(
    name="crossover",
    title="Borigon and In Media Res together",
    needs=(BORIGON.name, IN_MEDIA_RES.name),
    hooks=(
        surcharges.runs(total_of_options),
        knock_on_costs.runs(options_on_hp.watch_shared_options),
        ability_types.runs(type_of_power),
        repriced.runs(options_on_hp.charge_hp),
    ),
)
