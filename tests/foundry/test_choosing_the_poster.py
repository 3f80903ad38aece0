"""The server's side of chat cards, over real sockets, and of the module's download."""

import json
from datetime import UTC, datetime, timedelta
from io import BytesIO
from types import SimpleNamespace
from unittest.mock import ANY
from zipfile import ZipFile

import pytest

from foundry.tabs import PILOT
from rollwire.foundry.posting import is_news
from support.clients import wait_until
from support.servers import Server, running


def offers(tab, seq, world="first", again=True):
    return tab.call({"world": world, "seq": seq, "again": again}, event="foundry_offer")


def test_one_tab_is_chosen_across_workers_and_another_on_silence(tmp_path):
    with running(tmp_path, "redis") as one, Server(tmp_path / "two", redis=one.redis) as two:
        table = one.table()
        ann, bo = table.join("Ann"), table.join("Bo")
        roller, gm, other = ann.connect(), table.gm.at(two).connect(), bo.at(two).connect()
        pilot = table.character(PILOT, owner=ann)
        seq = ann.does("roll", character=pilot, primary="Jet Pilot").seq

        assert 0 < offers(gm, seq, again=False).wait < offers(other, seq, again=False).wait
        card = offers(roller, seq, again=False).post
        assert "wait" in offers(gm, seq)
        assert offers(other, seq, world="second").post == card

        assert wait_until(lambda: offers(gm, seq).get("post")) == card
        assert "wait" in offers(roller, seq)
        gm.call({"world": "first", "seq": seq}, event="foundry_posted")
        assert [offers(tab, seq) for tab in (roller, gm, other)] == [{}, {}, {}]

        for _ in range(10):
            seq = ann.does("roll", character=pilot, primary="Jet Pilot").seq
            offer = {"world": "first", "seq": seq, "again": True}
            racing = [(tab, tab.start(offer, event="foundry_offer")) for tab in (roller, gm, other)]
            assert sum("post" in tab.answer(number) for tab, number in racing) == 1


def test_a_gm_is_handed_only_the_public_view(server):
    table = server.table()
    ann, tab = table.join("Ann"), table.gm.connect()
    pilot = table.character(PILOT, owner=ann)
    push = table.gm.does(
        "modifier.push", characters=[pilot], value=-4, label="Curse", lasts=60, hidden=True
    )
    public, private, blind = (
        ann.does("roll", character=pilot, primary="Jet Pilot", visibility=visibility).seq
        for visibility in ("public", "gm", "blind")
    )
    amended = table.gm.does("roll.amend", seq=private, difficulty=2).seq

    watched = {entry.seq: entry for entry in table.spectator.history()}
    assert offers(tab, public).post.entry.roll == watched[public].roll
    assert [offers(tab, seq) for seq in (push.seq, amended, 999)] == [{}] * 3
    assert offers(table.join("Bo").connect(), private) == {}
    for seq in (private, blind):
        assert offers(tab, seq).post == {"key": ANY, "entries": [seq]}

    revealed = offers(tab, table.gm.does("roll.reveal", seq=blind).seq).post.entry
    assert (revealed.roll.primary, "result" in revealed.roll) == ("Jet Pilot", False)


def test_a_card_keeps_its_amendment_when_the_gm_applies_what_was_held_back(server):
    table = server.table()
    ann, tab = table.join("Ann"), table.gm.connect()
    seer = table.character("Seer\nPY: 2\nRead Thoughts (PY) (d)", owner=ann)
    ward = {"value": -12, "label": "Ward", "lasts": "next_roll", "hidden": True}
    table.gm.does("modifier.push", characters=[seer], **ward)
    seq = ann.does("roll", character=seer, primary="Read Thoughts", guarantee=True).seq
    amended = table.gm.does("roll.amend", seq=seq, difficulty=-1).seq
    applied = table.gm.does("roll.apply", seq=seq).seq

    assert offers(tab, seq).post.entries == [seq, amended]
    assert offers(tab, applied) == {}


@pytest.mark.parametrize("event", ["foundry_offer", "foundry_posted"])
def test_spectators_and_malformed_offers_are_refused(server, event):
    table = server.table()
    watcher, tab = table.spectator.connect(), table.gm.connect()

    assert watcher.call({"world": "first", "seq": 1}, event=event).error.code == "forbidden"
    for sent in (None, [], {"seq": 1}, {"world": "w" * 65, "seq": 1}, {"world": "w", "seq": "1"}):
        assert tab.call(sent, event=event).error.code == "invalid"


def test_only_a_gm_learns_the_numbers_of_private_rolls(server):
    table = server.table()
    ann, bo = table.join("Ann"), table.join("Bo")
    pilot = table.character(PILOT, owner=ann)
    blind = ann.does("roll", character=pilot, primary="Jet Pilot", visibility="blind").seq

    def unseen(seat):
        return seat.connect().call({"after": 0}, event="foundry_unseen")

    assert unseen(table.gm).entries == [blind]
    assert [unseen(each).error.code for each in (bo, table.spectator)] == ["forbidden"] * 2


@pytest.mark.parametrize(("minutes", "is_posted"), [(1, True), (3, False)])
def test_a_returning_tab_catches_up_on_two_minutes_only(server, minutes, is_posted):
    entry = SimpleNamespace(at=server.table().gm.history()[0].at)

    assert is_news(entry, datetime.now(UTC) + timedelta(minutes=minutes)) is is_posted


def test_the_manifest_and_the_zip_name_this_server_behind_a_proxy(tmp_path):
    forwarded = {"Proto": "https", "Host": "example.test", "Prefix": "/dice", "For": "127.0.0.1"}
    headers = {f"X-Forwarded-{name}": value for name, value in forwarded.items()}
    with running(tmp_path, "sqlite", "--proxies", 1) as server:
        manifest = server.request("GET", "/foundry/module.json", headers=headers).json()
        download = server.request("GET", "/foundry/rollwire.zip", headers=headers)
        version = server.get("/api/about").version
    module = ZipFile(BytesIO(download.content))

    assert manifest["download"] == "https://example.test/dice/foundry/rollwire.zip"
    assert manifest["manifest"] == "https://example.test/dice/foundry/module.json"
    assert json.loads(module.read("module.json")) == manifest
    assert (manifest["version"], manifest["compatibility"]) == (version, {"minimum": "13"})
    assert {file.external_attr >> 16 for file in module.infolist()} == {0o100644}
    named = [*manifest["esmodules"], manifest["styles"][0]["src"], manifest["languages"][0]["path"]]
    files = [path for path in module.namelist() if not path.startswith("faces/")]
    assert sorted(files) == sorted(["module.json", "LICENSE", "licences.txt", *named])
