from support.play import Hero, lines_of

SPY = "Spy\nPF: 1, IN: 3\nLockpicking 5 (d)"


def names(table):
    return [character.name for character in table.gm.records("character")]


def test_a_band_of_npcs_is_made_from_one_line_and_nobody_hears_of_it(table):
    entry = table.gm.does("npc.make", name="Bandit", count=2, abilities="Sword 4 (d), Dodge 3")

    assert names(table) == ["Bandit 1", "Bandit 2"]
    assert table.player.sees(entry.seq) is None
    assert Hero(table.gm, entry.characters[1]).rolls("Sword", dice=[2]).result == 3


def test_a_name_alone_is_enough_and_words_with_no_level_are_kept(table):
    table.gm.does("npc.make", name="Agent 47")
    table.gm.does("npc.make", name="Ferryman", abilities="Hates coins\nRowing 3")

    assert [each.notes for each in table.gm.records("character")] == [[], ["Hates coins"]]
    assert names(table) == ["Agent 47", "Ferryman"]


def test_a_duplicate_is_secret_numbered_and_its_own(table):
    spy = table.character(SPY)

    (copy,) = table.gm.does("character.duplicate", character=spy.id).characters
    table.gm.does("character.duplicate", character=copy)
    Hero(table.gm, copy).does("ability.remove", ability="Lockpicking")

    assert names(table) == ["Spy", "Spy 2", "Spy 3"]
    assert len(table.player.records("character")) == 1
    assert spy.ability("Lockpicking").level == 5


def test_a_revealed_roll_is_shown_to_everyone_once(table):
    blind = table.character(SPY).does("roll", primary="Lockpicking", visibility="blind", faces=[2])

    seen = table.spectator.sees(table.gm.does("roll.reveal", seq=blind.seq).seq)

    assert (seen.reveals, seen.roll.dice, seen.roll.result) == (blind.seq, [2], 4)
    assert table.gm.is_refused("roll.reveal", seq=blind.seq).code == "conflict"


def test_a_roll_and_its_amendment_are_revealed_as_one(table):
    blind = table.character(SPY).does("roll", primary="Lockpicking", visibility="blind", faces=[2])
    amended = table.gm.does("roll.amend", seq=blind.seq, difficulty=-4)

    revealed = table.gm.does("roll.reveal", seq=amended.seq)

    assert (revealed.reveals, revealed.roll.result) == (blind.seq, 0)
    assert table.gm.is_refused("roll.reveal", seq=blind.seq).code == "conflict"


def test_what_a_private_roll_holds_back_is_answered_before_it_is_revealed(table):
    seer = table.character("Seer\nPY: 2\nRead Thoughts (PY) (d)")
    blind = seer.does("roll", primary="Read Thoughts", guarantee=True, visibility="gm", faces=[9])
    assert "queue" in table.gm.is_refused("roll.reveal", seq=blind.seq).message
    table.gm.does("queue.accept", item=table.gm.records("waiting")[0].id)

    table.gm.does("roll.reveal", seq=blind.seq)

    amended = table.gm.does("roll.amend", seq=blind.seq, difficulty=10)
    assert table.spectator.sees(amended.seq).roll.outcome == "success"


def test_an_amendment_to_a_revealed_roll_is_public_too(table):
    blind = table.character(SPY).does("roll", primary="Lockpicking", visibility="blind", faces=[2])
    revealed = table.gm.does("roll.reveal", seq=blind.seq)

    amended = table.gm.does("roll.amend", seq=revealed.seq, difficulty=-4)

    assert table.spectator.sees(amended.seq).roll.result == 0


def test_revealing_keeps_hidden_lines_and_a_secret_sheet_back(table):
    spy, double = table.character(SPY), table.npc(SPY)
    table.gm.does("modifier.push", characters=[spy.id], value=-9, label="Trapped", hidden=True)
    rolls = [
        h.does("roll", primary="Lockpicking", visibility="gm", faces=[2]) for h in (spy, double)
    ]

    mine, theirs = (
        table.player.sees(table.gm.does("roll.reveal", seq=roll.seq).seq).roll for roll in rolls
    )

    assert (lines_of(mine), "result" in mine) == ({"Lockpicking": 5, "Difficult ability": 1}, False)
    assert set(theirs) == {"character", "name", "visibility", "dice", "outcome"}


def test_plain_dice_can_be_revealed_and_other_entries_cannot(table):
    private = table.gm.does("dice.roll", formula="2d6", visibility="gm", faces=[3, 4])

    revealed = table.gm.does("roll.reveal", seq=private.seq)

    assert table.spectator.sees(revealed.seq).plain.total == 7
    table.gm.is_refused("roll.reveal", seq=table.passes(1).seq)
    table.gm.is_refused("roll.reveal", seq=revealed.seq)


def test_revealing_a_secret_characters_pool_does_not_name_the_ability(table):
    private = table.npc(SPY).does("roll", primary="Lockpicking", pool="2d10", visibility="gm")

    revealed = table.gm.does("roll.reveal", seq=private.seq)

    assert table.player.sees(revealed.seq).plain.label == "Spy"
