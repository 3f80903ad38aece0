"""What each client has cost, in seconds of work. Bytes are converted at a fixed rate."""

from time import monotonic
from weakref import WeakValueDictionary

from gevent.lock import Semaphore

from rollwire.limits import MOST_LONG_READS, SECONDS_OF_WORK_AT_ONCE, SHARE_OF_A_CORE
from rollwire_rules.refusal import Code, Refusal


class Overworked(Refusal):
    def __init__(self) -> None:
        message = "Slow down: you have asked for a lot of work just now. Try again shortly."
        super().__init__(message, Code.RATE_LIMITED)


class Account:
    """One client's, over all of its sockets and requests. Its debt drains as time passes."""

    def __init__(self, *, limited: bool) -> None:
        self.long_reads = Semaphore(MOST_LONG_READS)
        self._limited = limited
        self._paid_off_at = 0.0

    def charge(self, seconds: float) -> None:
        if self._limited:
            self._paid_off_at = max(self._paid_off_at, monotonic()) + seconds / SHARE_OF_A_CORE

    @property
    def debt(self) -> float:
        return max(self._paid_off_at - monotonic(), 0) * SHARE_OF_A_CORE

    @property
    def is_overdrawn(self) -> bool:
        return self._limited and self.debt > SECONDS_OF_WORK_AT_ONCE


class Accounts:
    """An account lasts while it is in use or in debt, so reconnecting does not clear it."""

    def __init__(self, *, limited: bool) -> None:
        self._limited = limited
        self._by_client: WeakValueDictionary[str, Account] = WeakValueDictionary()
        self._kept: set[Account] = set()

    def of(self, client: str) -> Account:
        account = self._by_client.setdefault(client, Account(limited=self._limited))
        self._kept.add(account)
        return account

    def drop_settled(self) -> None:
        self._kept = {account for account in self._by_client.values() if account.debt}
