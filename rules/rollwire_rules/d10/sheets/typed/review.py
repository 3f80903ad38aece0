"""Settles what depends on the whole text, such as repeats and kinds, and remarks on each guess."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from rollwire_rules.d10.abilities import MOST_ABILITIES, Kind
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.sheets.sheet import SheetAbility
from rollwire_rules.d10.sheets.typed.english import Section, is_a_title
from rollwire_rules.d10.sheets.typed.lines import naming_line
from rollwire_rules.d10.sheets.typed.phrases import NUMBER_FIRST, Mention
from rollwire_rules.d10.sheets.typed.reader import LONGEST_NAME, Found, Note, SheetFindings
from rollwire_rules.d10.sheets.typed.vocabulary import Vocabulary
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Shape, load, plain
from rollwire_rules.shapes.schema import LONGEST_LIST
from rollwire_rules.words import folded

DEFINING = re.compile(r"(?P<name>.{1,100}?)(?::| [-–—]| \|) (?P<definition>[^\W\d].*)")
AS_AN_ABILITY = re.compile(
    r"(?P<name>[^:|]+?)(?:[:| ]+(?P<level>[0-9]{1,3}))?\.?(?: ?[:|] ?(?P<definition>.*))?"
)


class Candidate(Shape):
    """The ability that a note would be."""

    name: str
    level: int | None = None
    definition: str = ""


class Remark(Shape):
    """Something to review. It may point, by position, to a note or to an ability that is a guess."""

    line: int
    text: str
    message: str
    note: int | None = None
    ability: int | None = None
    candidate: Candidate | None = None


class TypedAbility(Shape):
    line: int
    # Its level is None unless one was written.
    ability: SheetAbility
    # What is added to the starting level, as in "Dread (e) + 5".
    plus: int = 0


@dataclass
class Reviewed:
    abilities: list[TypedAbility]
    notes: list[Note]
    remarks: list[Remark]


def reviewed(findings: SheetFindings, vocabulary: Vocabulary) -> Reviewed:
    mentions, captions = _without_captions(findings.abilities)
    kept, remarks = _once_each(mentions)
    notes = _without_definitions(
        sorted(findings.notes + captions, key=lambda note: note.line), kept
    )
    conditions = set(map(folded, vocabulary.conditions))
    abilities = []
    for position, found in enumerate(kept):
        kind, guess = _kind(found, vocabulary, conditions)
        with naming_line(found.line):
            if position == MOST_ABILITIES:
                message = f"A sheet or a list has at most {MOST_ABILITIES} abilities."
                raise Refusal(message, Code.TOO_LARGE)
            abilities.append(_ability(found, kind))
        if message := " ".join(filter(None, (found.mention.doubt, guess))):
            remarks.append(replace(_remark(found, message), ability=position))
    remarks += (_on_a_note(note, position) for position, note in enumerate(notes))
    if len(remarks) > LONGEST_LIST:
        raise Refusal(f"A sheet has at most {LONGEST_LIST} notes and guesses.", Code.TOO_LARGE)
    return Reviewed(abilities, notes, sorted(remarks, key=lambda remark: remark.line))


def _remark(found: Found, message: str) -> Remark:
    return Remark(line=found.line, text=found.mention.text, message=message)


def _without_captions(mentions: list[Found]) -> tuple[list[Found], list[Note]]:
    """ "Circle 1: …" and "Circle 2: …" number some paragraphs, and are no ability."""
    numbers = defaultdict(set)
    for _, mention, _ in mentions:
        if mention.definition and not mention.tags.is_tagged:
            numbers[folded(mention.name)].add(mention.tags.level)
    kept, captions = [], []
    for found in mentions:
        line, mention, section = found
        if (
            mention.definition
            and not mention.tags.is_tagged
            and len(numbers[folded(mention.name)]) > 1
        ):
            captions.append(Note(line, f"{mention.text}: {mention.definition}", section))
        else:
            kept.append(found)
    return kept, captions


def _once_each(mentions: list[Found]) -> tuple[list[Found], list[Remark]]:
    kept: list[Found] = []
    remarks = []
    by_name: dict[str, list[Found]] = defaultdict(list)
    for found in mentions:
        namesakes = by_name[folded(found.mention.name)]
        first = next((each for each in namesakes if _are_alike(each.mention, found.mention)), None)
        if first:
            remarks.append(_remark(found, _merge(first, found.mention)))
            continue
        if namesakes:
            message = f"Line {namesakes[0].line} has another ability of this name. Both are kept."
            remarks.append(_remark(found, message))
        namesakes.append(found)
        kept.append(found)
    return kept, remarks


def _are_alike(first: Mention, second: Mention) -> bool:
    """Whether they agree in all that both state, the level aside."""
    one, other = first.tags, second.tags
    pairs = (
        (one.grade, other.grade),
        (one.kind, other.kind),
        (one.power, other.power),
        (set(one.basis), set(other.basis)),
    )
    return all(not mine or not theirs or mine == theirs for mine, theirs in pairs)


def _merge(first: Found, repeat: Mention) -> str:
    """Adds what the repeat says to the first, and returns the remark."""
    mention = first.mention
    both = (mention.tags, repeat.tags)
    levels = {tags.level for tags in both if tags.level is not None}
    mention.tags = replace(
        mention.tags | repeat.tags,
        level=max(levels, default=None),
        plus=max(tags.plus for tags in both),
    )
    if repeat.definition not in mention.definition:
        mention.definition = f"{mention.definition} {repeat.definition}".strip()
    at = ", at the higher level" if len(levels) > 1 else ""
    return f"It is on line {first.line} too, and is read once{at}."


def _without_definitions(notes: list[Note], abilities: list[Found]) -> list[Note]:
    """Gives "Lore: The old tales." to the ability of that name."""
    by_name = {folded(found.mention.name): found.mention for found in reversed(abilities)}
    left = []
    for note in notes:
        defining = DEFINING.fullmatch(note.text)
        mention = by_name.get(folded(defining["name"])) if defining else None
        if defining and mention and mention.definition in ("", defining["definition"]):
            mention.definition = defining["definition"]
        else:
            left.append(note)
    return left


def _kind(found: Found, vocabulary: Vocabulary, conditions: set[str]) -> tuple[Kind, str | None]:
    """Also says why, where it is a guess."""
    tags, headed = found.mention.tags, found.section.kind
    if tags.kind or tags.power:
        return tags.kind or Kind.POWER, None
    if headed and not (headed is Kind.POWER and tags.basis):
        return headed, f"Read as a {headed}, from its heading."
    for power in vocabulary.powers:
        if power.assumed_as and power.basis in tags.basis:
            return Kind.POWER, f"Read as {power.assumed_as}, from its basis."
    if tags.basis:
        return Kind.SKILL, None
    if {folded(found.mention.name), folded(found.mention.name.partition("(")[0])} & conditions:
        return Kind.CONDITION, "Read as a condition, as it is in the library."
    is_unsure = tags.grade and tags.level is None and found.section is not Section.ABILITIES
    return (
        Kind.SKILL,
        "Read as a skill, since nothing marks it as a condition." if is_unsure else None,
    )


def _ability(found: Found, kind: Kind) -> TypedAbility:
    mention, tags = found.mention, found.mention.tags
    ability = SheetAbility(
        name=mention.name,
        kind=kind,
        grade=tags.grade or Grade.BASIC,
        basis=tags.basis or ((tags.power.basis,) if tags.power else ()),
        either=tags.either,
        level=tags.level,
        definition=mention.definition,
    )
    if tags.power and tags.power.traits:
        ability = ability.having(tags.power.traits)
    # A plus raises the starting level, so a level that is written out already counts it.
    plus = tags.plus if tags.level is None else 0
    return TypedAbility(line=found.line, ability=load(SheetAbility, plain(ability)), plus=plus)


def _on_a_note(note: Note, position: int) -> Remark:
    parts = AS_AN_ABILITY.fullmatch(note.text)
    candidate = None
    if parts and len(parts["name"]) <= LONGEST_NAME:
        level = int(parts["level"]) if parts["level"] else None
        candidate = Candidate(name=parts["name"], level=level, definition=parts["definition"] or "")
    message = "Kept as a note."
    counted = NUMBER_FIRST.fullmatch(candidate.name) if candidate and not candidate.level else None
    if candidate and counted and is_a_title(counted["name"]) and not note.section.holds_notes:
        candidate = replace(candidate, name=counted["name"], level=int(counted["level"]))
        message = "Kept as a note, since its number could be a count as well as a level."
    return Remark(
        line=note.line, text=note.text, message=message, note=position, candidate=candidate
    )
