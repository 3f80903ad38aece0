import pytest


@pytest.mark.no_cover
def test_a_table_has_at_most_500_characters(table):
    for number in range(500):
        table.gm.does("character.import", text=f"Guard {number}\nPF: 1")

    refusal = table.gm.is_refused("character.import", text="One too many\nPF: 1")

    assert (refusal.code, "500 characters" in refusal.message) == ("too_large", True)


def test_a_character_with_500_abilities_gains_no_more(table):
    sage = table.character("Sage\n" + "".join(f"Lore{number}th 1\n" for number in range(500)))

    more = {"name": "More", "kind": "skill", "grade": "basic", "basis": ["IN"]}
    refusal = table.gm.is_refused("ability.grant", character=sage.id, ability=more)

    assert (refusal.code, "500 abilities" in refusal.message) == ("too_large", True)
