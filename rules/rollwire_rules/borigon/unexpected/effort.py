"""An unexpected result can multiply an attempt's time and detriment."""

from rollwire_rules.table.rolling.workings import Verdict


def effort_of(verdict: Verdict) -> int:
    """How many times the usual effort it took."""
    return verdict.unexpected.multiplier if verdict.unexpected else 1
