"""What the server may count on from either store."""

from contextlib import closing
from uuid import uuid4

import gevent
import pytest

from rollwire.stores import open_store
from rollwire.stores.base import EMPTY, PAGE, Duplicates, HeadMoved, LogHead
from rollwire.stores.format import command_key, encode
from rollwire_rules.engine.entries import Change, Entry, Fact, Tally
from support.clients import wait_until
from support.servers import STORES


@pytest.fixture(params=STORES)
def store(request, shared, tmp_path):
    redis = shared("redis-server").url.replace("/0", "/1") if request.param == "redis" else None
    with closing(open_store(tmp_path, redis)) as opened:
        yield opened


@pytest.fixture
def name():
    return uuid4().hex


def entry(seq, *, mark="m", command_id=None, records=None, tallies=()):
    return Entry(
        seq=seq,
        type="test",
        at="2000-01-01T00:00:00.000Z",
        mark=f"{mark}{seq}",
        seat="seat",
        by="Zoë 龍 🎲",
        command_id=command_id or f"command {seq}",
        public_rolls=0,
        facts=(Fact(key="nothing", value=None, to="gm"),),
        changes=tuple(Change(id=key, after=after) for key, after in (records or {}).items()),
        tallies=tuple(Tally(name=tally, to="everyone") for tally in tallies),
    )


def append(store, name, *entries):
    (head,) = store.heads([name])
    assert store.append(name, head, [encode(each) for each in entries]) is None


def test_entries_read_back_as_they_were_written(store, name):
    written = [entry(1), entry(2, records={"a": {"n": 1}}, tallies=["d10"]), entry(3)]

    append(store, name, *written)

    assert store.entries(name, 1, 3) == written
    assert store.entries(name, 2, 2) == written[1:2]
    assert store.entries(name, 4, 9) == []
    assert store.heads([name, "unknown"]) == [LogHead(3, "m3"), EMPTY]
    assert name in store.tables()


def test_records_and_tallies_follow_from_the_log(store, name):
    append(store, name, entry(1, records={"a": {"n": 1}, "b": {"n": 2}}, tallies=["x", "x"]))
    append(store, name, entry(2, records={"a": {"n": 3}, "c": {"n": 4}}, tallies=["x", "y"]))
    append(store, name, entry(3, records={"b": None, "d": {"n": 5}}), entry(4, records={"d": None}))

    saved = store.load(name)

    assert saved.head == LogHead(4, "m4")
    assert sorted(record["n"] for record in saved.records) == [3, 4]
    assert saved.tallies == {"everyone|x": 3, "everyone|y": 1}
    assert (store.record(name, "a"), store.record(name, "b")) == ({"n": 3}, None)
    assert store.load("unknown") is None


def test_an_append_from_behind_stores_nothing_and_is_told_what_it_missed(store, name):
    append(store, name, entry(1), entry(2), entry(3))

    late = [encode(entry(3, mark="late", records={"a": {"n": 1}}))]

    assert store.append(name, LogHead(2, "m2"), late) == HeadMoved([entry(2), entry(3)])
    assert store.load(name).records == []


def test_the_right_number_with_another_mark_is_another_history(store, name):
    append(store, name, entry(1))

    assert store.append(name, LogHead(1, "other"), [encode(entry(2))]) == HeadMoved([entry(1)])
    assert store.append(name, LogHead(5, "m5"), []) == HeadMoved([])
    assert store.append("unknown", LogHead(1, "m1"), [encode(entry(2))]) == HeadMoved([])
    assert store.heads([name, "unknown"]) == [LogHead(1, "m1"), EMPTY]


def test_one_known_command_stops_the_whole_batch(store, name):
    append(store, name, entry(1, command_id="old"))
    batch = [encode(entry(2, command_id="new")), encode(entry(3, command_id="old"))]
    keys = [command_key("seat", "new"), command_key("seat", "old"), command_key("other", "old")]

    assert store.append(name, LogHead(1, "m1"), batch, keys) == Duplicates({keys[1]: 1})
    assert store.heads([name]) == [LogHead(1, "m1")]


def test_of_appends_that_race_just_one_wins(store, name):
    append(store, name, entry(1))
    rivals = [[encode(entry(2, mark=f"rival{number}-"))] for number in range(20)]

    racing = [gevent.spawn(store.append, name, LogHead(1, "m1"), rival) for rival in rivals]

    assert [each.get() for each in racing].count(None) == 1
    assert len(store.entries(name, 1, 50)) == 2


def test_hundreds_of_tables_append_at_once(store, name):
    tables = [f"{name}{number}" for number in range(300)]

    gevent.joinall(
        [gevent.spawn(append, store, each, entry(1)) for each in tables], raise_error=True
    )

    assert set(store.heads(tables)) == {LogHead(1, "m1")}


def test_a_log_longer_than_a_page_streams_both_ways(store, name):
    length = 2 * PAGE + 7
    append(store, name, *map(entry, range(1, length + 1)))

    assert [each.seq for each in store.stream(name, 3, page=5)] == list(range(4, length + 1))
    assert [each.seq for each in store.stream_back(name, length)] == list(range(length - 1, 0, -1))


def test_a_draft_is_unlisted_until_published_and_replaces_only_when_asked(store, name):
    draft = f"{name}~draft"
    append(store, name, entry(1, mark="old", records={"old": {"n": 1}}, tallies=["x"]))
    store.put(name, "old shelf", {"key": 1})
    append(store, draft, entry(1), entry(2))
    store.put(draft, "shelf", {"key": 2})
    assert draft not in store.tables()

    assert not store.publish(draft, name, replace=False)
    assert store.heads([name]) == [LogHead(1, "old1")]
    assert store.publish(draft, name, replace=True)

    saved = store.load(name)
    assert (saved.head, saved.records, saved.tallies) == (LogHead(2, "m2"), [], {})
    assert (store.values(name, "old shelf"), store.get(name, "shelf", "key")) == ({}, 2)
    assert store.load(draft) is None


def test_a_deleted_table_leaves_nothing_and_a_late_write_does_not_revive_it(store, name):
    append(store, name, entry(1, records={"a": {"n": 1}}))
    store.put(name, "shelf", {"key": 1})

    store.delete(name)
    store.put(name, "shelf", {"late": 1})

    assert name not in store.tables()
    assert (store.entries(name, 1, 9), store.values(name, "shelf")) == ([], {})


def test_values_are_set_and_removed_together(store, name):
    append(store, name, entry(1))
    store.put(name, "shelf", {"a": 1, "b": {"c": [2]}})

    store.put(name, "shelf", {"a": None, "d": 0})

    assert store.values(name, "shelf") == {"b": {"c": [2]}, "d": 0}
    assert (store.get(name, "shelf", "a"), store.get(name, "other", "b")) == (None, None)


def test_a_lease_ends_by_itself_or_when_given_up(store, name):
    for key, seconds in {"brief": 0.05, "long": 60, "given up": 60}.items():
        store.lease(name, "shelf", key, {"key": key}, seconds)

    store.lease(name, "shelf", "given up", None, 0)

    wait_until(lambda: store.leases(name, "shelf") == {"long": {"key": "long"}})


def test_a_claim_goes_to_the_first_until_it_runs_out(store, name):
    assert [store.claim(name, "card", tab, 60) for tab in "ab"] == ["a", "a"]

    store.hold(name, "card", "c", 0.01)

    assert wait_until(lambda: store.claim(name, "card", "d", 60) == "d")


def test_a_counter_counts_and_is_forgotten(store, name):
    assert [store.count(name, 60, add) for add in (0, 1, 1, 0)] == [0, 1, 2, 2]

    store.count(f"brief {name}", 0.05)

    wait_until(lambda: store.count(f"brief {name}", 60, 0) == 0)


def test_the_first_host_key_stays(store):
    first = store.host_key("first")

    assert (first, store.host_key("second")) == ("first", "first")
