"""What the sender of a roll chooses. Each game adds its own choices as a part."""

from typing import Annotated

from rollwire_rules.d10.abilities import AbilityName
from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.gear.traits import Names
from rollwire_rules.d10.rolling.lines import Applicability, Difficulty, GradeBonus, NamedBand
from rollwire_rules.shapes import Extensible, Field, Sentence
from rollwire_rules.table.characters import CharacterId
from rollwire_rules.table.visibility import Visibility

MOST_TARGETS = 20

GM_ONLY_CHOICES = ("difficulty", "applicability", "grade_bonus", "ruling")


class RollChoices(Extensible):
    character: CharacterId
    primary: AbilityName
    helpers: Annotated[tuple[AbilityName, ...], Field(max=2, plus="the helper {}")] = ()
    # By id or by name.
    items: Annotated[Names, Field(refers="item", plus="the item {}")] = ()
    targets: Annotated[tuple[CharacterId, ...], Field(max=MOST_TARGETS, plus="a target")] = ()
    harmless: Annotated[bool, Field(label="It does its targets no damage")] = False
    aim: Annotated[bool, Field(label="Careful aim", hint="Takes a spare action")] = False
    called_shot: Annotated[Sentence, Field(hint="Where you strike. Takes a spare action")] = ""
    unusual_helper: Annotated[
        bool, Field(label="An unusual helper", hint="Takes a spare action")
    ] = False
    visibility: Visibility = Visibility.PUBLIC
    attempt: Sentence = ""
    band: NamedBand = None
    by_word: Annotated[bool, Field(label="Ask the GM to rule on it, with no roll")] = False
    request: Annotated[
        str | None, Field(max=100, refers="roll_request", hint="The request that this answers")
    ] = None
    unasked: Annotated[
        bool | None, Field(hint="It answers no request, even one for its primary")
    ] = None
    reasons: Annotated[Sentence, Field(label="Why these abilities?")] = ""

    difficulty: Difficulty = None
    applicability: Applicability | None = None
    grade_bonus: GradeBonus | None = None
    ruling: Annotated[Outcome | None, Field(label="Outcome, with no roll")] = None
