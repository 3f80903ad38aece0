"""When a table needs a new seed: whenever its store may have gone back to an older copy.

The old seed would then repeat dice that people have seen.
"""

from rollwire.live.jobs import CommandJob
from rollwire.stores.base import LogHead, Store
from rollwire.tables.replica import seed_envelope
from rollwire_rules.engine.records import SERVER
from rollwire_rules.table.seeds import RenewSeed


class SeedRenewals:
    """Each cause names its command, so only one of several workers gets to store it."""

    def __init__(self, store: Store) -> None:
        self.lost_entry: LogHead | None = None
        self._store = store
        self._dealt_with: set[str] = set()

    def due(self) -> CommandJob | None:
        """What must be stored before any other command."""
        if (run := self._store.run_id) not in self._dealt_with:
            return self._renewal(run)
        if self.lost_entry and self.lost_entry.mark not in self._dealt_with:
            return self._renewal(self.lost_entry.mark)
        return None

    def _renewal(self, cause: str) -> CommandJob:
        return CommandJob(
            seat=SERVER.id,
            envelope=seed_envelope(RenewSeed(), cause),
            reply=lambda result: self._dealt_with.add(cause),
        )
