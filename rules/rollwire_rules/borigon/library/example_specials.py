"""The chapter's example specials, by the name of the ability that each extends."""

from typing import Any

from rollwire_rules.borigon.skill_parts import Mechanic, Special
from rollwire_rules.borigon.specials.adding import Way
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.shapes import Shape

PRIMARY = Mechanic.PLUS_AS_PRIMARY
HELPER = Mechanic.PLUS_AS_HELPER
EASIER = Mechanic.STAGE_EASIER
SPELL = Mechanic.NEW_SPELL
CARRIES_MORE: dict[str, Any] = {"quantity": Derived.CARRYING_CAPACITY, "by_level": True}


class Suggestion(Shape):
    special: Special
    way: Way = Way.LEVEL


def _level(text: str, mechanic: Mechanic | None = None, **parts: Any) -> Suggestion:
    return Suggestion(special=Special(text=text, mechanic=mechanic, **parts))


def _fifth(text: str, mechanic: Mechanic | None = None, **parts: Any) -> Suggestion:
    return _level(text, mechanic, exceptional=True, **parts)


def _researched(text: str, mechanic: Mechanic | None = None, **parts: Any) -> Suggestion:
    return Suggestion(special=_level(text, mechanic, **parts).special, way=Way.RESEARCH)


EXAMPLE_SPECIALS: dict[str, tuple[Suggestion, ...]] = {
    "Swimming": (
        _level("Can bring a drowning person to safety."),
        _researched("Breath control: +1 with PF as a helper.", PRIMARY, with_helper="PF"),
        _fifth("Dives unaided, ten times as deep as the level."),
    ),
    "Strength": (
        _level("Its level counts towards Carrying Capacity.", Mechanic.DERIVED, **CARRIES_MORE),
        _researched(
            "As a helper, its level goes on a punch's damage.",
            Mechanic.PLUS_TO_EFFECT,
            by_level=True,
            as_helper=True,
        ),
        _researched(
            "As a helper, +1 on a punch's damage.", Mechanic.PLUS_TO_EFFECT, as_helper=True
        ),
        _fifth(
            "Its level counts twice towards Carrying Capacity.", Mechanic.DERIVED, **CARRIES_MORE
        ),
    ),
    "Drive Auto": (
        _level("Can shake off a pursuer."),
        _researched("Is at home on icy roads."),
        _fifth("Car chases count as easy tasks.", Mechanic.EASY_TASK),
    ),
    "Computer Use": (
        _level("Writes small programs."),
        _researched("+1 on a PC.", PRIMARY),
        _fifth("Breaks into networks from afar."),
    ),
    "Higher Mathematics": (
        _level("Comes up with new conjectures."),
        _researched("+1 to spot a pattern.", PRIMARY),
        _fifth("+1 whenever mathematics helps with something else.", HELPER),
    ),
    "Danger Sense": (
        _level("Can tell roughly where the threat lies."),
        _researched("+1 against supernatural threats.", PRIMARY),
        _fifth("Can tell what kind of threat it is."),
    ),
    "Jet Pilot": (
        _level("Computer Use can help, through the flight computer.", with_helper="Computer Use"),
        _researched("+1 when flying on instruments.", PRIMARY),
        _fifth("+1 with Computer Use as a helper.", PRIMARY, with_helper="Computer Use"),
        _fifth("All jet flying is one stage easier.", EASIER),
    ),
    "Commando": (
        _level("Flies helicopters too."),
        _researched("+1 with a submachine gun.", PRIMARY),
        _fifth("All combat is one stage easier.", EASIER),
    ),
    "Knowledge of Physics": (_level("As a helper, +1 to land a melee blow.", HELPER),),
    "Bodily Control": (
        _level("Can shut out pain."),
        _researched("+1 when climbing.", PRIMARY),
        _fifth("Unarmed combat is one stage easier.", EASIER),
    ),
    "Clairvoyance": (
        _level("Hears the scene as well."),
        _researched("+1 if an acquaintance is at the scene.", PRIMARY),
        _fifth("Perceives the supernatural too."),
    ),
    "Read Thoughts": (
        _level("Picks out who is hostile."),
        _researched("+1 on an acquaintance.", PRIMARY),
        _fifth("Converses from mind to mind."),
    ),
    "ESP": (
        _level("As a helper, +1 on finding anything out.", HELPER),
        _researched("+1 on matters that concern a friend.", PRIMARY),
        _fifth(
            "Sees a moment ahead: +1 Speed Factor.", Mechanic.DERIVED, quantity=Derived.SPEED_FACTOR
        ),
    ),
    "Herbal Powers": (
        _level("A second healing spell, against disease.", SPELL, spell="Cure disease"),
        _researched(
            "A new herb, which hides from sight.",
            SPELL,
            spell="Invisibility",
            intention="Concealment",
        ),
        _fifth("Herb magic is one stage easier.", EASIER),
    ),
    "Magical Senses": (
        _level(
            "With Knowledge (Magic) as a helper, names the magic that it senses.",
            with_helper="Knowledge (Magic)",
        ),
        _researched("Feels power flow: as a helper, +1 on any magic.", HELPER, helps_magic=True),
        _fifth("Looks straight into the astral plane."),
    ),
    "Planetary Ritual": (
        _level("A second spell of knowledge, for teaching.", SPELL, spell="Teach"),
        _researched("+1 on the timing roll.", PRIMARY),
        _fifth("The ritual is one stage easier.", EASIER),
    ),
    "Personal Religious Ceremony": (
        _level("Sanctity can help with anything in the god's domain."),
        _researched("+1 with the god's own holy symbol.", PRIMARY),
        _fifth("Can ask one of the god's lesser servants for aid."),
    ),
    "Gestures of Power": (
        _level("A second gesture, against hostile magic.", SPELL, spell="Ward off magic"),
        _researched("+1 with Dexterity as a helper.", PRIMARY, with_helper="Dexterity"),
        _fifth("The gestures are one stage easier.", EASIER),
    ),
    "Smith Magic": (
        _level("Can forge a ring that focuses this magic."),
        _researched("Stands in for Knowledge (Metals)."),
        _fifth(
            "Reworks a magic item: a pip for each point of the result, at a day a kilogram.",
            Mechanic.ADDS_PIPS,
        ),
    ),
}
