"""The chapter's criteria for a grade, as checklists. They suggest; the GM decides."""

from typing import Annotated

from rollwire_rules.borigon.power_parts import PowerTraits, PowerType, Style
from rollwire_rules.borigon.skill_parts import Origin
from rollwire_rules.borigon.skills.inventing import with_its_kind
from rollwire_rules.d10.abilities import Attribute, Identity, Kind
from rollwire_rules.d10.checks import Grade
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Sentence, Shape

INTERNAL = "An internal power"
HIGH_MAGIC = "High magic"

CRITERIA = {
    Origin.MUNDANE: {
        Grade.BASIC: (
            "Simple to do",
            "Builds naturally on what the body does",
            "About one thing or subject",
            "Everyday in this society",
        ),
        Grade.DIFFICULT: (
            "Complicated",
            "Broad, with no single focus",
            "Has the body do something unusual",
            "Several basic abilities in one",
            "Unusual in this society, though known",
        ),
        Grade.EXTREME: (
            "Among the hardest things to learn",
            "Covers a whole field",
            "Has the body do something wondrous",
            "Several basic and difficult abilities in one",
            "The stuff of legend in this society",
        ),
    },
    Origin.PSYCHIC: {
        Grade.BASIC: (
            INTERNAL,
            "Affects only its user",
            "Needs touch",
            "Any range, if the target cooperates",
            "Any range, if the target's exact place is known",
            "About one thing or subject",
        ),
        Grade.DIFFICULT: (
            "Any range, with no cooperation",
            "Any range, if it is known who or what the target is",
            "Can be stored",
            "Several basic powers in one",
            "Broad, with no single focus",
        ),
        Grade.EXTREME: (
            "Any range, with nothing known of the target",
            "Gives power to someone else",
            "Dangerous to use",
            "Covers a whole field",
            "Several difficult powers in one",
        ),
    },
    Origin.SUPERNATURAL: {
        Grade.BASIC: (
            "Low or spirit magic: a week or more to prepare, hours to cast",
            "Religious magic of the laity: internal or natural",
            "Religious magic of the clergy: internal, natural or ritual",
            "Perception by low, spirit or religious magic",
        ),
        Grade.DIFFICULT: (
            "Low or spirit magic: a day or more to prepare, an hour to cast",
            "Religious magic of the laity: ritual",
            "Religious magic of the clergy: constructive",
        ),
        Grade.EXTREME: (HIGH_MAGIC, "Low or spirit magic that is quick to prepare and cast"),
    },
}


class Criterion(Shape):
    text: str
    grade: Grade
    # True if the ability's own definition already meets it.
    given: bool


class Checklist(Shape):
    # What its basis makes it.
    kind: Kind
    criteria: tuple[Criterion, ...]
    # The highest grade with a criterion met.
    suggested: Grade | None = None


def _origin(ability: Identity) -> Origin:
    """The book grades power conditions by the mundane criteria."""
    if ability.kind is not Kind.POWER:
        return Origin.MUNDANE
    return Origin.SUPERNATURAL if Attribute.MP in ability.basis else Origin.PSYCHIC


class SuggestGrade(Question, tag="grade.suggest"):
    """The criteria that apply to an ability, and the grade that those in `met` point to."""

    ability: Identity
    met: Annotated[tuple[Sentence, ...], Field(max=50)] = ()

    def answer(self, tx: Transaction) -> Checklist:
        ability = with_its_kind(self.ability)
        given = {
            INTERNAL: PowerTraits.of(ability).power_type is PowerType.INTERNAL,
            HIGH_MAGIC: PowerTraits.of(ability).style is Style.HIGH,
        }
        criteria = tuple(
            Criterion(text=text, grade=grade, given=given.get(text, False))
            for grade, texts in CRITERIA[_origin(ability)].items()
            for text in texts
        )
        grades = [each.grade for each in criteria if each.given or each.text in self.met]
        suggested = grades[-1] if grades else None
        return Checklist(kind=ability.kind, criteria=criteria, suggested=suggested)
