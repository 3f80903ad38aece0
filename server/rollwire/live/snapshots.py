"""Snapshots, put together from parts that are encoded once for all the seats that see them."""

from typing import Final

import orjson

from rollwire.limits import PROTOCOL
from rollwire.tables.replica import TableReplica
from rollwire.tables.views import first_visible, json_list
from rollwire_rules.engine.records import Audience, Record, Seat
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.visibility import by_audience, may_see, view_records
from rollwire_rules.table.undo import EntryStatus, status_id

SNAPSHOT_ENTRIES: Final = 50
# Imported sheets are large, and are in the records too.
SNAPSHOT_ENTRY_BYTES: Final = 256 * 1024


class Snapshots:
    """Good until a record changes."""

    def __init__(self, table: Table) -> None:
        # Statuses grow in number with the log, and an older entry's card tells what became of it.
        kinds = (kind for kind in table.rulebook.records.values() if kind is not EntryStatus)
        records = (each for kind in kinds for each in kind.for_a_snapshot(table.all(kind)))
        self._records = by_audience(table, records)
        # A view differs only in whether it is a GM's, who is also sent the secret fields.
        self._encoded: dict[tuple[Audience, bool], bytes] = {}

    def json_for(self, replica: TableReplica, seat: Seat, sight: Seat) -> bytes:
        newest_first = first_visible(
            reversed(replica.recent), sight, limit=SNAPSHOT_ENTRIES, size=SNAPSHOT_ENTRY_BYTES
        )
        snapshot = {
            "protocol": PROTOCOL,
            "table": replica.id,
            "seq": replica.head.seq,
            "mark": replica.head.mark,
            "seat": seat.id,
            "records": orjson.Fragment(self._records_for(replica, sight)),
            "entries": orjson.Fragment(json_list(reversed(newest_first))),
        }
        return orjson.dumps(snapshot)

    def _records_for(self, replica: TableReplica, seat: Seat) -> bytes:
        table, parts = replica.table, []
        for audience, records in self._records.items():
            if may_see(seat, audience):
                key = (audience, seat.is_gm)
                if key not in self._encoded:
                    self._encoded[key] = _members(table, seat, records)
                parts.append(self._encoded[key])
        statuses = (table.find(EntryStatus, status_id(each.seq)) for each in replica.recent)
        parts.append(_members(table, seat, list(filter(None, statuses))))
        return b"{%b}" % b",".join(filter(None, parts))


def _members(table: Table, seat: Seat, records: list[Record]) -> bytes:
    """A JSON object without its braces."""
    return orjson.dumps(view_records(table, seat, records))[1:-1]
