"""The powers and power conditions that the Abilities chapter gives as examples."""

from rollwire_rules.borigon.power_parts import (
    GrantedSkill,
    Method,
    PowerCondition,
    PowerTraits,
    PowerType,
    RiteStep,
    Spell,
    Style,
)
from rollwire_rules.borigon.skill_parts import Condition, Origin, SkillTraits
from rollwire_rules.d10.abilities import Attribute, Identity, Kind
from rollwire_rules.d10.checks import Grade
from rollwire_rules.words import DAY, HOUR, MINUTE

WEEK = 7 * DAY
SPIRIT_RESISTS = -5
# The chapter asks for a particular hour, and names none.
MIDNIGHT = 0


def _psychic(name: str, grade: Grade, power_type: PowerType, definition: str) -> Identity:
    return Identity(
        name=name,
        kind=Kind.POWER,
        grade=grade,
        basis=(Attribute.PY,),
        definition=definition,
    ).having(PowerTraits(power_type=power_type))


def _magic(
    name: str,
    grade: Grade,
    style: Style,
    power_type: PowerType,
    definition: str,
    method: Method | None = None,
) -> Identity:
    return Identity(
        name=name,
        kind=Kind.POWER,
        grade=grade,
        basis=(Attribute.MP,),
        definition=definition,
    ).having(PowerTraits(style=style, power_type=power_type, method=method))


HERBAL_POWERS = Method(
    spells=(Spell(name="Heal wounds", intention="Healing"),),
    steps=(
        RiteStep(name="Harvest the herb", makes="Herb", used_up=True),
        RiteStep(name="Fast and attune", seconds=WEEK, helpers=("PF", "Endurance"), similar="PF"),
        RiteStep(name="Find its power", seconds=DAY, items=("Herb",), deadline=WEEK, casts=True),
    ),
)

PLANETARY_RITUAL = Method(
    spells=(Spell(name="Identify magic", intention="Knowledge"),),
    tools=("Brazier", "Crystal", "Gong", "Dagger", "Wand"),
    steps=(
        RiteStep(name="Timing", free=True),
        RiteStep(
            name="Consecration",
            seconds=10 * MINUTE,
            items=("Brazier",),
            hour=MIDNIGHT,
            deadline=DAY,
        ),
        RiteStep(
            name="Gathering",
            seconds=5 * MINUTE,
            items=("Brazier", "Crystal"),
            carries=True,
            deadline=HOUR,
        ),
        RiteStep(
            name="Calling",
            seconds=10 * MINUTE,
            items=("Brazier", "Gong"),
            modifier=SPIRIT_RESISTS,
            carries=True,
            deadline=HOUR,
        ),
        RiteStep(
            name="Compelling",
            seconds=30 * MINUTE,
            items=("Brazier", "Crystal", "Dagger"),
            modifier=SPIRIT_RESISTS,
            carries=True,
            casts=True,
            deadline=HOUR,
        ),
        RiteStep(
            name="Dismissal",
            items=("Brazier", "Crystal", "Wand"),
            modifier=SPIRIT_RESISTS,
            deadline=HOUR,
        ),
    ),
)

CEREMONY = Method(
    spells=(Spell(name="Sanctity", intention="Worship"),),
    tools=("Holy Symbol",),
    steps=(RiteStep(name="Worship", seconds=HOUR, items=("Holy Symbol",)),),
)

GESTURES = Method(modifier=-8, spells=(Spell(name="Ward off injury", intention="Protection"),))

SMITH_MAGIC = Method(
    grants=GrantedSkill(name="Knowledge (Smith Magic)", basis="IN", grade=Grade.DIFFICULT),
    workshop=tuple(
        f"{tool} of the Art" for tool in ("Quench", "Tongs", "Hammer", "Anvil", "Forge")
    ),
    steps=(
        RiteStep(name="Steep the quench", seconds=WEEK, makes="Quench of the Art"),
        RiteStep(name="Wash the tongs", seconds=WEEK, makes="Tongs of the Art"),
        RiteStep(name="Soak the hammer", seconds=WEEK, makes="Hammer of the Art"),
        RiteStep(name="Shape the anvil", seconds=WEEK, makes="Anvil of the Art"),
        RiteStep(name="Build the forge", seconds=WEEK, makes="Forge of the Art"),
    ),
)

EXAMPLE_POWERS: tuple[Identity, ...] = (
    _psychic("Bodily Control", Grade.BASIC, PowerType.INTERNAL, "Commands one's own body at will."),
    _psychic(
        "Clairvoyance", Grade.BASIC, PowerType.PERCEPTION, "Watches a familiar place from afar."
    ),
    _psychic(
        "Clairvoyance",
        Grade.DIFFICULT,
        PowerType.PERCEPTION,
        "Watches any place, or finds any person or thing, given its name.",
    ),
    _psychic(
        "Clairvoyance",
        Grade.EXTREME,
        PowerType.PERCEPTION,
        "Sees whatever is out of sight, with nothing to go on.",
    ),
    _psychic("Read Thoughts", Grade.DIFFICULT, PowerType.THOUGHT, "Listens in on another mind."),
    _psychic("ESP", Grade.EXTREME, PowerType.THOUGHT, "Simply knows, without being told."),
    _magic(
        "Herbal Powers",
        Grade.BASIC,
        Style.LOW,
        PowerType.NATURAL,
        "Wakes the magic in a fitting herb. The herb becomes a talisman, or crumbles as its magic "
        "is drawn in as a hung effect.",
        HERBAL_POWERS,
    ),
    _magic(
        "Magical Senses",
        Grade.BASIC,
        Style.LOW,
        PowerType.INTERNAL,
        "Notices spells and supernatural beings nearby.",
    ),
    _magic(
        "Planetary Ritual",
        Grade.DIFFICULT,
        Style.LOW,
        PowerType.RITUAL,
        "Compels a spirit in the hour of the right planet. Its brazier, crystal, gong, dagger and "
        "wand are crafted beforehand, with this power.",
        PLANETARY_RITUAL,
    ),
    _magic(
        "Personal Religious Ceremony",
        Grade.DIFFICULT,
        Style.RELIGIOUS,
        PowerType.RITUAL,
        "An initiate's hour of worship, with a holy symbol from a priest. Hang its result as the "
        "condition Sanctity.",
        CEREMONY,
    ),
    _magic(
        "Gestures of Power",
        Grade.EXTREME,
        Style.LOW,
        PowerType.INTERNAL,
        "Casts in a moment, with a sign of the hand.",
        GESTURES,
    ),
    _magic(
        "Smith Magic",
        Grade.EXTREME,
        Style.HIGH,
        PowerType.CONSTRUCTIVE,
        "Works magic into metal. Its rite builds the workshop: a quench that toughens, tongs that "
        "keep curses off, a hammer that alters, an anvil that shapes and a forge that overcomes "
        "an object's own magic.",
        SMITH_MAGIC,
    ),
    Identity(
        name="Psychic Leader",
        kind=Kind.CONDITION,
        grade=Grade.DIFFICULT,
        definition="Joins other psychics who share a power into one act, as many as its level.",
    ).having(
        PowerTraits(power_condition=PowerCondition.PSYCHIC_LEADER),
        SkillTraits(condition=Condition(origin=Origin.PSYCHIC)),
    ),
    Identity(
        name="Power Source",
        kind=Kind.CONDITION,
        grade=Grade.EXTREME,
        definition="Takes its level off the detriment of every use of a power.",
    ).having(
        PowerTraits(power_condition=PowerCondition.POWER_SOURCE),
        SkillTraits(condition=Condition(origin=Origin.SUPERNATURAL)),
    ),
)
