"""How the d10 has fallen, from the tallies that the asker may see. The log is never read."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import erfc, exp, pi, sqrt

from rollwire_rules.d10.checks import SIDES, Outcome, chances
from rollwire_rules.d10.rolling.revealing import RevealedRoll
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.records import Audience, Seat
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.engine.visibility import may_see, view_tallies
from rollwire_rules.shapes import Shape

# The chi-squared test wants at least five of each face to be expected.
FEWEST_TO_JUDGE = 5 * SIDES


class Tallied(Shape):
    seat: str
    face: int
    outcome: Outcome
    # None where the odds were a secret, or certain.
    total: int | None = None
    times: int


class OutcomeCount(Shape):
    outcome: Outcome
    times: int
    expected: float


class Luck(Shape):
    """`outcomes` covers only the rolls whose odds were open. `faces` covers them all, from 1 up."""

    seat: str | None = None
    name: str
    rolls: int
    faces: tuple[int, ...]
    mean: float | None = None
    # How often a fair die falls at least this unevenly. Absent until there are enough rolls.
    as_uneven: float | None = None
    outcomes: tuple[OutcomeCount, ...]


class Statistics(Shape):
    everyone: Luck
    seats: tuple[Luck, ...]


class AskStatistics(Question, tag="statistics"):
    """Each seat's faces and outcomes. A roll counts as it first fell, even if amended or undone."""

    def answer(self, tx: Transaction) -> Statistics:
        tallies = list(_tallies(tx))
        by_seat = defaultdict(list)
        for tally in tallies:
            by_seat[tally.seat].append(tally)
        rollers = sorted(
            (seat for seat in tx.all(Seat) if seat.id in by_seat), key=lambda seat: seat.id
        )
        return Statistics(
            everyone=_luck(tallies, "The whole table"),
            seats=tuple(_luck(by_seat[seat.id], _name_of(seat), seat.id) for seat in rollers),
        )


def _name_of(seat: Seat) -> str:
    """A removed seat's name is free for another to take."""
    return f"{seat.name} (removed)" if seat.revoked else seat.name


def count_face(tx: Transaction, seat: str, face: int, outcome: Outcome, to: Audience) -> None:
    """For a die that has no odds of its own, and so counts only among the faces."""
    tx.count(f"roll {seat} {face} {outcome} ", to)


def _seen_tallies(tx: Transaction) -> Counter[str]:
    seen = Counter(view_tallies(tx.unfiltered, tx.seat))
    for revealed in tx.unfiltered.all(RevealedRoll):
        seen.update(each.name for each in revealed.tallies if not may_see(tx.seat, each.to))
    return seen


def _tallies(tx: Transaction) -> Iterator[Tallied]:
    for name, times in _seen_tallies(tx).items():
        match name.split(" "):
            case ["roll", seat, face, outcome, total]:
                yield Tallied(
                    seat=seat,
                    face=int(face),
                    outcome=Outcome(outcome),
                    total=int(total) if total else None,
                    times=times,
                )


def _luck(tallies: list[Tallied], name: str, seat: str | None = None) -> Luck:
    faces = [0] * SIDES
    for tally in tallies:
        faces[tally.face - 1] += tally.times
    rolls = sum(faces)
    pips = sum(face * times for face, times in enumerate(faces, start=1))
    return Luck(
        seat=seat,
        name=name,
        rolls=rolls,
        faces=tuple(faces),
        mean=pips / rolls if rolls else None,
        as_uneven=_as_uneven(faces) if rolls >= FEWEST_TO_JUDGE else None,
        outcomes=_outcomes(tallies),
    )


def _outcomes(tallies: list[Tallied]) -> tuple[OutcomeCount, ...]:
    seen: Counter[Outcome] = Counter()
    totals: Counter[int] = Counter()
    for tally in tallies:
        if tally.total is not None:
            seen[tally.outcome] += tally.times
            totals[tally.total] += tally.times
    ways: Counter[Outcome] = Counter()
    for total, times in totals.items():
        ways.update({outcome: count * times for outcome, count in chances(total).items()})
    return tuple(
        OutcomeCount(outcome=outcome, times=seen[outcome], expected=ways[outcome] / SIDES**2)
        for outcome in Outcome
    )


def _as_uneven(faces: list[int]) -> float:
    """The upper tail of chi-squared, in its closed form for a d10's nine degrees of freedom."""
    fair = sum(faces) / SIDES
    x = sum((times - fair) ** 2 / fair for times in faces)
    series = 1 + x / 3 + x**2 / 15 + x**3 / 105
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * series
