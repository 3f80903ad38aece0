"""A tag or a field that this Rollwire does not know closes its own table, and no other."""

import json
from contextlib import ExitStack

import pytest

from support.clients import Refused, wait_until
from support.old_data import fixture, server_holding
from support.servers import HOST_KEY, Table

STORED = fixture("format-1-scenes")
DAMAGED, SOUND = "roll a saved roll with a special", "finish roll"
TABLE = STORED.scenes[DAMAGED].table
# Each of these texts is only at the damaged table.
DAMAGE = {
    "tag": ('"record":"saved_roll"', '"record":"novelty"'),
    "field of a record": ('"name":"The dive"', '"name":"The dive","novelty":1'),
    "field of an entry": ('"type":"roll.save"', '"type":"roll.save","novelty":1'),
}


def damaged(store, old, new):
    data = STORED[store].data
    if store == "sqlite":
        return data.replace(old.encode().hex().upper(), new.encode().hex().upper())
    return [[part.replace(old, new) for part in command] for command in data]


@pytest.mark.parametrize(
    ("store", "damage"), [*(("sqlite", each) for each in DAMAGE), ("redis", "field of an entry")]
)
def test_the_table_and_the_unknown_thing_are_named(tmp_path, store, damage):
    links = STORED[store].links
    token = links[DAMAGED].gm_token
    with ExitStack() as stack:
        data = damaged(store, *DAMAGE[damage])
        server = stack.enter_context(server_holding(stack, tmp_path, store, data))

        response = server.request("GET", "/api/me", token)
        message = json.loads(response.text)["error"]["message"]
        assert response.status_code == 409
        assert message.startswith(f"Table {TABLE} cannot be opened.")
        assert "novelty" in message
        with pytest.raises(Refused, match="novelty"):
            server.connect(token)

        Table(server, links[SOUND]).gm.does("dice.roll", formula="d6")
        listed = {each.table: each for each in server.get("/api/tables", HOST_KEY).tables}
        assert len(listed) == len(links)
        assert [table for table, each in listed.items() if "problem" in each] == [TABLE]
        assert "novelty" in listed[TABLE].problem
        assert "1970" not in listed[TABLE].get("at", "")
        wait_until(lambda: len(list(server.data.glob("backups/*/*.jsonl"))) >= len(links) - 1)
        assert server.request("DELETE", f"/api/tables/{TABLE}", HOST_KEY).ok
        assert server.output.count(message) == 1
        assert "Traceback" not in server.output
