"""The other records that an upgrade step can look at."""

from collections import defaultdict
from collections.abc import Callable

from rollwire_rules.shapes import JsonObject

# What the entry with this number added to the statistics.
TalliesOf = Callable[[int], list[JsonObject]]


class OldTable:
    """A table's records in format 1. A step must not edit them.

    A step on a record that is still live sees the table as it stands today. Any other step sees
    it as the step's own entry left it, along with the records which that entry removed.
    """

    def __init__(self, upgrade: Callable[[JsonObject], JsonObject], tallies_of: TalliesOf) -> None:
        self.tallies_of = tallies_of
        # Rises with each look-up, which shows whether a step's result depended on the table.
        self.lookups = 0
        self._upgrade = upgrade
        self._by_id: dict[str, JsonObject] = {}
        self._by_tag: defaultdict[str, dict[str, JsonObject]] = defaultdict(dict)

    def find(self, record_id: str) -> JsonObject | None:
        self.lookups += 1
        return self._by_id.get(record_id)

    def all(self, tag: str, character: str | None = None) -> list[JsonObject]:
        """Oldest first. Given a character's id, only that character's."""
        self.lookups += 1
        records = (record for _, record in sorted(self._by_tag[tag].items()))
        return [record for record in records if character in (None, record.get("character"))]

    def upgraded(self, record: JsonObject) -> JsonObject:
        """One of these records in format 2, for a step that needs what another step gives it."""
        return self._upgrade(record)

    def put(self, record: JsonObject) -> None:
        self.remove(record["id"])
        self._by_id[record["id"]] = record
        self._by_tag[record["record"]][record["id"]] = record

    def remove(self, record_id: str) -> None:
        record = self._by_id.pop(record_id, None)
        if record:
            del self._by_tag[record["record"]][record_id]
