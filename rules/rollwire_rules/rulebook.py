"""The rule sets that Rollwire plays. Where several join in at one place, they do so in this order."""

from rollwire_rules.borigon.rule_set import BORIGON
from rollwire_rules.crossover.rule_set import CROSSOVER
from rollwire_rules.d10.rule_set import D10
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.in_media_res.rule_set import IN_MEDIA_RES
from rollwire_rules.table.rule_set import TABLE

RULEBOOK = Rulebook(TABLE, D10, BORIGON, IN_MEDIA_RES, CROSSOVER)
