"""Going through a purchase that still needs the GM's word, so that it is checked and priced now."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollwire_rules.engine.turn import Turn


@contextmanager
def rehearsal(turn: Turn) -> Iterator[None]:
    """Nothing written inside is kept, and only a preview keeps what is said."""
    written, told = len(turn.writes), len(turn.facts)
    yield
    turn.roll_back(written)
    if not turn.previewing:
        del turn.facts[told:]
