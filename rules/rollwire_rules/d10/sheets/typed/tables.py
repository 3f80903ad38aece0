"""Rows that depend on a header: labels above their numbers, and columns of abilities."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.d10.sheets.typed.english import section_headed
from rollwire_rules.d10.sheets.typed.lines import BETWEEN_CELLS, TextLine, naming_line, split_row
from rollwire_rules.d10.sheets.typed.phrases import PhraseReader
from rollwire_rules.d10.sheets.typed.scores import ScoreReader

NUMBER = re.compile(r"[-+−]?[0-9]+(?:[.,][0-9]+)?(?: ?\(\+[0-9]+\))?")
COLUMNS = {
    title: column
    for column, titles in {
        "name": "name, skill, skills, ability, abilities, power, powers, condition, conditions, "
        "gift, gifts, talent, spell, skill name, ability name, trait, field",
        "level": "level, levels, lvl, lv, rank, rating, score, value",
        "grade": "grade, difficulty, diff",
        "basis": "basis, base, based on, attribute, attributes, attr, stat, stats",
        "kind": "kind, type",
        "definition": "definition, description, notes, note, details, effect, comment, comments",
        "row number": "#, no, no.",
    }.items()
    for title in titles.split(", ")
}
TAG_COLUMNS = ("level", "grade", "basis", "kind")


def with_labels_beside_numbers(lines: list[TextLine], scores: ScoreReader) -> Iterator[TextLine]:
    """`PF MA` above `2 3` becomes `PF: 2 | MA: 3`, as do the same four on a line each."""
    place = 0
    while place < len(lines):
        pairs, used = _across(lines[place : place + 2], scores) or _down(lines, place, scores)
        if pairs:
            cells = [": ".join(filter(None, pair)) for pair in pairs if pair[1]]
            yield TextLine(lines[place].number, BETWEEN_CELLS.join(cells))
        else:
            yield lines[place]
        place += used


Pairs = tuple[list[tuple[str, str]], int]


def _across(two: list[TextLine], scores: ScoreReader) -> Pairs | None:
    if len(two) < 2 or re.search("[0-9]", two[0].text):
        return None
    labels, values = (line.cells or re.split(r",? ", line.text) for line in two)
    filled = [value for value in values if value]
    known = sum(map(scores.is_a_label, labels))
    are_numbers = len(filled) > 1 and all(map(NUMBER.fullmatch, filled))
    is_a_row = known > 1 and two[0].cells and any(map(NUMBER.fullmatch, filled))
    if not is_a_row and not (are_numbers and (two[0].cells or known == len(labels))):
        return None
    if len(labels) != len(values):
        labels, values = [label for label in labels if label], filled
    if len(labels) != len(values):
        return None
    return [(label.rstrip(":"), value) for label, value in zip(labels, values, strict=True)], 2


def _down(lines: list[TextLine], start: int, scores: ScoreReader) -> Pairs:
    """A word processor gives a copied table as one cell a line."""
    checkpoint.reached()
    labels = []
    for line in lines[start : start + 12]:
        if not scores.is_a_label(line.text):
            break
        labels.append(line.text.rstrip(":"))
    values = [line.text for line in lines[start + len(labels) : start + 2 * len(labels)]]
    follows_a_label = start and scores.is_a_label(lines[start - 1].text)
    if not labels or follows_a_label or sum(map(bool, map(NUMBER.fullmatch, values))) < len(labels):
        return [], 1
    return list(zip(labels, values, strict=True)), 2 * len(labels)


def with_columns_in_order(lines: list[TextLine], phrases: PhraseReader) -> Iterator[TextLine]:
    """Each row under a header becomes a line with the name first, then its tags."""
    titles: list[str] = []
    for line in lines:
        checkpoint.reached()
        cells = list(line.cells) or max((split_row(line.text, mark) for mark in ",;"), key=len)
        if _is_a_header(cells):
            titles = cells
        elif len(cells) > 1 and titles and _fits(line, cells, titles, phrases.scores):
            with naming_line(line.number):
                yield from _row(line, titles, cells, phrases)
        else:
            if not line.cells or section_headed(line.text):
                titles = []
            yield line


def _columns(titles: list[str]) -> list[str | None]:
    """None for a column that is not known, or that repeats another."""
    columns = [COLUMNS.get(title.lower().rstrip(":")) for title in titles]
    if "name" not in columns and "basis" in columns:
        columns[columns.index("basis")] = "name"  # "Attribute | Value"
    return [None if each in columns[:place] else each for place, each in enumerate(columns)]


def _is_a_header(cells: list[str]) -> bool:
    if len(cells) > 50 or any(map(NUMBER.fullmatch, cells)):
        return False
    known = set(_columns(cells)) - {None}
    return "name" in known and len(known) > 1


def _fits(line: TextLine, cells: list[str], titles: list[str], scores: ScoreReader) -> bool:
    if len(cells) != len(titles) and (not line.cells or any(cells[len(titles) :])):
        return False
    first = next(filter(None, cells), "")
    is_its_own = first.lower() == "name" or scores.is_a_label(first) or section_headed(line.text)
    name_at = _columns(titles).index("name")
    return not is_its_own and any(cells[name_at : name_at + 1])


def _row(
    line: TextLine, titles: list[str], cells: list[str], phrases: PhraseReader
) -> Iterator[TextLine]:
    columns = _columns(titles)
    row = {column: cell for column, cell in zip(columns, cells, strict=False) if cell.strip("-–—")}
    name = row.get("name", "")
    title = titles[columns.index("name")].lower().removesuffix("s")
    if title in ("condition", "power", "gift"):
        row.setdefault("kind", title)
    tags = [row[column] for column in TAG_COLUMNS if column in row]
    understood = [tag for tag in tags if phrases.tags.read(tag)]
    text = BETWEEN_CELLS.join([name, *understood])
    is_listed = title != "field" and COLUMNS.get(title) != "basis"
    yield replace(line, text=text, is_listed=is_listed, definition=row.get("definition", ""))
    others = zip(columns, titles, cells, strict=False)
    unknown = [
        f"{title} {cell}".strip()
        for column, title, cell in others
        if cell and (not column or (cell in tags and cell not in understood))
    ]
    if unknown:
        yield replace(line, text=f"{name} ({', '.join(unknown)})", is_note=True)
