"""The mundane skills and the conditions that the Abilities chapter gives as examples."""

from rollwire_rules.borigon.power_parts import PowerTraits
from rollwire_rules.borigon.skill_parts import Condition, Onset, Origin, SkillTraits
from rollwire_rules.d10.abilities import Attribute, Identity, Kind
from rollwire_rules.d10.checks import Grade

ADVANTAGE = Condition()


def _skill(name: str, grade: Grade, basis: str, definition: str) -> Identity:
    codes = [Attribute(word) for word in basis.split() if word.isupper()]
    return Identity(
        name=name, grade=grade, basis=tuple(codes), either=" or " in basis, definition=definition
    )


def _condition(name: str, grade: Grade, condition: Condition, definition: str) -> Identity:
    return Identity(name=name, kind=Kind.CONDITION, grade=grade, definition=definition).having(
        SkillTraits(condition=condition)
    )


FAME = _condition("Fame", Grade.BASIC, ADVANTAGE, "People have heard of the character.")

EXAMPLE_SKILLS = (
    _skill("Swimming", Grade.BASIC, "PF", "Stays afloat and gets about in water."),
    _skill("Strength", Grade.BASIC, "PF", "Lifts, pushes and strikes with force."),
    _skill("Drive Auto", Grade.BASIC, "MA", "Handles a car without mishap."),
    _skill("Computer Use", Grade.BASIC, "IN or IU", "Gets everyday jobs done on a computer."),
    _skill(
        "Higher Mathematics",
        Grade.DIFFICULT,
        "IN or IU",
        "Understands advanced mathematics, and can put it to work.",
    ),
    _skill("Danger Sense", Grade.BASIC, "IU", "Feels a threat coming, in time to act first."),
    _skill("Jet Pilot", Grade.DIFFICULT, "PF + MA + IN + IU", "Flies jets and runs their systems."),
    _skill(
        "Commando", Grade.EXTREME, "PF + MA + IN + IU", "Does all that an elite raider trains for."
    ),
    # The chapter uses these in its examples, but gives them no grade or basis.
    _skill("Reaction Time", Grade.BASIC, "PF", "Responds at once to the unforeseen."),
    _skill("Dexterity", Grade.BASIC, "MA", "Has hands that keep up with the eyes."),
    _skill("Endurance", Grade.BASIC, "PF", "Keeps going when others tire."),
    _skill("Knowledge of Physics", Grade.BASIC, "IN", "Understands force, motion and energy."),
    _skill("Knowledge (Metals)", Grade.BASIC, "IN", "Tells metals apart, and how each is worked."),
    _skill(
        "Knowledge (Magic)", Grade.BASIC, "IN", "Has studied how spells are put together."
    ).having(PowerTraits(helps_magic=True)),
)

EXAMPLE_CONDITIONS = (
    _condition("Night Vision", Grade.DIFFICULT, ADVANTAGE, "Sees in the dark of night."),
    FAME,
    _condition(
        "Afflicted",
        Grade.BASIC,
        Condition(disadvantage=True, penalty_on=("PF",)),
        "An illness or an old wound drags on every physical effort.",
    ),
    _condition(
        "Phobia",
        Grade.BASIC,
        Condition(disadvantage=True, onset=Onset.CANNOT_ACT),
        "Dreads one thing. Roll on meeting it: a success freezes the character until it is gone.",
    ),
    _condition(
        "Psychic Allergy",
        Grade.DIFFICULT,
        Condition(disadvantage=True, origin=Origin.PSYCHIC, onset=Onset.PENALTY),
        "Sickens near a psychic power in use. Roll: the result hinders every skill until it stops.",
    ),
    _condition(
        "Cursed",
        Grade.EXTREME,
        Condition(disadvantage=True, origin=Origin.SUPERNATURAL),
        "Lies under a hostile spell. Say what it does. There is always a way out, known or not.",
    ),
    _condition(
        "Sanctity",
        Grade.BASIC,
        Condition(origin=Origin.SUPERNATURAL),
        "How holy the character is, as worship has made them.",
    ),
)
