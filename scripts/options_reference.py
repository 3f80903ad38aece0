"""Rewrites the list of options at the end of docs/rules/in-media-res.md from the catalogue."""

import json
from pathlib import Path

from rollwire_rules.engine.catalogue import catalogue, forms
from rollwire_rules.in_media_res.catalogue import Listing
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import restore
from rollwire_rules.shapes.form import Form, FormField, label_of
from rollwire_rules.shapes.spec import Sort

PAGE = Path(__file__).parents[1] / "docs" / "rules" / "in-media-res.md"
MARKER = "<!-- scripts/options_reference.py writes everything below this line. -->\n"

Row = tuple[str, ...]

HEADING = ("Field", "Takes", "Default", "Meaning")
LADDERS = {"none": "a time", "total_commitment": "a duration"}
SORTS = {Sort.TEXT: "text", Sort.FLAG: "true or false", Sort.FAMILY: "options"}


def takes(field: FormField) -> str:
    parts = [takes(part) for part in field.parts or ()]
    if field.choices:
        listed = ", ".join(f"`{choice.value}`" for choice in field.choices)
        return LADDERS.get(field.choices[0].value, listed)
    if field.sort is Sort.LIST:
        return f"a list of {parts[0]}"
    if field.widget == "seconds":
        return "seconds"
    if field.sort is Sort.SHAPE:
        return "an object"
    return " or ".join(parts) or SORTS.get(field.sort, "a number")


def rows(form: Form, described: dict[str, Form], prefix: str = "") -> list[Row]:
    found: list[Row] = []
    for field in form.fields:
        if field.widget == "none":
            continue
        label = None if field.label == label_of(field.name) else field.label
        meaning = ". ".join(filter(None, (label, field.hint)))
        default = f"`{json.dumps(field.default)}`" if field.default else ""
        default = "required" if field.required else default
        found.append((f"`{prefix}{field.name}`", takes(field), default, meaning))
        if field.sort is Sort.SHAPE and field.form:
            found += rows(described[field.form], described, f"{field.name}.")
    return found


def table(body: list[Row]) -> str:
    rule = ("---",) * len(HEADING)
    return "\n".join(f"| {' | '.join(row)} |" for row in (HEADING, rule, *body))


def section(listing: Listing, described: dict[str, Form]) -> str:
    fields = rows(described[f"option:{listing.option}"], described)
    parts = [f"### {listing.title}", f"`{listing.option}`: {listing.worth}.", listing.about]
    return "\n\n".join([*parts, table(fields)] if fields else parts)


def page() -> str:
    described = forms(RULEBOOK)
    offered = (restore(Listing, each) for each in catalogue(RULEBOOK)["options"])
    listings = sorted(offered, key=lambda listing: listing.title)
    written = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
    return written + MARKER + "".join(f"\n{section(each, described)}\n" for each in listings)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
