import pytest


@pytest.fixture
def count(table):
    count = table.npc("Count Orlok\nBite 3")
    count.does("character.look", emblem="paw", portrait="fangs")
    return count


def name_of(character):
    return character.asks("character.sheet").name


def all_that_is_seen(table, seat):
    last = table.gm.does("message.send", text="End").seq
    entries = [seat.sees(seq) for seq in range(1, last)]
    kinds = ("character", "disguise", "shown_look", "sighting", "fighter", "roll_request")
    return str([entries, [seat.records(kind) for kind in kinds]])


def test_nothing_that_a_disguised_foe_does_gives_its_name_or_face(table, count):
    wren = table.character("Wren\nDodge 3")
    private = count.does("roll", primary="Bite", visibility="gm")
    count.does("character.disguise", name="Pilgrim")

    count.does("roll", primary="Bite")
    table.gm.does("roll.reveal", seq=private.seq)
    table.gm.does("fight.join", characters=[wren.id, count.id])
    count.does("roll", primary="Bite", targets=[wren.id])
    count.does("damage.down")
    table.gm.does("fight.end")

    for seat in (table.player, table.spectator):
        seen = all_that_is_seen(table, seat)
        assert "Pilgrim" in seen
        assert "Orlok" not in seen
        assert "fangs" not in seen


def test_unmasking_a_shown_foe_tells_everyone_and_can_be_undone(table, count):
    count.does("character.disguise", name="Pilgrim")
    count.does("character.disguise", name="Beggar")
    count.does("fight.show")

    def as_shown():
        (sighting,), (look,) = (table.player.records(kind) for kind in ("sighting", "shown_look"))
        return sighting.shown_as, look.emblem

    unmasking = count.does("character.unmask")
    assert table.spectator.sees(unmasking.seq).notices == ["Beggar is really Count Orlok."]
    assert as_shown() == ("Count Orlok", "paw")
    assert count.is_refused("character.unmask").code == "conflict"

    table.gm.does("entry.undo", seq=unmasking.seq)
    assert as_shown() == ("Beggar", "swords")


def test_its_true_name_ends_an_unseen_foes_disguise_in_secret(table, count):
    count.does("character.disguise", name="Pilgrim")

    ended = count.does("character.disguise", name="count orlok (2)")

    assert table.player.sees(ended.seq) is None
    assert name_of(count) == "Count Orlok"
    assert not table.gm.records("disguise")


def test_a_face_from_an_earlier_fight_does_not_stand_beside_the_false_name(table, count):
    table.gm.does("fight.join", characters=[count.id])
    count.does("fight.show")
    table.gm.does("fight.end")

    count.does("character.disguise", name="Pilgrim")

    assert not table.player.records("shown_look")


def test_no_two_characters_come_to_share_a_name(table, count):
    count.does("character.disguise", name="Pilgrim")
    thrall = table.npc("Thrall\nClub 3")

    thrall.does("character.disguise", name="Pilgrim")
    count.does("character.duplicate")

    names = [each.name for each in table.gm.records("character")]
    assert sorted(names) == ["Count Orlok 2", "Pilgrim", "Pilgrim 2"]
    assert thrall.is_refused("character.disguise", name="Pilgrim (7)").code == "conflict"


def test_a_players_character_cannot_be_disguised(table):
    wren = table.character("Wren\nDodge 3")

    refusal = table.gm.is_refused("character.disguise", character=wren.id, name="Beggar")

    assert "everyone can read" in refusal.message
