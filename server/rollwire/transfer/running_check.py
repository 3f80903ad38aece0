"""A table's dice check that remembers how far it has come, and reads only what is newer."""

from gevent.lock import Semaphore

from rollwire.stores.base import EMPTY, LogHead, Store
from rollwire.transfer.dice_check import DiceCheck, Findings
from rollwire.transfer.stored_log import StoredLog
from rollwire_rules.engine.entries import Entry


class RunningDiceCheck:
    """Callers take turns at each entry, so one that hangs up or is slowed holds up no other."""

    def __init__(self) -> None:
        self._check = DiceCheck()
        self._reached = EMPTY
        self._public_rolls = 0
        self._lock = Semaphore()

    def findings(self, store: Store, table: str) -> Findings:
        reached = self._reached
        stored = StoredLog(store, table)
        with self._lock:
            if reached != EMPTY and not stored.holds(reached):
                self._start_again()
            check, after = self._check, self._reached.seq
        for entry in stored.after(after):
            with self._lock:
                if self._check is check and entry.seq > self._reached.seq:
                    self._see(entry)
        with self._lock:
            if self._check is check:
                return check.findings(self._public_rolls)
        return self.findings(store, table)

    def _see(self, entry: Entry) -> None:
        try:
            self._check.see_entry(entry)
        except BaseException:
            self._start_again()
            raise
        self._reached, self._public_rolls = LogHead(entry.seq, entry.mark), entry.public_rolls

    def _start_again(self) -> None:
        self._check, self._reached, self._public_rolls = DiceCheck(), EMPTY, 0
