"""On whose word a command runs."""

from rollwire_rules.engine.records import Seat
from rollwire_rules.shapes import Shape


class Authority(Shape):
    """A stored command runs under the authority that it was stored with, whoever sets it going."""

    # Whose command it is. Ask `actor.is_gm` for what no approval can give a player.
    actor: Seat
    # The GM stands behind it: it is the GM's own, or the GM has accepted it.
    approved: bool
    # It has already taken its game time.
    waited: bool = False

    @classmethod
    def of(cls, seat: Seat) -> "Authority":
        return cls(actor=seat, approved=seat.is_gm)
