"""Going through a purchase that still needs the GM's word, so that it is checked and priced now."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollwire_rules.engine.turn import Turn


@contextmanager
def rehearsal(turn: Turn) -> Iterator[None]:
    """Nothing written inside is kept, and only a preview keeps what is said."""
    began = turn.bookmark()
    yield
    turn.end_rehearsal(began)
