"""What the GM's tools add to a roll."""

from typing import Annotated

from rollwire_rules.shapes import Field, Sentence, Shape


class TableChoices(Shape):
    request: Annotated[
        str | None, Field(max=100, refers="roll_request", hint="The request that this answers")
    ] = None
    reasons: Annotated[Sentence, Field(label="Why these abilities?")] = ""
