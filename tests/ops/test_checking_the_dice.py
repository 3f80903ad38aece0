import hmac
from hashlib import sha256

import pytest
from click.testing import CliRunner

from rollwire.cli import main
from rollwire.transfer.dice_check import check_export
from support.exports import ARCHER, as_bytes, lines_of, opened, random_game
from support.play import PlayTable


@pytest.fixture
def table():
    table = PlayTable()
    table.archer = table.character(ARCHER)
    return table


def played(table):
    """A spectator's export: two d10 rolls, 3d6 and a blind roll, then the reveal."""
    table.archer.rolls("Bow")
    table.player.does("dice.roll", formula="3d6")
    table.archer.rolls("Bow", visibility="blind")
    table.archer.rolls("Aim")
    table.gm.does("dice.reveal")
    return lines_of(table, table.spectator)


def having(lines, key):
    return [line for line in lines if key in line]


def problems_of(lines):
    return " ".join(check_export(opened(lines)).problems)


def other_than(face):
    return face % 5 + 1


def test_exploded_and_rerolled_dice_pass_the_check(table):
    dice = table.player.does("dice.roll", formula="30d4r1!>=3+5d6kh2>3").plain.dice
    table.gm.does("dice.reveal")

    findings = check_export(opened(lines_of(table, table.spectator)))

    assert (findings.checked, findings.problems) == (len(dice), ())
    assert len(dice) > 35


def test_the_documented_recipe_gives_each_face(table):
    lines = played(table)
    seed = bytes.fromhex(having(lines, "revealed")[0]["revealed"]["seed"])
    draws = having(lines, "plain")[0]["draws"]

    digests = [hmac.digest(seed, f"2:{draw}:0".encode(), "sha256") for draw in range(3)]

    assert sha256(seed).hexdigest() == having(lines, "promised")[0]["promised"]["hash"]
    assert draws["faces"] == [int.from_bytes(digest[:4], "big") % 6 + 1 for digest in digests]


def test_anyones_export_checks_the_revealed_dice_and_counts_the_rest(table):
    revealed = sum(len(line["draws"]["faces"]) for line in having(played(table), "draws"))
    table.player.does("dice.roll", formula="2d8")

    for sitter in (table.gm, table.player, table.spectator):
        findings = check_export(opened(lines_of(table, sitter)))
        assert (findings.checked, findings.unrevealed, findings.problems) == (revealed, 2, ())


def test_no_revealed_dice_is_not_an_error(table):
    table.player.does("dice.roll", formula="d6")

    ran = CliRunner().invoke(main, ["verify", "-"], input=as_bytes(lines_of(table)))

    assert ran.exit_code == 0
    assert ran.stdout.startswith("Checked 0 dice")
    assert "No seed has been revealed for 1 die." in ran.stdout


def test_a_loaded_die_is_caught_once_the_seed_is_revealed(table):
    honest = table.dice.public(table.memory.table.records["seed"].nonce, 1, 0, 10)
    loaded = table.archer.does("roll", primary="Bow", faces=[other_than(honest)])
    table.gm.does("dice.reveal")

    ran = CliRunner().invoke(main, ["verify", "-"], input=as_bytes(lines_of(table)))

    assert ran.exit_code == 1
    assert f"Entry {loaded.seq}: a d10 shows {other_than(honest)}, but the seed gives {honest}" in (
        ran.stderr
    )


def test_a_card_must_show_the_dice_that_were_drawn(table):
    lines = played(table)
    card, plain = having(lines, "draws")[0]["roll"], having(lines, "plain")[0]["plain"]
    card["dice"] = [other_than(card["dice"][0])]
    plain["dice"][1]["face"] = other_than(plain["dice"][1]["face"])

    assert problems_of(lines).count("its card shows") == 2


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_roll_that_is_left_out_is_missed(table, place):
    lines = played(table)
    lines.remove(having(lines, "draws")[place])

    assert "missing" in problems_of(lines)


def test_a_roll_left_off_the_end_is_missed_with_no_reveal(table):
    table.archer.rolls("Bow")
    header, *entries, _, end = lines_of(table, table.spectator)

    assert "has had 1 public rolls" in problems_of([header, *entries, end])


def test_a_good_roll_cannot_be_played_again(table):
    lines = played(table)
    first, _, last = having(lines, "draws")
    last.update(draws=first["draws"], roll=first["roll"])

    assert "public roll 1 has been used before" in problems_of(lines)


def test_a_public_card_cannot_do_without_a_draw(table):
    table.archer.rolls("Bow")
    lines = lines_of(table, table.spectator)
    del having(lines, "draws")[0]["draws"]

    assert "what was drawn is nothing" in problems_of(lines)


@pytest.mark.parametrize("seed", ["00" * 32, "not hex"])
def test_another_seed_than_the_promised_one_is_caught(table, seed):
    lines = played(table)
    having(lines, "revealed")[0]["revealed"].update(seed=seed, hash=sha256(bytes(32)).hexdigest())

    assert "not the one that was promised" in problems_of(lines)


def test_amending_revealing_and_undoing_pass_but_amending_cannot_change_the_die(table):
    public = table.archer.does("roll", primary="Bow")
    private = table.archer.does("roll", primary="Bow", visibility="gm")
    table.gm.does("roll.amend", seq=public.seq, difficulty=-2)
    table.gm.does("roll.reveal", seq=private.seq)
    table.gm.does("entry.undo", seq=table.player.does("dice.roll", formula="d6").seq)
    table.gm.does("dice.reveal")
    lines = lines_of(table, table.spectator)
    assert problems_of(lines) == ""

    having(lines, "amends")[0]["roll"]["dice"] = [other_than(public.roll.dice[0])]

    assert f"shows entry {public.seq} again, but with other dice" in problems_of(lines)


@pytest.mark.parametrize(
    ("ending", "fields", "unrevealed"),
    [("dice.renew", {}, 0), ("dice.restart", {}, 0), ("dice.restart", {"last_seed": "00" * 32}, 4)],
)
def test_a_seed_is_revealed_however_it_ends_unless_it_is_unknown(table, ending, fields, unrevealed):
    table.player.does("dice.roll", formula="4d6")
    table.server.does(ending, **fields)
    table.player.does("dice.roll", formula="2d6")
    table.gm.does("dice.reveal")

    found = check_export(opened(lines_of(table)))

    assert (found.checked, found.unrevealed, found.problems) == (6 - unrevealed, unrevealed, ())


@pytest.mark.parametrize("seed", range(3))
def test_honest_play_never_raises_a_false_alarm(seed):
    table = random_game(seed, 600)
    table.gm.does("dice.reveal")

    for sitter in (table.gm, table.spectator):
        findings = check_export(opened(lines_of(table, sitter)))
        assert (findings.unrevealed, findings.problems) == (0, ())
        assert findings.checked > 0
