"""Recomputes the public dice from the revealed seeds, and compares each roll's card with them."""

from collections.abc import Iterable
from typing import TypeVar

from rollwire.transfer.file import ExportFile, load_exported
from rollwire_rules.d10.checks import SIDES
from rollwire_rules.d10.rolling.card import ROLL
from rollwire_rules.d10.rolling.reopening import AMENDS
from rollwire_rules.engine.dice import DRAWS, WORD, Draws, public_face, seed_hash
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.shapes import Json, Shape
from rollwire_rules.table.plain_dice import PLAIN
from rollwire_rules.table.seeds import PROMISED, REVEALED, Promised, Revealed
from rollwire_rules.table.visibility import REVEALS, Visibility

S = TypeVar("S", bound=Shape)

MOST_PROBLEMS = 100

# The sides and the face of each die.
Thrown = tuple[tuple[int, int], ...]


class Findings(Shape):
    """Counts of dice: those worked out again, and those whose seed has not been revealed."""

    checked: int
    unrevealed: int
    problems: tuple[str, ...]
    # Of the revealed seeds, to compare with those that were shown during play.
    hashes: tuple[str, ...]


class EntryNumber(Shape):
    seq: int


def check_export(export: ExportFile) -> Findings:
    check = DiceCheck()
    with export.naming_the_line():
        for written in export:
            if export.header.whole:
                check.see_entry(load_exported(Entry, written))
            else:
                seq = load_exported(EntryNumber, {"seq": written.get("seq")}).seq
                check.see(seq, written.items())
    return check.findings(export.header.public_rolls)


class DiceCheck:
    """Call `see` or `see_entry` for each entry in order, then `findings`."""

    def __init__(self) -> None:
        self._seq = 0
        self._last_roll = 0
        self._promise: Promised | None = None
        self._awaiting_seed: list[tuple[int, int, Thrown]] = []
        # Most rolls throw what another has, and a long log would otherwise fill the memory.
        self._throws: dict[Thrown, Thrown] = {}
        self._cards: dict[int, Thrown] = {}
        self._drawn = 0
        self._checked = 0
        self._problems: list[str] = []
        self._hashes: list[str] = []

    def see_entry(self, entry: Entry) -> None:
        self.see(entry.seq, ((fact.key, fact.json) for fact in entry.facts))

    def see(self, seq: int, facts: Iterable[tuple[str, Json]]) -> None:
        self._seq = seq
        facts = list(facts)
        by_key = dict(facts)
        drawn: Thrown = ()
        if DRAWS.name in by_key:
            drawn = self._count(_checked(DRAWS, by_key[DRAWS.name]))
        for key, value in facts:
            if shown := _public_dice_on(key, value):
                self._compare(shown, drawn, by_key.get(AMENDS.name) or by_key.get(REVEALS.name))
        if REVEALED.name in by_key:
            self._recheck(_checked(REVEALED, by_key[REVEALED.name]))
        if PROMISED.name in by_key:
            self._begin(_checked(PROMISED, by_key[PROMISED.name]))

    def findings(self, public_rolls: int) -> Findings:
        problems = list(self._problems)
        if public_rolls != self._last_roll:
            problems.append(
                f"The table has had {public_rolls} public rolls, but its log ends at {self._last_roll}."
            )
        return Findings(
            checked=self._checked,
            unrevealed=self._drawn - self._checked,
            problems=tuple(problems),
            hashes=tuple(self._hashes),
        )

    def _fault(self, text: str, seq: int | None = None) -> None:
        if len(self._problems) < MOST_PROBLEMS:
            self._problems.append(f"Entry {seq or self._seq}: {text}")

    def _count(self, draws: Draws) -> Thrown:
        due = self._last_roll + 1
        if draws.roll > due:
            self._fault(f"public roll {due} is missing before this one, which is {draws.roll}.")
        elif draws.roll < due:
            self._fault(f"public roll {draws.roll} has been used before.")
        self._last_roll = draws.roll
        if self._promise is None:
            self._fault("its dice were drawn before any seed was promised.")
        if len(draws.sides) != len(draws.faces) or not all(0 < n <= WORD for n in draws.sides):
            self._fault("its draws are not dice.")
            return ()
        self._drawn += len(draws.faces)
        thrown = tuple(zip(draws.sides, draws.faces, strict=True))
        self._awaiting_seed.append((self._seq, draws.roll, self._throws.setdefault(thrown, thrown)))
        return thrown

    def _compare(self, shown: Thrown, drawn: Thrown, repeats: Json) -> None:
        if isinstance(repeats, int):
            # Amending or revealing shows a roll's dice again. Private ones were never promised.
            if shown != self._cards.get(repeats, shown):
                self._fault(f"it shows entry {repeats} again, but with other dice.")
            return
        self._cards[self._seq] = self._throws.setdefault(shown, shown)
        runs = (drawn[start : start + len(shown)] for start in range(len(drawn)))
        if shown not in runs:
            self._fault(f"its card shows {_faces(shown)}, but what was drawn is {_faces(drawn)}.")

    def _begin(self, promised: Promised) -> None:
        if promised.first_roll != self._last_roll + 1:
            self._fault(f"the new seed starts at roll {promised.first_roll}, out of turn.")
        self._promise = promised
        self._awaiting_seed = []

    def _recheck(self, revealed: Revealed) -> None:
        promise, self._promise = self._promise, None
        awaiting, self._awaiting_seed = self._awaiting_seed, []
        try:
            seed = bytes.fromhex(revealed.seed)
        except ValueError:
            seed = b""
        if promise is None or not seed_hash(seed) == promise.hash == revealed.hash:
            self._fault("the revealed seed is not the one that was promised.")
            return
        self._hashes.append(promise.hash)
        if (revealed.first_roll, revealed.last_roll) != (promise.first_roll, self._last_roll):
            rolls = f"{revealed.first_roll} to {revealed.last_roll}"
            self._fault(f"the seed was used for public rolls {rolls}, and some are missing.")
        for seq, roll, thrown in awaiting:
            for draw, (sides, face) in enumerate(thrown):
                self._checked += 1
                if face != (due := public_face(seed, roll, draw, sides)):
                    self._fault(f"a d{sides} shows {face}, but the seed gives {due}.", seq)


def _checked(key: FactKey[S], value: Json) -> S:
    return load_exported(key.kind, value, key.name)


def _public_dice_on(key: str, value: Json) -> Thrown:
    if key == ROLL.name:
        card = _checked(ROLL, value)
        if card.visibility is Visibility.PUBLIC:
            return tuple((SIDES, face) for face in card.dice or ())
    elif key == PLAIN.name:
        roll = _checked(PLAIN, value)
        if roll.visibility is Visibility.PUBLIC:
            return tuple((die.sides, die.face) for die in roll.dice or ())
    return ()


def _faces(thrown: Thrown) -> str:
    return ", ".join(f"{face} on a d{sides}" for sides, face in thrown) or "nothing"
