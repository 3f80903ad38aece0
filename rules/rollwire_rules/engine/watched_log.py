"""A log that notices when a rule reads an entry which a seat may not wholly see."""

from collections.abc import Iterator

from rollwire_rules.engine.entries import Entry, Log
from rollwire_rules.engine.records import NOBODY, Seat
from rollwire_rules.engine.visibility import may_see


class WatchedLog:
    """Entries cannot be left out of a preview as records are, since undo needs them whole."""

    def __init__(self, log: Log, sight: Seat) -> None:
        self.gave_a_secret = False
        self._log = log
        self._sight = sight

    def entry(self, seq: int) -> Entry | None:
        entry = self._log.entry(seq)
        return entry and self._watch(entry)

    def newest_first(self) -> Iterator[Entry]:
        return map(self._watch, self._log.newest_first())

    def _watch(self, entry: Entry) -> Entry:
        audiences: set[str | None] = {fact.to for fact in entry.facts}
        for change in entry.changes:
            audiences |= {change.before_to, change.after_to}
        if not all(may_see(self._sight, each) for each in audiences - {None, NOBODY}):
            self.gave_a_secret = True
        return entry
