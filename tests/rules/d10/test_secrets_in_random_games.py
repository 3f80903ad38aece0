import pytest

from rollwire_rules.refusal import Refusal
from support.play import PlayTable, as_sent
from support.recaps import recap_for
from support.secret_game import COMMANDS, TABLE_TALK, SecretGame


def game_at(table, seed):
    other = table.seat("Other")
    seats = {"gm": table.gm, "player": table.player, "other": other, "spectator": table.spectator}
    seats["discreet"] = table.gm.discreet

    def send(who, command):
        fields = {name: part for name, part in command.items() if name not in ("type", "preview")}
        try:
            if command.get("preview"):
                return {"preview": seats[who].asks(command["type"], **fields)}
            return {"entry": seats[who].does(command["type"], **fields)}
        except Refusal as refusal:
            return as_sent({"error": refusal.as_error()})

    return SecretGame(seed, send, lambda: table, player=table.player.id, other=other.id)


def recaps_for(seat):
    return [recap_for(seat, number + 1) for number in range(len(seat.records("session")))]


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
            answers = [seat.asks(question) for question in ("statistics", "scoreboard")]
            assert game.leaks(entries, seat.records(), answers) == []
            assert game.leaks(*recaps_for(seat)) == []
        assert TABLE_TALK not in str([table.spectator.sees(seq) for seq in fresh])

    assert game.tried >= set(COMMANDS)


@pytest.mark.parametrize("face", [1, 2, 5, 10])
def test_the_opening_plots_reach_a_contests_damage_whatever_the_dice(table, monkeypatch, face):
    for die in ("public", "private"):
        monkeypatch.setattr(table.dice, die, lambda *_: face)

    assert {"roll.amend", "damage.apply", "request.oppose"} <= game_at(table, 0).accepted


def test_a_refusal_is_worded_for_the_sight_that_asked(table):
    hero = table.character("Ash\nBow 3")
    terms = {"label": "Curse", "value": -3, "hidden": True, "lasts": "until_removed"}
    pushed = table.gm.does("modifier.push", characters=[hero.id], **terms)
    (modifier,) = table.gm.records("modifier")
    table.gm.does("modifier.withdraw", modifier=modifier.id)

    in_full = table.gm.is_refused("entry.undo", seq=pushed.seq)
    on_stream = table.gm.discreet.is_refused("entry.undo", seq=pushed.seq)

    assert ("Curse" in in_full.message, "Curse" in str(on_stream.as_error())) == (True, False)
    assert (on_stream.code, "Turn off Hide secrets" in on_stream.message) == ("conflict", True)


def test_with_secrets_hidden_a_secret_character_is_not_said_to_be_missing(table):
    ogre = table.npc("Ogre\nClub 3").id

    mistyped = table.gm.discreet.is_refused("roll", character=ogre, primary="Clob")
    missing = table.gm.discreet.is_refused("roll", character="nobody", primary="Club")

    assert ("Ogre" in mistyped.message, "Turn off Hide secrets" in mistyped.message) == (
        False,
        True,
    )
    assert missing.message == "There is no such character at this table."


def test_a_refusal_with_no_secret_behind_it_reads_the_same_with_secrets_hidden(table):
    first = table.gm.does("table.change", name="One", games=["borigon"])
    table.gm.does("table.change", name="Two", games=["borigon"])

    in_full, on_stream = (
        gm.is_refused("entry.undo", seq=first.seq).message for gm in (table.gm, table.gm.discreet)
    )

    assert (on_stream, "stands in the way" in on_stream) == (in_full, True)


def test_the_search_finds_every_kind_of_secret_in_what_the_gm_is_sent(table):
    game = game_at(table, seed=0)
    game.play(200)

    found = " ".join(game.leaks(table.gm.history()))

    kinds = ("name", "ability", "definition", "note", "modifier", "dice", "attempt", "armour")
    assert all(f"Secret{kind}" in found for kind in (*kinds, "stash", "loot", "whisper"))
    game.remember()
    recapped = " ".join(game.leaks(*recaps_for(table.gm)))
    assert [kind for kind in ("name", "whisper", "star") if f"Secret{kind}" not in recapped] == []
    assert game.leaks({"result": -833})
    assert game.leaks(table.gm.asks("scoreboard"))
