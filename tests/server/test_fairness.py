"""One client's work is charged to it, is bounded, and gives way to other tables."""

import json
from contextlib import closing
from dataclasses import replace
from time import thread_time

import gevent
import pytest
from gevent.event import Event

from rollwire.fairness import accounts, arrivals
from rollwire.fairness.accounts import Account
from rollwire.fairness.pacing import SLICE, ClientWork, HungUp, pacer
from rollwire.limits import LARGEST_PAGE, MOST_LONG_READS, SECONDS_OF_WORK_AT_ONCE
from rollwire.live.live_table import LiveTable
from rollwire.stores import open_store
from rollwire.tables import replica
from rollwire.tables.creation import first_gm, import_table, open_table
from rollwire.transfer.running_check import RunningDiceCheck
from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.seats import OpenTable
from support.party import Party, seqs
from support.servers import Server

NOTES = [f"{number} ".ljust(490, "x") for number in range(400)]
LONG_SHEET = json.dumps({"name": "Tome", "notes": NOTES})


@pytest.fixture
def store(tmp_path):
    with closing(open_store(tmp_path, None)) as store:
        yield store


def new_table(store):
    return LiveTable(
        store, open_table(store, OpenTable(name="Test")).table, rate_limit=1000, back_up=print
    )


def send(table, **command):
    gm = table.read(lambda each: first_gm(each.table))
    return json.loads(table.answer(gm, command, sender=""))


def roll(table, command_id):
    return send(table, id=command_id, type="dice.roll", formula="d6")


def busy_for(seconds):
    until = thread_time() + seconds
    while thread_time() < until:
        pass


def test_another_table_rolls_in_the_middle_of_one_long_command(store):
    slow, quick = new_table(store), new_table(store)
    sheet = {"name": "Sage", "abilities": [{"name": f"Skill {n}"} for n in range(500)]}
    preview = {"type": "character.import", "text": json.dumps(sheet), "preview": True}
    roll(quick, "first")

    with pacer.running():
        importing = gevent.spawn(send, slow, **preview)
        gevent.sleep(0.0001)
        odds = send(quick, type="dice.roll", formula="d6", preview=True)

        assert (odds["ok"], importing.ready()) == (True, False)
        assert importing.get()["ok"]


def test_clients_take_turns_however_much_each_has_begun():
    greedy, modest, turns = Account(limited=False), Account(limited=False), []

    def work(account):
        with pacer.working_for(ClientWork(account)):
            for _ in range(4):
                busy_for(2 * SLICE)
                checkpoint.reached()
                turns.append(account)

    with pacer.running():
        workers = [gevent.spawn(work, account) for account in (*[greedy] * 5, modest)]
        gevent.joinall(workers, raise_error=True)

    assert turns[:8] == [greedy, modest] * 4


def test_a_client_pays_for_its_own_cpu_time_and_not_for_anothers_or_for_waiting():
    worker, waiter = ClientWork(Account(limited=True)), ClientWork(Account(limited=True))

    def work():
        with pacer.working_for(worker):
            busy_for(0.2)

    with pacer.running(), pacer.working_for(waiter):
        gevent.spawn(work).join()

    assert waiter.account.debt < 0.01 < worker.account.debt


def test_an_overdrawn_spectator_is_refused_on_a_new_connection_and_others_are_not(
    store, monkeypatch
):
    table = new_table(store)

    def ask(address):
        with pacer.working_for(ClientWork()):
            table.charge_to(SPECTATOR.id, address)
            try:
                return json.loads(table.answer(SPECTATOR, {"type": "statistics"}, sender=""))["ok"]
            except Refusal as refusal:
                return refusal.code

    table.accounts.of("one").charge(2 * SECONDS_OF_WORK_AT_ONCE)
    table.accounts.drop_settled()

    assert (ask("one"), ask("another")) == ("rate_limited", True)
    later = accounts.monotonic() + 60
    monkeypatch.setattr(accounts, "monotonic", lambda: later)
    assert ask("one") is True


def test_what_a_seat_stores_is_charged_over_sockets_and_http_alike(tmp_path):
    with Server(tmp_path, env={"ROLLWIRE_RATE_LIMIT": "1000"}) as server:
        party = Party(server)
        socket = party.gm.connect()

        numbers = [
            socket.start({"id": str(n), "type": "character.import", "text": LONG_SHEET})
            for n in range(60)
        ]
        answers = [socket.answer(number) for number in numbers]
        over_http = [party.gm.sends("character.import", text=LONG_SHEET) for _ in range(5)]

        for some in (answers, over_http):
            assert {each.error.code for each in some if not each.ok} == {"rate_limited"}
        assert all(each.ok for each in answers[:10])
        assert party.player.sends("roll", **party.roll()).ok


def test_a_long_read_ends_when_its_caller_hangs_up():
    read = []
    work = ClientWork(has_hung_up=lambda: len(read) >= 3)

    with pacer.running(), pacer.working_for(work), pytest.raises(HungUp):
        for number in pacer.paced(range(100)):
            read.append(number)
            busy_for(0.004)

    assert read == [0, 1, 2]


def test_a_question_is_not_worked_out_for_a_caller_who_has_gone(store):
    table = new_table(store)

    with pacer.working_for(ClientWork(has_hung_up=lambda: True)), pytest.raises(HungUp):
        send(table, type="statistics")


def test_a_clients_further_long_reads_wait_for_its_first():
    account, reading, counts = Account(limited=True), set(), []

    def read(number):
        with pacer.working_for(ClientWork(account)):
            for _ in pacer.paced(range(3)):
                reading.add(number)
                gevent.sleep(0.01)
                counts.append(len(reading))
            reading.remove(number)

    gevent.joinall([gevent.spawn(read, number) for number in range(10)], raise_error=True)

    assert (max(counts), len(counts)) == (MOST_LONG_READS, 30)


def test_a_page_is_cut_by_size_and_paging_on_misses_nothing(table):
    for _ in range(8):
        table.character(LONG_SHEET)

    response = table.server.request("GET", "/api/entries?limit=1000", table.gm.token)
    newest = table.gm.get("/api/entries", before=100, limit=1000)

    assert response.json()["cut"] and len(response.content) < LARGEST_PAGE + 2 * len(LONG_SHEET)
    history = seqs(table.gm.history())
    assert history == list(range(1, len(history) + 1)) and len(history) > 8
    assert (newest.cut, seqs(newest.entries)) == (True, history[-len(newest.entries) :])
    assert "cut" not in table.spectator.get("/api/entries", limit=1000)


def test_large_entries_leave_memory_and_are_still_answered_and_undone(store, monkeypatch):
    monkeypatch.setattr(replica, "KEPT_BYTES", 3 * len(LONG_SHEET) // 2)
    table = new_table(store)
    first, *_ = [send(table, id=n, type="character.import", text=LONG_SHEET) for n in "abc"]

    assert table.read(lambda each: len(each.recent)) == 1
    assert send(table, id="a", type="character.import", text=LONG_SHEET) == first
    assert send(table, id="d", type="entry.undo", seq=first["entry"]["seq"])["ok"]


def test_the_dice_check_reads_only_what_is_new_unless_the_table_is_replaced(store, monkeypatch):
    table, read, page = new_table(store), set(), store.page
    for number in range(20):
        roll(table, str(number))
    assert table.dice_check.findings(store, table.id).unrevealed == 20
    newest = table.writer.head.seq
    table.reveal_seed()

    def noting(table_id, first, last, **direction):
        read.add(first)
        return page(table_id, first, last, **direction)

    monkeypatch.setattr(store, "page", noting)
    findings = table.dice_check.findings(store, table.id)

    assert (findings.checked, findings.problems, min(read)) == (20, (), newest)
    forged = [replace(each, mark=f"{each.mark}0") for each in store.entries(table.id, 1, 6)]
    import_table(store, table.id, forged, replace=True)
    afresh = RunningDiceCheck().findings(store, table.id)
    assert table.dice_check.findings(store, table.id) == afresh != findings


def test_a_snapshot_does_not_grow_with_what_was_undone_long_ago(plain_server):
    table = plain_server.table()
    gm = table.gm.connect()

    def statuses_after(undos):
        for _ in range(undos):
            gm.does("entry.undo", seq=gm.does("dice.roll", formula="d6").seq)
        records = table.gm.connect().records.values()
        return sum(record.record == "footnote" for record in records)

    assert statuses_after(40) == statuses_after(40) > 0
    assert table.gm.sends("entry.undo", seq=2).error.code == "conflict"


def test_a_snapshot_does_not_grow_with_answered_requests_and_keeps_an_old_open_one(table):
    hero = table.character("Ash\nListen 2")
    (still_open,) = table.gm.does("request.make", characters=[hero]).requests
    answered = []
    for _ in range(15):
        answered += table.gm.does("request.make", characters=[hero]).requests
        table.gm.does("roll", character=hero, primary="Listen", request=answered[-1])

    sent = {key for key in table.gm.connect().records if key.startswith("roll_request")}
    listed = table.gm.sends("request.list", answered=100).preview

    assert sent == {still_open, *answered[-10:]}
    assert set(listed.parts) == {still_open, *answered}


def test_reads_that_the_store_answers_together_still_take_turns():
    answered, order = Event(), []

    def page():
        answered.wait()
        checkpoint.reached()
        order.append("read")
        yield

    def read():
        with pacer.working_for(ClientWork()):
            list(pacer.paced(page()))

    def roll():
        answered.wait()
        order.append("roll")

    with pacer.running():
        workers = [gevent.spawn(each) for each in (read, read, roll)]
        gevent.sleep(0.01)
        answered.set()
        gevent.joinall(workers, raise_error=True)

    assert order == ["roll", "read", "read"]


def test_a_sheet_that_fits_in_a_message_comes_in_and_cannot_be_grown_without_end(table):
    def with_notes(mark):
        notes = [f"{mark}{number} ".ljust(4990, "x") for number in range(52)]
        return json.dumps({"name": "Tome", "notes": notes})

    tome = table.character(with_notes("a"))
    adding = {"character": tome, "was": '{"name": "Tome"}'}
    added = [table.gm.sends("character.update", text=with_notes(each), **adding) for each in "bcde"]

    assert [each.ok or each.error.code for each in added] == [True, True, True, "too_large"]


def test_a_rush_of_requests_is_spread_out_and_a_later_one_is_not_behind_it(monkeypatch):
    door, waits = arrivals.Arrivals(), []
    monkeypatch.setattr(arrivals.gevent, "sleep", waits.append)

    for now in [1.0] * 100 + [1.01]:
        monkeypatch.setattr(arrivals, "perf_counter", lambda now=now: now)
        door.wait_if_rushed()

    assert waits == pytest.approx([turn * arrivals.SECONDS_APART for turn in range(1, 97)])
