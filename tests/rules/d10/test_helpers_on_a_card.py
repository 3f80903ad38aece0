"""A card names a roll's helpers to whoever is told its primary."""

SHEET = "Tharek\nSpear 5, Strength 3, Marching 2"


def what(seat, entry):
    return seat.sees(entry.seq).card.action.get("what")


def test_the_helpers_are_named_even_when_part_of_the_sum_is_hidden(table):
    tharek = table.character(SHEET)
    alone = tharek.does("roll", primary="Spear")
    table.gm.does("modifier.push", characters=[tharek.id], value=-2, label="Cursed", hidden=True)
    helped = tharek.does("roll", primary="Spear", helpers=["Strength", "Marching"])

    assert what(table.spectator, alone) == "Spear"
    assert what(table.spectator, helped) == "Spear with Strength and Marching"


def test_a_secret_characters_helpers_are_the_gms(table):
    entry = table.npc(SHEET).does(
        "roll", primary="Spear", helpers=["Strength"], visibility="public"
    )

    assert what(table.gm, entry) == "Spear with Strength"
    assert "Strength" not in str(table.player.sees(entry.seq))
