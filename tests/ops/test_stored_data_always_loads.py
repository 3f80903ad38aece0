"""If this fails, people's tables would too. Make the code read the old data; keep the fixture."""

from contextlib import ExitStack

import pytest

from ops.stored_fixture import LAST_COMMAND
from rollwire.stores.format import FORMAT
from support.old_data import fixture, server_holding
from support.servers import HOST_KEY, STORES, Table


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_table_stored_in_each_format_so_far_plays_on(tmp_path, version, store):
    stored = fixture(f"format-{version}")[store]
    with ExitStack() as stack:
        server = stack.enter_context(server_holding(stack, tmp_path, store, stored.data))
        table = Table(server, stored.links)

        history = table.gm.history()
        assert [entry.seq for entry in history] == list(range(1, len(history) + 1))
        # Taking the fixture's export may have started a new seed after its last command.
        assert history[stored.last.seq - 1].mark == stored.last.mark
        assert {entry.type for entry in history[stored.last.seq :]} <= {"dice.renew"}
        last = server.post("/api/commands", table.gm.token, **LAST_COMMAND).entry
        assert last.pop("card").action.result == stored.last.plain.total
        assert last == {key: value for key, value in stored.last.items() if key != "card"}
        records = table.gm.connect().records.values()
        characters = [record for record in records if record.record == "character"]
        assert characters
        for character in characters:
            assert table.gm.get(f"/api/characters/{character.id}").name == character.name
        table.join("Newcomer")
        table.gm.does("clock.advance", seconds=10**9)
        table.gm.does("dice.reveal")
        findings = table.spectator.get("/api/verify")
        assert (findings.problems, findings.checked >= 5) == ([], True)

        export = stored.export.encode()
        assert server.request("POST", "/api/import?replace=true", HOST_KEY, data=export).ok
