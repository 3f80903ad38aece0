"""What is said of an ability beside its name: its level, grade, basis and kind."""

import re
from dataclasses import dataclass, replace

from rollwire_rules.d10.abilities import HIGHEST_LEVEL, Attribute, Kind
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.sheets.typed.vocabulary import PowerWord
from rollwire_rules.refusal import Code, Refusal

ATTRIBUTES = {name.lower(): code for code in Attribute for name in (code.value, *code.aliases)}
GRADES = {word: grade for grade in Grade for word in (grade.value, grade.value[0])}
GRADES |= {"diff": Grade.DIFFICULT, "ext": Grade.EXTREME}
KINDS = {kind.value: kind for kind in Kind if kind is not Kind.ATTRIBUTE}

ATTRIBUTE = rf"(?:{'|'.join(ATTRIBUTES)})\b"
LEVEL_WORD = r"(?:(?:at )?level|lvl|lv|rank)\.?:? ?"


@dataclass(frozen=True)
class Tags:
    level: int | None = None
    plus: int = 0
    grade: Grade | None = None
    kind: Kind | None = None
    power: PowerWord | None = None
    basis: tuple[Attribute, ...] = ()
    either: bool = False

    @property
    def is_tagged(self) -> bool:
        """Whether they show that this is an ability, which a number alone does not."""
        return bool(self.grade or self.kind or self.power or self.basis)

    @property
    def make_an_ability(self) -> bool:
        return self.is_tagged or self.level is not None

    def has_room_for(self, other: "Tags") -> bool:
        return self.level is None or other.level is None

    def __or__(self, other: "Tags") -> "Tags":
        if self.grade and other.grade and self.grade is not other.grade:
            message = f"One ability is marked both {self.grade} and {other.grade}."
            raise Refusal(message, Code.INVALID)
        return Tags(
            level=other.level if self.level is None else self.level,
            plus=self.plus + other.plus,
            grade=self.grade or other.grade,
            kind=self.kind or other.kind,
            power=self.power or other.power,
            basis=tuple(dict.fromkeys(self.basis + other.basis)),
            either=self.either or other.either,
        )


NO_TAGS = Tags()


class TagReader:
    def __init__(self, powers: tuple[PowerWord, ...]) -> None:
        self._powers = {power.words: power for power in powers}
        self._tag = re.compile(
            rf"""[\s,;()\[\]]* (?:(?:grade|basis|kind|type):?\s)?
            (?: (?P<basis> {_spaced(ATTRIBUTE)} (?:\s?(?:[+/&]|or|and)\s?{_spaced(ATTRIBUTE)})* )
              | \+\s?(?P<plus>[0-9]{{1,4}})
              | (?:{_spaced(LEVEL_WORD)})? (?P<level>[0-9]{{1,4}}) (?:\.0+)?
              | (?P<word>{_spaced("|".join([*self._powers, *KINDS, *GRADES]))})
            ) (?=[\s,;()\[\]+]|$) [\s)\]]*""",
            re.VERBOSE,
        )

    def read(self, text: str) -> Tags | None:
        """None unless the text is tags and nothing else."""
        text, place = text.lower(), 0
        found = []
        while place < len(text):
            match = self._tag.match(text, place)
            if match is None or int(match["level"] or 0) > HIGHEST_LEVEL:
                return None
            found.append(match)
            place = match.end()
        if not found or sum(bool(match["level"]) for match in found) > 1:
            return None
        tags = self._one(found[0])
        for match in found[1:]:
            tags |= self._one(match)
        # Alone, "(psychic)" is part of a name, as in "Allergy (psychic)".
        return None if tags.power and len(found) == 1 and " " not in tags.power.words else tags

    def _one(self, match: re.Match[str]) -> Tags:
        if basis := match["basis"]:
            codes = tuple(ATTRIBUTES[name] for name in re.findall(ATTRIBUTE, basis))
            tags = Tags(basis=tuple(dict.fromkeys(codes)))
            return replace(tags, either=bool(re.search(r"/|\bor\b", basis)))
        if word := match["word"]:
            return Tags(grade=GRADES.get(word), kind=KINDS.get(word), power=self._powers.get(word))
        return Tags(level=int(match["level"])) if match["level"] else Tags(plus=int(match["plus"]))


def _spaced(pattern: str) -> str:
    """For use inside a verbose pattern, where a plain space means nothing."""
    return pattern.replace(" ", r"\ ")
