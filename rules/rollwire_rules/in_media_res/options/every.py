"""Every option. One that is not listed here is not offered."""

from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.options.contagious import Contagious
from rollwire_rules.in_media_res.options.continuous import Continuous
from rollwire_rules.in_media_res.options.control import AllOrNothing, Trigger, Unconscious
from rollwire_rules.in_media_res.options.cooperative import Cooperative
from rollwire_rules.in_media_res.options.costs import Costly, Immolate, KarmaFueled
from rollwire_rules.in_media_res.options.delay import Delay
from rollwire_rules.in_media_res.options.lasting import Abort, DurationOption, MinimumDuration
from rollwire_rules.in_media_res.options.limited_uses import LimitedUses
from rollwire_rules.in_media_res.options.linked import Linked, SkillGroup
from rollwire_rules.in_media_res.options.modular import Modular
from rollwire_rules.in_media_res.options.piercing import Phased, Resistant
from rollwire_rules.in_media_res.options.prop import Prop
from rollwire_rules.in_media_res.options.reach import Area, MinimumArea, MinimumRange, Range, Remote
from rollwire_rules.in_media_res.options.requirements import AddedRequirements, LimitedArea
from rollwire_rules.in_media_res.options.speed import Acceleration, Deceleration
from rollwire_rules.in_media_res.options.timing import TimeOption
from rollwire_rules.in_media_res.options.unreliable import Unreliable
from rollwire_rules.in_media_res.options.variable import ModularOptions, VariableOptions

# Under the builder's headings, in its order.
BY_HEADING: dict[str, tuple[type[Option], ...]] = {
    "How fast it works": (TimeOption, Delay, Acceleration, Deceleration),
    "How long it lasts": (DurationOption, MinimumDuration, Continuous, Abort),
    "What it reaches": (
        Range,
        MinimumRange,
        Area,
        MinimumArea,
        Remote,
        Phased,
        Resistant,
        Contagious,
    ),
    "What it needs or costs": (
        AddedRequirements,
        LimitedArea,
        LimitedUses,
        Prop,
        Costly,
        KarmaFueled,
        Immolate,
    ),
    "Who controls it": (AllOrNothing, Trigger, Unconscious, Unreliable),
    "With other abilities and people": (Linked, SkillGroup, Modular, Cooperative),
    "Different from use to use": (ModularOptions, VariableOptions),
}
EVERY_OPTION = tuple(kind for kinds in BY_HEADING.values() for kind in kinds)
