"""What a chat card may hold. Foundry sends every message to everyone, so it is a spectator's view."""

from hashlib import sha256

from rollwire.tables.replica import TableReplica
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.engine.visibility import view_entry
from rollwire_rules.shapes import JsonObject, restore
from rollwire_rules.table.undo import EntryStatus
from rollwire_rules.table.visibility import Visibility


def card_for(replica: TableReplica, entry: Entry) -> JsonObject | None:
    """The card that an entry starts or changes, as it stands now. None if there is no such card."""
    first, view = entry, _public(entry)
    while earlier := replica.entry(view.get("amends") or view.get("undoes") or 0):
        first, view = earlier, _public(earlier)
    shown = view.get("roll") or view.get("plain") or {}
    if "draws" not in view and shown.get("visibility") != Visibility.PUBLIC:
        return None
    status = replica.table.find(EntryStatus, f"footnote-{first.seq}")
    entries = [first.seq]
    if amendment := _last_amendment(replica, status):
        view["roll"] = _public(amendment)["roll"]
        entries.append(amendment.seq)
    return {
        # Sixteen letters and digits, so that it can be the message's id.
        "key": sha256(f"{replica.id} {first.seq} {first.mark}".encode()).hexdigest()[:16],
        "entry": view,
        "entries": entries,
        "undone_by": status.undone_by if status else None,
    }


def _public(entry: Entry) -> JsonObject:
    view = view_entry(entry, SPECTATOR) or {}
    view.pop("changes", None)
    return view


def _last_amendment(replica: TableReplica, status: EntryStatus | None) -> Entry | None:
    """A roll is also reworked in ways that only the GM sees, which leave its card as it was."""
    while status and (rework := replica.entry(status.reworked_in or 0)):
        if "roll" in _public(rework):
            return rework
        before = next(change.before for change in rework.changes if change.id == status.id)
        status = restore(EntryStatus, before) if before else None
    return None
