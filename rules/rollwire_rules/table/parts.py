"""What the GM's tools add to a roll."""

from typing import Annotated

from rollwire_rules.shapes import About, Sentence, Shape


class TableChoices(Shape):
    request: Annotated[
        str | None, About(high=100, refers="roll_request", hint="The request that this answers")
    ] = None
    reasons: Annotated[Sentence, About(label="Why these abilities?")] = ""
