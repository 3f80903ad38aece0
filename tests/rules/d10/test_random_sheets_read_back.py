"""Random characters, written in each layout that people paste."""

import csv
import io
import sys
import textwrap
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.reading import read

CODES = ["PF", "MA", "IN", "IU", "PY", "MP"]
NAMES = ["Bow", "Heavy Armor", "Speak with Owls", "Lore (Old Roads)", "Épée", "Net-Mending", "Ride"]
DEFINITIONS = ["", "Works by day, by night and in rain.", "the old tales, songs and riddles."]


class Skill(NamedTuple):
    name: str
    level: int
    grade: str
    basis: str
    definition: str


SKILLS = st.builds(
    Skill,
    st.sampled_from(NAMES),
    st.integers(0, 40),
    st.sampled_from(["basic", "difficult", "extreme"]),
    st.sampled_from(["PF", "MA", "IN or IU", "PF + MA"]),
    st.sampled_from(DEFINITIONS),
)
SPELLINGS = [
    "{name} {level} ({g}) ({basis})",
    "{name} ({basis}) ({grade}) {level}",
    "{name} ({basis}) ({g}), level {level}",
    "{name} ({basis}) ({g}) ({level})",
    "{name} [{basis}] [{g}] {level}",
    "{name} ({basis}, {g}): {level}",
    "{name}: {level} ({g}) ({basis})",
    "**{name} {level}** ({basis}) ({g})",
]


def spelled(skill, spelling):
    return spelling.format(g=skill.grade[0], **skill._asdict())


def scores_line(scores, form="{}: {}"):
    return ", ".join(form.format(*each) for each in scores.items())


def defined_below(skills):
    return [f"{skill.name}: {skill.definition}" for skill in skills if skill.definition]


def lines(name, scores, skills, spelling, mark="", joint=": "):
    written = (
        joint.join(filter(None, (spelled(each, spelling), each.definition))) for each in skills
    )
    return [
        name,
        scores_line(scores),
        *(mark.format(n + 1) + each for n, each in enumerate(written)),
    ]


def markdown(name, scores, skills, spelling):
    listed = lines(name, scores, skills, spelling, "- ")[2:]
    return [f"# {name}", "## Attributes", scores_line(scores, "**{}:** {}"), "## Skills", *listed]


def paragraph(name, scores, skills, spelling):
    listed = ", ".join(spelled(skill, spelling) for skill in skills)
    return [f"{name}: {scores_line(scores)}", f"Skills: {listed}", *defined_below(skills)]


def wrapped(name, scores, skills, spelling):
    listed = ", ".join(spelled(skill, SPELLINGS[1]) for skill in skills)
    width = 34 + 3 * SPELLINGS.index(spelling)
    broken = (
        textwrap.fill(each, width, break_on_hyphens=False) for each in (scores_line(scores), listed)
    )
    return [name, *broken, "", *defined_below(skills)]


def spreadsheet(name, scores, skills, separator, header):
    out = io.StringIO()
    rows = [("Name", name), *scores.items(), *header, *skills]
    csv.writer(out, delimiter=separator).writerows(rows)
    return [out.getvalue()]


def markdown_table(name, scores, skills, spelling):
    rows = [scores, ["---"] * 6, scores.values(), [], ["Level", "Skill", "Basis", "Grade", "Notes"]]
    rows += [(each.level, each.name, each.basis, each.grade, each.definition) for each in skills]
    return ["The Long Road", f"Name: {name}", *(f"| {' | '.join(map(str, row))} |" for row in rows)]


HEADER = [("Ability", "Level", "Grade", "Basis", "Description")]
LAYOUTS = {
    "lines": lines,
    "commas": lambda *sheet: lines(*sheet, joint=", "),
    "bullets": lambda *sheet: lines(*sheet, mark="  ●\t", joint=" – "),
    "numbers": lambda *sheet: lines(*sheet, mark="{}. "),
    "markdown": markdown,
    "paragraph": paragraph,
    "wrapped": wrapped,
    "markdown table": markdown_table,
    "csv": lambda *sheet: spreadsheet(*sheet[:3], ",", []),
    "csv with a header": lambda *sheet: spreadsheet(*sheet[:3], ";", HEADER),
    "tabs": lambda *sheet: spreadsheet(*sheet[:3], "\t", []),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.sampled_from(["Ash", "Zoë of the Fens", "Unit 47"]),
    st.fixed_dictionaries({code: st.integers(0, 12) for code in CODES}),
    st.lists(SKILLS, min_size=1, unique_by=lambda skill: skill.name),
    st.sampled_from(SPELLINGS),
)
def test_a_sheet_reads_back_as_it_was_written(layout, name, scores, skills, spelling):
    sheet = read("\n".join(LAYOUTS[layout](name, scores, skills, spelling))).sheet

    assert (sheet.name, sheet.attributes) == (name, scores)
    assert skills == [
        (a.name, a.level, a.grade, (" or " if a.either else " + ").join(a.basis), a.definition)
        for a in sheet.abilities
    ]
    assert set(sheet.notes) <= {"The Long Road"}


def calls_to_read(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        read(text)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("layout", ["lines", "markdown", "csv with a header", "wrapped"])
def test_the_work_grows_in_step_with_the_sheet(layout):
    def work(size):
        skills = [Skill(f"Art{n}x", 3, "basic", "PF", DEFINITIONS[1]) for n in range(size)]
        return calls_to_read(
            "\n".join(LAYOUTS[layout]("Ash", {"PF": 1, "MA": 2}, skills, SPELLINGS[0]))
        )

    assert work(500) < 11 * work(50)
