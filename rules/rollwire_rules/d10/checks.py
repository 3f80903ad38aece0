"""Using Skills and Conditions in the Game: the numbers of the d10 roll."""

from enum import StrEnum
from functools import cached_property, lru_cache

from rollwire_rules.shapes import Shape
from rollwire_rules.words import capitalised, times

SIDES = 10


class Grade(StrEnum):
    BASIC = "basic"
    DIFFICULT = "difficult"
    EXTREME = "extreme"


GRADE_BONUSES = {
    Grade.BASIC: range(0),
    Grade.DIFFICULT: range(1, 5),
    Grade.EXTREME: range(5, 10),
}


class Band(StrEnum):
    EASY = "easy"
    SIMPLE = "simple"
    NORMAL = "normal"
    CHALLENGING = "challenging"
    HARD = "hard"
    MASTER = "master"
    LEGENDARY = "legendary"
    IMPOSSIBLE = "impossible"

    @property
    def label(self) -> str:
        return "Master-level" if self is Band.MASTER else self.value.title()

    def easier(self, stages: int) -> "Band":
        bands = list(Band)
        return bands[max(0, bands.index(self) - stages)]


LOWEST_IN_BAND = {
    Band.EASY: 10,
    Band.SIMPLE: 5,
    Band.NORMAL: -4,
    Band.CHALLENGING: -9,
    Band.HARD: -19,
    Band.MASTER: -39,
    Band.LEGENDARY: -79,
}


def band_of(difficulty: int) -> Band:
    bands = (band for band, lowest in LOWEST_IN_BAND.items() if difficulty >= lowest)
    return next(bands, Band.IMPOSSIBLE)


class Outcome(StrEnum):
    SUCCESS = "success"
    THREE_QUARTERS = "three_quarters"
    HALF = "half"
    QUARTER = "quarter"
    FAILURE = "failure"

    @cached_property
    def label(self) -> str:
        shares = {"three_quarters": "¾", "half": "½", "quarter": "¼"}
        return f"{shares[self]} success" if self in shares else self.value.title()


BEST_FAILURE = -3
PARTIAL_SUCCESSES = {0: Outcome.THREE_QUARTERS, -1: Outcome.HALF, -2: Outcome.QUARTER}
# The result that stands for an outcome which was ruled, and not rolled.
RULED_RESULTS = {
    Outcome.SUCCESS: 1,
    **{outcome: result for result, outcome in PARTIAL_SUCCESSES.items()},
    Outcome.FAILURE: BEST_FAILURE,
}


def outcome_of(result: int) -> Outcome:
    return Outcome.SUCCESS if result >= 1 else PARTIAL_SUCCESSES.get(result, Outcome.FAILURE)


class Unexpected(StrEnum):
    MIRACLE = "miracle"
    FAVORABLE = "favorable"
    TWICE = "twice"
    THREE_TIMES = "three_times"
    FOUR_TIMES = "four_times"
    EIGHT_TIMES = "eight_times"
    MISHAP = "mishap"
    DISASTER = "disaster"

    @property
    def multiplier(self) -> int:
        return EFFORT_MULTIPLIERS.get(self, 1)

    @property
    def label(self) -> str:
        words = f"{times(self.multiplier)} the effort" if self.multiplier > 1 else self.value
        return capitalised(words)


EFFORT_MULTIPLIERS = {
    Unexpected.TWICE: 2,
    Unexpected.THREE_TIMES: 3,
    Unexpected.FOUR_TIMES: 4,
    Unexpected.EIGHT_TIMES: 8,
}

SECOND_DIE = {
    1: Unexpected.MIRACLE,
    2: Unexpected.FAVORABLE,
    3: Unexpected.FAVORABLE,
    4: Unexpected.TWICE,
    5: Unexpected.THREE_TIMES,
    6: Unexpected.FOUR_TIMES,
    7: Unexpected.EIGHT_TIMES,
    8: Unexpected.MISHAP,
    9: Unexpected.MISHAP,
    10: Unexpected.DISASTER,
}


class Check(Shape):
    """What the dice make of a total."""

    result: int
    outcome: Outcome
    unexpected: Unexpected | None = None
    # What a miracle or a guarantee added to reach 1. A miracle needs no guarantee.
    miracle_lift: int = 0
    guarantee_lift: int = 0
    # What a fumble took off a fragile roll, to make it a failure.
    fumble_drop: int = 0


@lru_cache(maxsize=1024)
def check(
    total: int, dice: tuple[int, ...], *, guaranteed: bool = False, fragile: bool = False
) -> Check:
    unexpected = SECOND_DIE[dice[1]] if dice[0] == SIDES else None
    if fragile and unexpected:
        # What did not work at all cannot be saved by a miracle or a guarantee.
        result = min(total - SIDES, BEST_FAILURE)
        return Check(
            result=result,
            outcome=Outcome.FAILURE,
            unexpected=None if unexpected is Unexpected.MIRACLE else unexpected,
            fumble_drop=result - (total - SIDES),
        )
    shortfall = max(0, 1 - (total - dice[0]))
    miracle_lift = shortfall if unexpected is Unexpected.MIRACLE else 0
    guarantee_lift = shortfall - miracle_lift if guaranteed else 0
    result = total - dice[0] + miracle_lift + guarantee_lift
    return Check(
        result=result,
        outcome=outcome_of(result),
        unexpected=unexpected,
        miracle_lift=miracle_lift,
        guarantee_lift=guarantee_lift,
    )


def chances(
    total: int, *, guaranteed: bool = False, fragile: bool = False, on_a_fumble: int = 0
) -> dict[Outcome, int]:
    """Each outcome's share of the hundred equally likely ways that two d10 can fall."""
    ways = dict.fromkeys(Outcome, 0)
    for face in range(1, SIDES):
        ways[Outcome.SUCCESS if guaranteed else outcome_of(total - face)] += SIDES
    for second in SECOND_DIE:
        fumbled = check(
            total + on_a_fumble, (SIDES, second), guaranteed=guaranteed, fragile=fragile
        )
        ways[fumbled.outcome] += 1
    return ways
