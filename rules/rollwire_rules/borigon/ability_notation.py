"""One typed line of abilities, such as `Jet Pilot 3 (d) (PF + MA): Flies jets.`"""

import re
import unicodedata
from dataclasses import dataclass, field

from rollwire_rules.borigon.power_parts import PowerTraits, Style
from rollwire_rules.d10.abilities import Attribute, Kind
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.sheets.sheet import SheetAbility
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Shape

ATTRIBUTE_CODES = {code.lower(): code for code in Attribute} | {"pp": Attribute.PY}
GRADES = {word: grade for grade in Grade for word in (grade.value, grade.value[0])}
KINDS = {kind.value: kind for kind in Kind if kind is not Kind.ATTRIBUTE}

CODE = f"(?:{'|'.join(ATTRIBUTE_CODES)})"
BASIS = re.compile(
    rf"{CODE}(?:(?: ?\+ ?{CODE})+|(?P<either>(?: or | ?/ ?){CODE})+)?(?: ?\+ ?(?P<plus>\d+))?"
)
SPELLED_OUT = re.compile(
    rf"(?P<grade>{'|'.join(Grade)})"
    rf"(?: (?:(?P<style>{'|'.join(Style)}) magic|(?P<psychic>psychic)))?"
    rf"(?: (?P<kind>{'|'.join(KINDS)}))?"
)
BRACKET = re.compile(r"\(([^()]*)\)")
TRAILING_PLUS = re.compile(r" ?(?<!\+)\+ ?(\d{1,4})$")
TRAILING_LEVEL = re.compile(r"(?:(?<=\S) |(?<=\)))(\d{1,3}|1000)$")
AFTER_A_BRACKET = r"\((?P<bracket>[^()]{0,40})\)(?: ?\+? ?\d{1,3})?"
AFTER_A_LEVEL = r"(?<=\D) \d{1,3}(?= and [^,]{0,100}[\d)])"
BETWEEN_ABILITIES = re.compile(
    rf"(?P<end>{AFTER_A_BRACKET}|{AFTER_A_LEVEL})(?:(?P<stop>\. )| and )", re.IGNORECASE
)
DASH_AFTER_A_TAG = re.compile(r"\) ?[-–—] (?=\D)")
LONGEST_ABILITY = 200
MOST_BRACKETS = 10
BULLET = re.compile(r"^[-*•·] ")


class TypedAbility(Shape):
    text: str
    ability: SheetAbility
    plus: int = 0
    tagged: bool = False
    guess: str | None = None


@dataclass
class _Tags:
    grade: Grade | None = None
    kind: Kind | None = None
    style: Style | None = None
    basis: list[Attribute] = field(default_factory=list)
    either: bool = False
    plus: int = 0
    count: int = 0

    def take(self, tag: str) -> None:
        self.count += 1
        if tag in KINDS:
            self.kind = KINDS[tag]
        elif basis := BASIS.fullmatch(tag):
            self.basis += [ATTRIBUTE_CODES[code] for code in re.findall(rf"\b{CODE}\b", tag)]
            self.either = bool(basis["either"])
            self.plus += int(basis["plus"] or 0)
        elif words := SPELLED_OUT.fullmatch(tag):
            self._set_grade(Grade(words["grade"]))
            self.kind = KINDS.get(words["kind"], self.kind)
            self.style = Style(words["style"]) if words["style"] else None
            if not self.basis and (self.style or words["psychic"]):
                self.basis = [Attribute.MP if self.style else Attribute.PY]
        else:
            self._set_grade(GRADES[tag])

    def _set_grade(self, grade: Grade) -> None:
        if self.grade not in (None, grade):
            raise Refusal(f"One ability is marked both {self.grade} and {grade}.", Code.INVALID)
        self.grade = grade


def tidied(line: str) -> str:
    """Without the spacing, accent encoding and bullets that depend on where it was typed."""
    line = unicodedata.normalize("NFC", line).replace("\u200b", "").replace("\ufeff", "")
    return BULLET.sub("", " ".join(line.split()))


def read_abilities(line: str) -> tuple[list[TypedAbility], list[str]]:
    """The abilities on a line, and the parts of it that are none."""
    head, *definition = _split(DASH_AFTER_A_TAG.sub("): ", line, count=1), ":")
    described = ":".join(definition).strip()
    pieces = _pieces(head)
    read = [_read_one(piece, described if piece is pieces[-1] else "") for piece in pieces]
    abilities = [written for written in read if written]
    is_prose = None in read and not any(written.tagged for written in abilities)
    if is_prose or not read or (described and read[-1] is None):
        return [], [line]
    return abilities, [piece for piece, written in zip(pieces, read, strict=True) if not written]


def _split(text: str, separators: str) -> list[str]:
    """Splits outside brackets, and never inside a number such as 4,460."""
    parts, depth, start = [], 0, 0
    for index, letter in enumerate(text):
        depth = max(0, depth + (letter == "(") - (letter == ")"))
        in_a_number = text[index - 1 : index + 2].replace(letter, "0").isdigit()
        if letter in separators and not depth and not in_a_number:
            parts.append(text[start:index])
            start = index + 1
    return [*parts, text[start:]]


def _pieces(head: str) -> list[str]:
    pieces: list[str] = []
    head = BETWEEN_ABILITIES.sub(_comma_after_an_ability, head)
    for part in filter(None, (part.strip(" .") for part in _split(head, ",;"))):
        if pieces and SPELLED_OUT.fullmatch(part.lower()):
            pieces[-1] += f" ({part})"
        else:
            pieces.append(re.sub(r"^and ", "", part, flags=re.IGNORECASE) if pieces else part)
    return pieces


def _comma_after_an_ability(gap: re.Match[str]) -> str:
    """A full stop or an "and" ends an ability only right after its tag or its level."""
    has_ended = gap["bracket"] is None or gap["stop"] or _is_a_tag(gap["bracket"].strip().lower())
    return f"{gap['end']}, " if has_ended else gap[0]


def _is_a_tag(text: str) -> bool:
    is_a_word = text in GRADES or text in KINDS
    return is_a_word or bool(BASIS.fullmatch(text) or SPELLED_OUT.fullmatch(text))


def _tags_in(bracket: re.Match[str]) -> list[str]:
    words = [word.strip().lower() for word in bracket[1].split(",")]
    return words if all(map(_is_a_tag, words)) else []


def _words_follow(bracket: re.Match[str]) -> bool:
    return bool(BRACKET.sub("", bracket.string[bracket.end() :]).strip(" +0123456789"))


def _read_one(piece: str, definition: str) -> TypedAbility | None:
    if len(piece) > LONGEST_ABILITY or piece.count("(") > MOST_BRACKETS:
        return None
    if any(_tags_in(bracket) and _words_follow(bracket) for bracket in BRACKET.finditer(piece)):
        return None  # a sentence that happens to hold a tag
    tags = _Tags()
    others: list[str] = []

    def take_bracket(bracket: re.Match[str]) -> str:
        if words := _tags_in(bracket):
            for word in words:
                tags.take(word)
        elif _words_follow(bracket):
            return bracket[0]  # in the middle of the name
        else:
            others.append(bracket[0])
        return " "

    name = " ".join(BRACKET.sub(take_bracket, piece).split())
    if plus := TRAILING_PLUS.search(name):
        name, tags.plus = name[: plus.start()], tags.plus + int(plus[1])
    level = None
    if written_level := TRAILING_LEVEL.search(name):
        name, level = name[: written_level.start()], int(written_level[1])
    elif tags.count and re.fullmatch(r"\d{1,3}\.?", definition):
        level, definition = int(definition.rstrip(".")), ""
    if not re.search(r"[^\W\d]", name) or (level is None and not tags.count):
        return None
    kind, guess = _kind(tags, level)
    ability = SheetAbility(
        name=" ".join([name.strip(), *others]),
        kind=kind,
        grade=tags.grade or Grade.BASIC,
        basis=tuple(dict.fromkeys(tags.basis)),
        either=tags.either,
        level=level,
        definition=definition,
    ).having(PowerTraits(style=tags.style))
    # A plus raises the starting level, so a level that is written out already counts it.
    raised = tags.plus if level is None else 0
    return TypedAbility(
        text=piece, ability=ability, plus=raised, tagged=bool(tags.count), guess=guess
    )


def _kind(tags: _Tags, level: int | None) -> tuple[Kind, str | None]:
    if tags.kind:
        return tags.kind, None
    if Attribute.MP in tags.basis:
        return Kind.POWER, None if tags.style else "Read as a low magic power, from its basis."
    if Attribute.PY in tags.basis:
        return Kind.POWER, "Read as a psychic power of thought, from its basis."
    if tags.basis or level is not None:
        return Kind.SKILL, None
    return Kind.CONDITION, "Read as a condition, since it has neither a basis nor a level."
