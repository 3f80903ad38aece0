import json
from contextlib import closing

from rollwire.live.live_table import LiveTable
from rollwire.stores import open_store
from rollwire.tables.creation import first_gm, open_table
from rollwire_rules.d10.fights.scoreboard import AskScoreboard
from rollwire_rules.d10.sheets.commands import ImportCharacter
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.table.seats import JOINED, AddSeat, OpenTable


def test_a_question_is_worked_out_once_for_all_spectators_and_again_after_an_entry(
    tmp_path, monkeypatch
):
    askers, answer = [], AskScoreboard.answer
    monkeypatch.setattr(
        AskScoreboard, "answer", lambda self, tx: askers.append(tx.seat.id) or answer(self, tx)
    )
    with closing(open_store(tmp_path, None)) as store:
        table = LiveTable(
            store, open_table(store, OpenTable(name="Test")).table, rate_limit=0, back_up=print
        )
        gm = table.read(lambda each: first_gm(each.table))
        ann = table.do(AddSeat(name="Ann")).required_fact(JOINED)

        def party(seat):
            sent = json.loads(table.answer(seat, {"type": "scoreboard"}, sender=""))
            return [each["name"] for each in sent["preview"]["party"]]

        assert [party(seat) for seat in (SPECTATOR, gm, SPECTATOR, SPECTATOR)] == [[]] * 4
        table.do(ImportCharacter(text="Archer\nBow 6", owner=ann))
        assert [party(SPECTATOR) for _ in range(3)] == [["Archer"]] * 3

    assert askers == [SPECTATOR.id, gm.id, SPECTATOR.id]
