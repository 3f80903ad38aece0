"""Points at which a host may suspend long work. The rules never wait, so it has no other chance."""

from collections.abc import Callable


class Checkpoint:
    def __init__(self) -> None:
        # It must return with the table as it was, and must not raise.
        self.reached: Callable[[], object] = bool


checkpoint = Checkpoint()
