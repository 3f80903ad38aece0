import json

import pytest

from rollwire_rules.engine.visibility import privy_seats
from rollwire_rules.refusal import Refusal


@pytest.fixture
def seats(table):
    named = {name: table.seat(name) for name in ("Ann", "Ann Lee", "Bo")}
    return named | {"GM": table.gm, "watcher": table.spectator}


@pytest.mark.parametrize(
    ("sender", "to", "aloud", "hearers", "sentence"),
    [
        ("Ann", None, False, {"Ann", "Ann Lee", "Bo", "GM"}, "Ann says: Hm"),
        ("GM", None, False, {"Ann", "Ann Lee", "Bo", "GM"}, "GM says: Hm"),
        ("GM", None, True, {"Ann", "Ann Lee", "Bo", "GM", "watcher"}, "GM says aloud: Hm"),
        ("GM", "Ann", False, {"Ann", "GM"}, "GM whispers to Ann: Hm"),
        ("Ann", "GM", False, {"Ann", "GM"}, "Ann whispers to GM: Hm"),
        ("Ann", "Bo", False, {"Ann", "Bo", "GM"}, "Ann whispers to Bo: Hm"),
    ],
)
def test_who_hears_a_message(seats, sender, to, aloud, hearers, sentence):
    said = seats[sender].does("message.send", text="Hm", to=to and seats[to].id, aloud=aloud)

    views = {name: seat.sees(said.seq) for name, seat in seats.items()}
    heard = {name: view.card.text for name, view in views.items() if view}
    assert heard == dict.fromkeys(hearers, sentence)


def test_the_spectators_view_of_table_talk_is_never_shared_with_the_players(table):
    table.gm.does("message.send", text="Hm")

    assert table.spectator.id in privy_seats(table.memory.entries[-1])


def test_a_latecomer_reads_the_tables_talk_but_no_whisper(table):
    table.gm.does("message.send", text="Welcome")
    table.gm.does("message.send", text="Psst", to=table.player.id)

    history = table.seat("Late").history()

    assert [entry.message.text for entry in history if "message" in entry] == ["Welcome"]


def test_what_cannot_be_said(table, seats):
    ann, gm = seats["Ann"], table.gm
    gm.does("seat.revoke", seat=seats["Bo"].id)

    assert ann.is_refused("message.send", text="Hi", aloud=True).code == "forbidden"
    assert gm.is_refused("message.send", text="Hi", to=ann.id, aloud=True).code == "invalid"
    assert gm.is_refused("message.send", text=" \n ").code == "invalid"
    assert gm.is_refused("message.send", text="Hi", to="").code == "not_found"
    assert "has left" in gm.is_refused("message.send", text="Hi", to=seats["Bo"].id).message
    said = ann.does("message.send", text="Hi")
    assert "never undone" in gm.is_refused("entry.undo", seq=said.seq).message


def roll(primary, *helpers, attempt=""):
    return {"type": "roll", "primary": primary, "helpers": list(helpers), "attempt": attempt}


def modifier(value, label, hidden=False):
    return {"type": "modifier.push", "value": value, "label": label, "hidden": hidden}


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("3d6 or /r?", {"type": "message.send", "text": "3d6 or /r?"}),
        ("/aloud Dusk.", {"type": "message.send", "text": "Dusk.", "aloud": True}),
        (" /R\u00a03d6 + 1 ", {"type": "dice.roll", "formula": "3d6 + 1"}),
        ("/r2d6", {"type": "dice.roll", "formula": "2d6"}),
        ("/br d%", {"type": "dice.roll", "formula": "d%", "visibility": "blind"}),
        ("/RW  jet pilot + Reaction Time+Dex", roll("jet pilot", "Reaction Time", "Dex")),
        ("/rw C++ + C# # Fix # 2", roll("C++", "C#", attempt="Fix # 2")),
        ("/rw Spear #", roll("Spear")),
        ("/rw Modern Art", roll("Modern Art")),
        ("/rw mod \u22122 Deep dark", modifier(-2, "Deep dark")),
        ("/rw SecretMod +1 Luck", modifier(1, "Luck", hidden=True)),
    ],
)
def test_a_line_is_read_as_a_command(table, line, command):
    assert table.gm.asks("line.read", text=line).command == command


@pytest.mark.parametrize(
    ("line", "to", "text"),
    [
        ("/w ann Look  out", "Ann", "Look  out"),
        ("/w Ann Lee, look", "Ann Lee", "look"),
        ("/whisper [Ann Lee] look", "Ann Lee", "look"),
        ("/w gm look", "GM", "look"),
        ("/gm look", "GM", "look"),
    ],
)
def test_a_whisper_finds_its_seat(table, seats, line, to, text):
    table.gm.does("seat.rename", seat=table.gm.id, name="Keeper")

    command = seats["Bo"].asks("line.read", text=line).command

    assert command == {"type": "message.send", "text": text, "to": seats[to].id}


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/wAnn I am the traitor", "/help"),
        ("/w Anne I am the traitor", "someone at the table"),
        ("/w Bo hello", "Several are called Bo"),
        ("/w Ann", "nothing to say"),
        ("/rw mod -2", "Give a number"),
        ("/rw mod Dark", "Give a number"),
        ("/rw secretmod Dark -2", "Give a number"),
        ("/rw Spear +", "Name only abilities"),
        ("/rw Spear + # Over the wall", "Name only abilities"),
        ("/rw + Spear", "Name only abilities"),
        ("/rw Spear + + Dodge", "Name only abilities"),
        ("/rw Spear + 2", "Name only abilities"),
        ("/rw Spear +2", "Name only abilities"),
        ("/rw Spear -2", "Name only abilities"),
        ("/rw # Over the wall", "Name only abilities"),
        ("/rw ask Climb +", "Name one ability"),
        ("/r", "which dice"),
    ],
)
def test_a_mistyped_line_is_refused_and_never_said(table, seats, line, advice):
    table.seat("bo")

    with pytest.raises(Refusal, match=advice):
        table.gm.asks("line.read", text=line)


def test_every_example_in_the_help_can_be_sent(table, seats):
    ash = table.character("Ash\nBow 3, Dexterity 2")
    filled_in = {"roll": {"character": ash.id}, "modifier.push": {"covers": "party"}}

    usage = table.gm.asks("line.read", text="/help").usage
    for each in usage:
        command = dict(table.gm.asks("line.read", text=each.example).command)
        tag = command.pop("type")
        assert table.gm.does(tag, **command, **filled_in.get(tag, {})).type == tag

    assert 0 < len(table.player.asks("line.read", text="/rw help").usage) < len(usage)


@pytest.mark.parametrize("name", ["Mod Cars", "Sword +1"])
def test_an_ability_is_rolled_although_its_name_looks_like_a_slip(table, seats, name):
    table.character(json.dumps({"name": "Ash", "abilities": [{"name": name, "level": 3}]}))

    assert table.gm.asks("line.read", text=f"/rw {name}").command == roll(name)


def test_a_line_asks_the_party_unless_an_ability_has_that_name(table, seats):
    ash = table.character("Ash\nAsk Around 3")

    asking = table.gm.asks("line.read", text="/rw ask Climb # The cliff").command
    rolling = table.gm.asks("line.read", text="/rw ask around").command

    assert asking == {
        "type": "request.make",
        "characters": [ash.id],
        "primary": "Climb",
        "attempt": "The cliff",
    }
    assert (rolling["type"], rolling["primary"]) == ("roll", "ask around")


def test_a_characters_name_reaches_its_player_but_never_outranks_a_seat(table, seats):
    for name in ("Odile Marrow", "Ann"):
        table.gm.does("character.import", text=f"{name}\nBow 3", owner=seats["Bo"].id)
    table.gm.does("character.import", text="Lurker\nBow 3")

    def hearer(name):
        return table.gm.asks("line.read", text=f"/w {name} look").command.to

    assert (hearer("Odile Marrow"), hearer("Ann")) == (seats["Bo"].id, seats["Ann"].id)
    with pytest.raises(Refusal, match="someone at the table"):
        hearer("Lurker")


def test_a_first_name_will_do_if_it_fits_only_one_person(table, seats):
    noor = table.seat("Noor Haddad")
    table.character("Noor the Bold\nBow 3", owner=noor)
    table.npc("Noor Unseen\nBow 3")

    def read(line):
        return table.gm.asks("line.read", text=line).command

    assert read("/w noor, hi  there") == {
        "type": "message.send",
        "text": "hi  there",
        "to": noor.id,
    }
    for unfit in ("/w Noo hi", "/w Unseen hi", "/w"):
        with pytest.raises(Refusal, match="someone at the table"):
            read(unfit)

    table.seat("Noor Ali")
    with pytest.raises(Refusal, match=r"Do you mean Noor Ali, Noor Haddad or Noor the Bold\?"):
        read("/w Noor hi")
    assert read("/w Noor Haddad hi").to == noor.id


def test_any_part_of_a_name_reaches_its_player_but_a_mere_joining_word_does_not(table):
    table.character("Sir Brannoc of the Stone Keep")

    for line in ("/w Brannoc the door", "/w sir brannoc the door", "/w Stone Keep: the door"):
        command = table.gm.asks("line.read", text=line).command
        assert (command.to, command.text) == (table.player.id, "the door")
    for line in ("/w the door", "/w the stone is loose", "/w Bran hello"):
        with pytest.raises(Refusal, match="Start with the name"):
            table.gm.asks("line.read", text=line)
