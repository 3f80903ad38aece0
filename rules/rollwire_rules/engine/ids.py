"""Ids for new records: those of one kind sort by age, and none tells how many others were made."""

from hashlib import blake2b

from rollwire_rules.engine.dice import Dice

# The first number is below 2**31 and a step is at most 2**12, so eight digits hold any entry's.
FIRST_BITS = 31
MOST_STEP_BITS = 12


class NewIds:
    """Counting from 1 would leave gaps, which tell the players of records that they may not see.

    So each kind starts at a secret number, and rises by secret steps of very uneven size.
    """

    def __init__(self, seq: int, mark: str, dice: Dice | None) -> None:
        self._seq = seq
        self._mark = mark
        self._dice = dice
        self._key = b""
        self._last: dict[str, int] = {}

    def next(self, tag: str) -> str:
        last = self._last.get(tag)
        noise = self._noise(f"{self._seq} {tag} {last}")
        if last is None:
            number = noise % 2**FIRST_BITS
        else:
            step, bits = divmod(noise, MOST_STEP_BITS + 1)
            number = last + 1 + step % 2**bits
        self._last[tag] = number
        return f"{tag}-{self._seq:07x}{number:08x}"

    def _noise(self, text: str) -> int:
        # A preview has no key, and no secrets to keep. No published seed has a nonce like this one.
        if self._dice and not self._key:
            self._key = self._dice.seed(f"ids {self._mark}")
        return int.from_bytes(blake2b(text.encode(), key=self._key, digest_size=8).digest(), "big")
