import pytest

from rollwire_rules.refusal import Refusal
from support.play import PlayTable, as_sent
from support.secret_game import SecretGame


def game_at(table, seed):
    other = table.seat("Other")
    seats = {"gm": table.gm, "player": table.player, "other": other, "spectator": table.spectator}

    def send(who, command):
        fields = {name: part for name, part in command.items() if name not in ("type", "preview")}
        try:
            if command.get("preview"):
                return {"preview": seats[who].asks(command["type"], **fields)}
            return {"entry": seats[who].does(command["type"], **fields)}
        except Refusal as refusal:
            return as_sent({"error": refusal.as_error()})

    return SecretGame(seed, send, lambda: table, player=table.player.id, other=other.id)


@pytest.mark.parametrize("seed", range(6))
def test_no_marked_secret_reaches_a_player_or_a_spectator(seed):
    table = PlayTable()
    game = game_at(table, seed)
    searched = 0

    # A little at a time, so that giving a secret away later does not excuse having leaked it.
    for _ in range(16):
        game.play(25)
        fresh = range(searched + 1, (searched := table.memory.table.seq) + 1)
        for seat in (table.player, table.spectator):
            entries = [seat.sees(seq) for seq in fresh]
            assert game.leaks(entries, seat.records(), seat.asks("statistics")) == []

    assert len(game.accepted) > 25


def test_the_search_finds_every_kind_of_secret_in_what_the_gm_is_sent(table):
    game = game_at(table, seed=0)
    game.play(200)

    found = " ".join(game.leaks(table.gm.history()))

    kinds = ("name", "ability", "definition", "note", "modifier", "dice", "attempt", "armour")
    assert all(f"Secret{kind}" in found for kind in kinds)
    assert game.leaks({"result": -833})
