"""User Selection: the terms on which a hero chooses who can use a prop."""

from typing import Annotated

from rollwire_rules.in_media_res.ladders import ChoreDuration, Duration, Levels, Time
from rollwire_rules.in_media_res.option import PriceLines
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.words import counted


class UserSelection(Shape):
    """The hero chooses, in play, who can use the prop."""

    prime_time: Annotated[Time, Field(label="Time to allow a user")] = Time.NONE
    prime_duration: Annotated[ChoreDuration, Field(label="Effort of allowing")] = (
        Duration.SECOND_NATURE
    )
    revoke_time: Annotated[Time, Field(label="Time to revoke")] = Time.NONE
    revoke_duration: Annotated[ChoreDuration, Field(label="Effort of revoking")] = (
        Duration.SECOND_NATURE
    )
    range_levels: Annotated[Levels, Field(label="Added range for revoking")] = 0

    @property
    def allowing(self) -> tuple[Time, Duration]:
        return self.prime_time, self.prime_duration

    @property
    def revoking(self) -> tuple[Time, Duration]:
        return self.revoke_time, self.revoke_duration

    def lines(self) -> PriceLines:
        yield "its users are chosen", 10
        steps = {"allowed": self.allowing, "revoked": self.revoking}
        for done, (time, duration) in steps.items():
            if time.rung:
                yield f"{done} in {time.words()}", -time.rung
            if duration.below_second_nature:
                yield f"{done} at {duration.words()}", -duration.below_second_nature
        if self.range_levels:
            yield f"revoked from {counted(self.range_levels, 'level')} away", self.range_levels
