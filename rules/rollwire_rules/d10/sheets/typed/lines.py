"""Numbered lines, without the marks of wherever they were typed: Markdown, bullets and cells."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from markdown_it import MarkdownIt

from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.d10.sheets.typed.english import section_headed
from rollwire_rules.refusal import Code, Refusal

LONGEST_LINE = 5000
MOST_LINES = 3000

# Stands between the cells of a row, once it is a line of text.
BETWEEN_CELLS = " | "

UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# What a terminal acts on and does not show: colours, cursor moves, links and character sets.
TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
JSON_START = re.compile(r'\[? ?\{ ?(?:"|$)')
# A rule, an empty row, a code fence or Excel's note of its separator.
DECORATION = re.compile(r"[\s\-=_*~#+|:,;.\"`–—\u2500-\u259f]*|```\w+|sep=.")
BULLET = re.compile(
    r"[•·‣⁃∙\u25a0-\u25ff☐☑★✓✔➢➤→\uf0a7\uf0b7]\s*|(?:(?:[-*–—]|\+(?![^(]*\)))\s+(?:\[[ x]\]\s)?|-(?=[^\W\d]))"
    r"|(?:\(?(?:[0-9]{1,3}|[ac])\)|[0-9]{1,3}\.|[a-z][.)]|o(?=\t))\s+"
)
BANNER = re.compile(r"[-=~*]{2,} (?P<words>[^|]*[^-=~*|]) [-=~*]{2,}|\[(?P<boxed>[\w ]{3,})\]")
BOLD_LABEL = re.compile(r"[> ]*\*\*(?P<label>[\w ]+)\.?\*\* (?=[^\W\d])")
HAS_MARKDOWN = re.compile(r"^[#>]|[*_`\\]|\]\(")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """`[PF](d)` is two tags, and no link."""
        return any(mark in url for mark in "/#.")


MARKDOWN = _Markdown("zero", {"maxNesting": 5}).enable(
    ["heading", "blockquote", "emphasis", "backticks", "escape", "link"]
)


@dataclass(frozen=True)
class TextLine:
    number: int
    text: str
    # Empty unless it is a row of a table.
    cells: tuple[str, ...] = ()
    is_heading: bool = False
    is_bulleted: bool = False
    # True for a row under a header that names a column of abilities, and its other columns.
    is_listed: bool = False
    definition: str = ""
    is_note: bool = False
    # A name that may have been broken over two lines, and was put together.
    rejoined: str = ""


@contextmanager
def naming_line(number: int) -> Iterator[None]:
    checkpoint.reached()
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Line {number}: {refusal.message}", refusal.code) from None


def as_shown(text: str) -> str:
    """Without a byte order mark, or the codes that come along with a terminal's output."""
    return TERMINAL_CODE.sub("", text.removeprefix("\ufeff"))


def numbered_lines(text: str) -> Iterator[TextLine]:
    """Blank lines and rules are left out."""
    text = unicodedata.normalize("NFC", as_shown(text))
    written = text.translate(UNSEEN | WIDE_DIGITS).splitlines()
    filled = (each for each in enumerate(written, start=1) if not DECORATION.fullmatch(each[1]))
    resume_at = 0
    for count, (number, raw) in enumerate(filled):
        if number < resume_at:
            continue
        with naming_line(number):
            if count >= MOST_LINES:
                raise Refusal(f"A sheet has at most {MOST_LINES} lines.", Code.TOO_LARGE)
            whole = _with_its_quoted_cell(written, number - 1)
            resume_at = number + len(whole)
            line = _line(number, " ".join(whole) if len(whole) > 1 else raw)
        if line.text:
            yield line


def _with_its_quoted_cell(written: list[str], index: int) -> list[str]:
    """A spreadsheet puts a cell with line breaks in quotes, and its row then spans lines."""
    first = written[index]
    if first.count('"') % 2 and (opening := re.search(r'(^|[,;\t])"[^"]+$', first)):
        # Prose can open a line with a quote too, so a first cell needs another cell after it.
        after = r"[,;\t]|$" if opening[1] else r"[,;](?! )|\t"
        for end, line in enumerate(written[index + 1 : index + 20], start=index + 2):
            if re.match(rf'(?:[^"]|"")*"(?:{after})', line[:LONGEST_LINE]):
                return written[index:end]
    return [first]


def _line(number: int, raw: str) -> TextLine:
    if len(raw) > LONGEST_LINE:
        raise Refusal(f"It is longer than {LONGEST_LINE} characters.", Code.TOO_LARGE)
    if JSON_START.match(_tidied(raw)):
        message = "This looks like JSON. A JSON sheet starts with {, with nothing above it."
        raise Refusal(message, Code.INVALID)
    if banner := BANNER.fullmatch(raw.strip()):
        return TextLine(number, _tidied(banner["words"] or banner["boxed"]), is_heading=True)
    bullet = BULLET.match(raw.lstrip())
    text, is_heading = _without_markdown(raw.lstrip()[bullet.end() :] if bullet else raw)
    cells = _cells(text)
    if cells:
        text = BETWEEN_CELLS.join(filter(None, cells))
    return TextLine(number, _tidied(text), cells, is_heading, is_bulleted=bool(bullet))


def _tidied(text: str) -> str:
    return " ".join(text.split())


def _without_markdown(text: str) -> tuple[str, bool]:
    """Also says whether it was a heading."""
    if not HAS_MARKDOWN.search(text.lstrip()):
        return text, False
    if (bold := BOLD_LABEL.match(text)) and section_headed(bold["label"]):
        text = f"{bold['label']}: {text[bold.end() :]}"
    blocks = MARKDOWN.parse(text)
    plain = "".join(child.content for block in blocks for child in block.children or ())
    # Markdown leaves the stars in `**PF:**2`, where people do not expect it to.
    plain = plain.replace("**", "")
    indent = text[: len(text) - len(text.lstrip())]
    return indent + (plain or text.strip("#> ")), any(
        each.type == "heading_open" for each in blocks
    )


def split_row(row: str, separator: str) -> list[str]:
    cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True), [])
    return [_tidied(cell) for cell in cells]


def _cells(text: str) -> tuple[str, ...]:
    separator = _separator(text)
    if separator is None:
        return ()
    row = text.strip().removeprefix("|").removesuffix("|") if separator == "|" else text
    cells = split_row(row, separator)
    if any(cell.count("(") > cell.count(")") for cell in cells[:-1]):
        return ()
    return tuple(cells)


def _separator(text: str) -> str | None:
    """A comma or a semicolon parts cells only with no space after it, or where a cell is empty."""
    unquoted = re.sub(r'"[^"]*"', '""', text).strip()
    for separator in "\t|":
        if separator in unquoted:
            return separator
    if re.search(r"[0-9],[0-9]", unquoted) and re.match(r"[^,;]*[: ][0-9]+,[0-9]", unquoted):
        return None  # "Population: 4,460"
    for separator in ";,":
        is_tight = re.search(f"{separator}\\S", unquoted) and f"{separator} " not in unquoted
        if is_tight or f"{separator} {separator}" in unquoted:
            return separator
    return "," if unquoted == '""' and re.search('[,;]|""', text) else None
