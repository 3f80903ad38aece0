"""An attempt while it is being put together, and the hooks through which other rules add to it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from rollwire_rules.borigon.checks import Grade
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.abilities import Ability
from rollwire_rules.table.characters import Character
from rollwire_rules.table.rolling.lines import Judgement, Line
from rollwire_rules.table.rolling.workings import Consequence, Visibility

if TYPE_CHECKING:
    from rollwire_rules.table.rolling.roll import Roll


class Source(Shape):
    """What a primary's or a helper's number comes from: an ability, or something that stands for one."""

    id: str
    name: str
    level: int
    grade: Grade = Grade.BASIC
    ability: Ability | None = None


@dataclass(kw_only=True)
class Attempt:
    command: "Roll"
    character: Character
    # Who may know the details: the primary, the open lines, and what is paid.
    audience: Audience
    primary: Source
    helpers: list[Source]
    judgement: Judgement
    # The lines after those of the primary and the helpers.
    lines: list[Line] = field(default_factory=list)
    effect_lines: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    seconds: int = 0
    costs: list[Callable[[], object]] = field(default_factory=list)
    consequences: list[Consequence] = field(default_factory=list)

    def add(self, label: str, value: int, *, hidden: bool = False) -> None:
        if value:
            self.lines.append(Line(label=label, value=value, hidden=hidden or None))

    def judge(self, **changes: Any) -> None:
        self.judgement = replace(self.judgement, **changes)

    @property
    def sources(self) -> list[Source]:
        return [self.primary, *self.helpers]


def audience_for(character: Character, visibility: Visibility, actor: str) -> Audience:
    if character.readers != EVERYONE:
        return GM
    return EVERYONE if visibility is Visibility.PUBLIC else actor


# Gives the source that a name or an id stands for, when it is no ability of the character's.
other_sources: Hook[Callable[[Transaction, Character, str], Source | None]] = Hook()

# Checks an attempt and adds to it, writing nothing: what it spends goes into `costs`, which are
# paid only if the attempt goes ahead, and what depends on the dice goes into `consequences`.
preparing: Hook[Callable[[Transaction, Attempt], None]] = Hook()

# Returns True to take over a prepared attempt: to send it to the GM, or resolve it another way.
diverting: Hook[Callable[[Transaction, Attempt], bool]] = Hook()

# Gives what follows from a natural 10. The dice are drawn by then, so it never refuses.
after_a_ten: Hook[Callable[[Transaction, Attempt], Consequence]] = Hook()
