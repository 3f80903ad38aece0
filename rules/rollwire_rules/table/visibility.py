"""Who is shown a roll."""

from enum import StrEnum


class Visibility(StrEnum):
    PUBLIC = "public"
    GM = "gm"
    BLIND = "blind"

    @property
    def label(self) -> str:
        return {"public": "Everyone", "gm": "Me and the GM", "blind": "The GM alone"}[self]
