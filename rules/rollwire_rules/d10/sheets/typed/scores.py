"""Attributes, derived quantities and each game's totals, such as `PF: 2` or `Speed Factor 5`."""

import re
from typing import NamedTuple

from rollwire_rules.d10.abilities import HIGHEST_LEVEL, Attribute
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.d10.sheets.typed.tags import ATTRIBUTES
from rollwire_rules.d10.sheets.typed.vocabulary import Total
from rollwire_rules.refusal import Code, Refusal

DERIVED = {
    f"{standard}{quantity.label.lower()}": quantity
    for quantity in Derived
    for standard in ("", "standard ")
}


class Score(NamedTuple):
    # An attribute, a derived quantity, or the sheet's field for a total.
    field: str
    match: re.Match[str]

    @property
    def is_plainly_one(self) -> bool:
        """False of the opening of a sentence such as "In 1204, she left home"."""
        name = self.match["name"]
        return name.isupper() or ":" in self.match["gap"] or self.field in tuple(Derived)

    @property
    def value(self) -> int:
        gap, fraction = self.match["gap"], self.match["fraction"]
        value = int(self.match["number"].replace(",", ""))
        is_negative = len(gap) > 1 and gap.endswith(("-", "−", "–"))
        is_too_high = isinstance(self.field, Attribute) and value > HIGHEST_LEVEL
        if is_negative or is_too_high or (fraction and fraction[1:].strip("0")):
            shown = self.match[0].strip(" ,;.|")
            raise Refusal(f"{shown} is not a whole number in range, from 0 up.", Code.INVALID)
        return value


class ScoreReader:
    def __init__(self, totals: tuple[Total, ...]) -> None:
        self._fields: dict[str, str] = {**ATTRIBUTES, **DERIVED, **dict(totals)}
        names = "|".join(self._fields)
        score = (
            rf"\b(?P<name>(?a:{names}))(?: ?\([a-z ]{{2,20}}\))?"
            r"(?P<gap>[^\w+]{0,4}?(?:of |\+)?| ?[._]{2,80} ?)"
            r"(?P<number>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})(?P<fraction>[.,][0-9]+)?(?: ?kg)?\b"
            r"[)\]]?(?: ?[(\[]\+ ?[0-9]+[)\]])?"
        )
        self._anywhere = re.compile(score, re.IGNORECASE)
        self._next = re.compile(rf"[\W_]{{0,12}}(?:and )?{score}", re.IGNORECASE)

    def is_a_label(self, text: str) -> bool:
        return text.lower().rstrip(":") in self._fields

    def run_at(self, text: str, place: int = 0, most: int = 1000) -> list[Score]:
        """The scores that follow one another from this place on."""
        run: list[Score] = []
        while len(run) < most and (match := self._next.match(text, place)):
            run.append(Score(self._fields[match["name"].lower()], match))
            place = match.end()
        return run

    def start_after_a_level(self, text: str, start: int, end: int) -> int | None:
        """Where a score follows an ability with nothing between, as in "Bite 3 PF 4"."""
        level = re.compile("[0-9]").search(text, start, end)
        found = self._anywhere.search(text, level.end(), end + 12) if level else None
        follows_it = found and found.start() < end and text[found.start() - 2] in "0123456789)]"
        return found.start() if found and follows_it else None

    def start_of_a_run(self, text: str) -> int | None:
        """Where two or more scores first stand together."""
        found = self._anywhere.finditer(text)
        return next((each.start() for each in found if self._next.match(text, each.end())), None)
