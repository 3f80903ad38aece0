"""Goes down the lines, and sorts each into the name, scores, abilities or notes."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

from rollwire_rules.d10.abilities import MOST_ABILITIES
from rollwire_rules.d10.sheets.typed.clauses import Clause, Unread, clauses_of, with_its_label
from rollwire_rules.d10.sheets.typed.english import (
    BESIDE_A_NAME,
    CAPTION,
    TABLE_TITLE,
    TITLE,
    Section,
    is_a_detail,
    is_a_sentence,
    is_a_title,
    section_headed,
    section_labelled,
)
from rollwire_rules.d10.sheets.typed.lines import TextLine, naming_line, numbered_lines
from rollwire_rules.d10.sheets.typed.phrases import Mention, PhraseReader
from rollwire_rules.d10.sheets.typed.scores import Score
from rollwire_rules.d10.sheets.typed.tables import with_columns_in_order, with_labels_beside_numbers
from rollwire_rules.d10.sheets.typed.vocabulary import Vocabulary
from rollwire_rules.d10.sheets.typed.wrapping import unwrapped
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes.schema import LONGEST_LIST

E = TypeVar("E", bound=StrEnum)

LONGEST_NAME = 100
# Repeats count towards it, so that no text can keep the reader busy for long.
MOST_MENTIONS = 2 * MOST_ABILITIES

NAME_LABEL = re.compile(
    r"(?:(?:character(?:'s)?|full|pc|npc) name|name|character)(?: ?[:=|,]| [-–—])[ |]*(?=\S)",
    re.IGNORECASE,
)
AFTER_A_NAME = re.compile(r" \| |[,;]? (?P<label>[^\W\d]+):")
# What follows the name in "Mira, level 3 ranger", but not in "Mira, the Bold".
EPITHET = re.compile(r"(?<=\w)(?: \||(?:,| [-–—]) (?!(?:the|of) [A-Z])(?=[a-z]|Level [0-9]))")
LABEL = re.compile(r"(?P<label>[^:|–—-]{1,40}?)(?: ?[:|]| [-–—] )[ |]*")


class Found(NamedTuple):
    line: int
    mention: Mention
    section: Section


class Note(NamedTuple):
    line: int
    text: str
    section: Section


@dataclass
class SheetFindings:
    name: str | None = None
    scores: dict[str, int] = field(default_factory=dict)
    abilities: list[Found] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def scores_of(self, fields: type[E]) -> dict[E, int]:
        return {each: self.scores[each] for each in fields if each in self.scores}


def findings_in(text: str, vocabulary: Vocabulary, *, is_named: bool = False) -> SheetFindings:
    """`is_named` is for text whose name is given elsewhere, and which is expected to list abilities."""
    phrases = PhraseReader(vocabulary)
    lines = _with_its_title_apart(list(numbered_lines(text)))
    lines = list(with_labels_beside_numbers(lines, phrases.scores))
    lines = list(unwrapped(with_columns_in_order(lines, phrases), phrases))
    reader = _Reader(phrases, is_named, any(NAME_LABEL.match(line.text) for line in lines))
    for place, line in enumerate(lines):
        with naming_line(line.number):
            reader.read(line, " ".join(each.text[:200] for each in lines[place + 1 : place + 3]))
    return reader.found


def _with_its_title_apart(lines: list[TextLine]) -> list[TextLine]:
    """A first line that says what the file is becomes a note, or else just the name in it."""
    if not lines:
        return lines
    first, *rest = lines
    if BESIDE_A_NAME.search(first.text):
        return [replace(first, text=BESIDE_A_NAME.sub("", first.text), cells=()), *rest]
    if TABLE_TITLE.fullmatch(first.text) and any(line.cells for line in rest):
        return [replace(first, cells=(), is_note=True), *rest]
    return lines


class _Reader:
    def __init__(self, phrases: PhraseReader, is_named: bool, has_a_name_label: bool) -> None:
        self.found = SheetFindings()
        self._phrases = phrases
        self._is_named = is_named
        self._has_a_name_label = has_a_name_label
        self._section = Section.NONE
        self._is_first = True

    def read(self, line: TextLine, below: str) -> None:
        if TITLE.fullmatch(line.text) or line.is_note:
            self._note(line, line.text, Section.NONE)
            return
        text = self._after_the_name(line, below)
        self._is_first = False
        if text:
            self._read_text(line, text)

    def _after_the_name(self, line: TextLine, below: str) -> str:
        """Takes the character's name if the line opens with it, and returns the rest."""
        found, text = self.found, line.text
        if found.name or self._is_named:
            return text
        if label := NAME_LABEL.match(text):
            text = text[label.end() :]
            ends = (AFTER_A_NAME.search(text), self._phrases.scores.start_of_a_run(text))
            end = min(ends[0].start() if ends[0] else len(text), ends[1] or len(text))
        elif (
            self._has_a_name_label
            or found.scores
            or found.abilities
            or not (end := self._end_of_a_name(line, below))
        ):
            return text
        found.name = text[:end].rstrip(" :,;|(-–—") if end < len(text) else text.rstrip(",:")
        return text[end:].strip(" :,;|-–—")

    def _end_of_a_name(self, line: TextLine, below: str) -> int:
        """0 if the line does not open with a name."""
        text, scores = line.text, self._phrases.scores
        heads_the_scores = len(scores.run_at(below, most=2)) > 1
        stands_out = line.is_heading or heads_the_scores
        if (
            line.is_listed
            or self._section is not Section.NONE
            or not (self._is_first or stands_out)
        ):
            return 0
        end = scores.start_of_a_run(text)
        if end is None:
            label = LABEL.match(text)
            rest = text[label.end() :] if label else ""
            opens_a_list = scores.run_at(rest, most=1) or self._phrases.opens_with_an_ability(rest)
            end = label.end() if label and opens_a_list and not line.cells else len(text)
        name = text[:end].rstrip(" :,;|(-–—")
        if not name or len(name) > LONGEST_NAME or is_a_sentence(name):
            return 0
        label = LABEL.match(name)
        opening = label["label"] if label else name
        if self._heading(opening) or (label and is_a_detail(opening)) or re.search(": [0-9]", name):
            return 0
        for clause in clauses_of(name, self._phrases, is_listed=False):
            # "Agent 47" is a name, not an ability, when it heads the attributes.
            is_a_name = (stands_out or end < len(text)) and not line.is_bulleted
            if isinstance(clause, Mention) and clause.has_an_odd_level and clause.text == name:
                is_a_name = is_a_name or not line.is_bulleted  # "Goblin2"
            if isinstance(clause, Mention) and (clause.tags.is_tagged or not is_a_name):
                return 0
            if isinstance(clause, Score):
                return 0
        if name[-1].isdigit() and is_a_detail(name):
            return 0
        epithet = EPITHET.search(name)
        return epithet.start() if epithet else end

    def _heading(self, text: str) -> Section | None:
        """At the very top, "Captain Powers" is a name: only a heading's own word counts there."""
        return section_headed(text) if len(text.split()) == 1 or text[1:].islower() else None

    def _read_text(self, line: TextLine, text: str) -> None:
        is_marked = line.is_heading or text.endswith(":") or text.isupper()
        is_an_entry = line.is_listed or (line.is_bulleted and not is_marked)
        heading = None if is_an_entry else section_headed(text)
        if heading or (line.is_heading and not re.search(r"[0-9(]", text)):
            self._section = heading or Section.NONE
            if self._section is Section.NONE or self._section.holds_notes:
                self._note(line, text, self._section)
            return
        label = None if line.is_listed else LABEL.match(text)
        labelled = section_labelled(label["label"], text[label.end() :]) if label else None
        if label and labelled and self._phrases.tags.read(text[label.end() :]) is None:
            if labelled.holds_notes:
                self._note(line, text, labelled)
            else:
                self._read_clauses(line, text[label.end() :], labelled, is_listed=True)
            return
        caption = CAPTION.match(text)
        if caption and is_a_detail(caption["label"]):
            self._note(line, text, self._section)
            return
        is_in_a_list = line.is_bulleted or bool(line.cells) or "," in text or text[-1].isdigit()
        is_listed = self._section.lists_abilities and is_in_a_list
        is_listed = is_listed or line.is_listed or self._is_named
        self._read_clauses(line, text, self._section, is_listed=is_listed)

    def _read_clauses(
        self, line: TextLine, text: str, section: Section, *, is_listed: bool
    ) -> None:
        clauses = clauses_of(text, self._phrases, is_listed=is_listed)
        if section.holds_notes:
            if not any(map(_ends_the_notes, clauses)):
                self._note(line, text, section)
                return
            self._section = section = Section.NONE
        match clauses:
            case [Unread() as label, Mention() as mention] if is_a_title(
                label.text
            ) and text.startswith(f"{label.text}:"):
                clauses = [with_its_label(label, mention)]
            case [Mention() as mention, *_] if line.definition:
                mention.definition = f"{mention.definition} {line.definition}".strip()
                line = replace(line, definition="")
        for clause in clauses:
            self._keep(line, clause, section)
        if line.definition:
            self._note(line, line.definition, section)

    def _keep(self, line: TextLine, clause: Clause, section: Section) -> None:
        if isinstance(clause, Unread):
            self._note(line, clause.text, section)
        elif isinstance(clause, Score):
            name, value = clause.field, clause.value
            if (earlier := self.found.scores.setdefault(name, value)) != value:
                shown = name.replace("_", " ")
                raise Refusal(f"{shown} is given as {earlier} and as {value}.", Code.INVALID)
        elif len(self.found.abilities) == MOST_MENTIONS:
            raise Refusal(
                f"A sheet or a list has at most {MOST_ABILITIES} abilities.", Code.TOO_LARGE
            )
        else:
            if line.rejoined and clause.text.startswith(f"{line.rejoined} "):
                clause.doubt = "Read as one ability, though it runs over two lines."
            self.found.abilities.append(Found(line.number, clause, section))

    def _note(self, line: TextLine, text: str, section: Section) -> None:
        if len(self.found.notes) == LONGEST_LIST:
            raise Refusal(f"A sheet has at most {LONGEST_LIST} notes.", Code.TOO_LARGE)
        self.found.notes.append(Note(line.number, text, section))


def _ends_the_notes(clause: Clause) -> bool:
    """Under "Equipment", "Rope 2" and "Sword +1 (d)" are gear, but "Bow (MA)" cannot be."""
    if isinstance(clause, Mention):
        return bool(clause.tags.basis or clause.tags.kind)
    return isinstance(clause, Score) and clause.is_plainly_one
