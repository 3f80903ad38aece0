"""Who is shown a roll."""

from enum import StrEnum

from rollwire_rules.engine.facts import FactKey

# The entry whose private roll this one shows to everyone.
REVEALS = FactKey("reveals", int)


class Visibility(StrEnum):
    PUBLIC = "public"
    GM = "gm"
    BLIND = "blind"

    @property
    def label(self) -> str:
        return {"public": "Everyone", "gm": "Me and the GM", "blind": "The GM alone"}[self]


# As a card says it.
PRIVACY = {Visibility.PUBLIC: None, Visibility.GM: "private", Visibility.BLIND: "blind"}
ONLY_THE_GM_SEES = "Only the GM sees the result"
