def look_of(character):
    (record,) = character.seat.records("character", id=character.id)
    return record.colour, record.emblem


def test_heroes_start_unlike_each_other_and_unlike_foes(table):
    heroes = [look_of(table.character(f"Hero {letter}\nBow 3")) for letter in "ABCDEFGHI"]
    foe = look_of(table.npc("Raider\nSpear 3"))

    colours, emblems = zip(*heroes, foe, strict=True)

    assert len(set(colours)) == len(set(emblems)) == 10


def test_a_foe_who_is_given_to_a_player_becomes_a_hero_unless_it_has_its_own_look(table):
    plain, hound = table.npc("Raider\nSpear 3"), table.npc("Hound\nBite 3")
    hound.does("character.look", emblem="paw")

    for each in (plain, hound):
        each.does("character.assign", owner=table.player.id)

    assert look_of(plain) == ("amber", "axe")
    assert look_of(hound) == ("crimson", "paw")


def test_only_the_owner_or_the_gm_changes_a_look_and_it_can_be_undone(table):
    hero = table.character("Wren\nBow 3")
    other = table.seat("Other")

    assert other.is_refused("character.look", character=hero.id, colour="blue").code == "forbidden"
    changed = hero.does("character.look", colour="blue")
    assert look_of(hero) == ("blue", "axe")
    table.gm.does("entry.undo", seq=changed.seq)
    assert look_of(hero) == ("amber", "axe")


def test_a_secret_look_reaches_players_only_while_it_is_shown(table):
    duke = table.npc("Duke\nBite 3")
    hidden = duke.does("character.look", emblem="paw", portrait="wolf")
    assert table.player.sees(hidden.seq) is None

    duke.does("fight.show", shown=True)
    duke.does("character.look", colour="slate")

    (seen,) = table.spectator.records("shown_look")
    assert (seen.colour, seen.emblem, seen.portrait) == ("slate", "paw", "wolf")
    duke.does("fight.show", shown=False)
    assert not table.player.records("shown_look")


def test_copies_of_a_foe_look_like_it(table):
    hound = table.npc("Hound\nBite 3")
    hound.does("character.look", emblem="paw")

    hound.does("character.duplicate", count=2)

    assert [each.emblem for each in table.gm.records("character")] == ["paw"] * 3
