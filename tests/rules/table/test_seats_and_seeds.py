import hashlib
import hmac
from collections import Counter

from rollwire_rules.engine.dice import public_face


def test_a_table_always_keeps_a_gm(table):
    assert "needs a GM" in table.gm.is_refused("seat.revoke", seat=table.gm.id).message
    assert "needs a GM" in table.gm.is_refused("seat.role", seat=table.gm.id, role="player").message

    table.gm.does("seat.role", seat=table.player.id, role="gm")
    table.player.does("seat.role", seat=table.gm.id, role="player")

    assert table.gm.is_refused("clock.advance", seconds=1).code == "forbidden"


def test_a_revoked_seat_can_do_nothing_and_be_given_nothing(table):
    table.gm.does("seat.revoke", seat=table.player.id)

    assert table.player.is_refused("character.import", text="Ash").code == "unauthorized"
    assert (
        "owner" in table.gm.is_refused("character.import", text="A", owner=table.player.id).fields
    )


def test_a_player_renames_only_their_own_seat(table):
    table.player.does("seat.rename", seat=table.player.id, name="Blue")

    assert table.player.seat.name == "Blue"
    assert table.player.is_refused("seat.rename", seat=table.gm.id, name="X").code == "forbidden"


def test_a_table_has_at_most_200_seats(table):
    for number in range(198):
        table.seat(f"Seat {number}")

    assert table.server.is_refused("seat.add", name="One more").code == "too_large"


def test_a_table_can_change_its_name_and_games(table):
    table.gm.does("table.change", name="Fridays", games=["in_media_res"])

    (info,) = table.spectator.records("table")
    assert (info.name, info.games) == ("Fridays", ["in_media_res"])


def test_a_house_number_is_a_setting_within_the_books_range(table):
    scout = table.character("Scout\nBow 3 (d)")
    section = {"section": "roll_rules"}

    table.gm.does("settings.change", values={"difficult_bonus": 3}, **section)

    assert scout.rolls("Bow", dice=[1]).result == 5
    for values in ({"difficult_bonus": 5}, {"difficult_bonus": 3}, {"luck": 1}):
        table.gm.is_refused("settings.change", values=values, **section)
    assert table.gm.is_refused("settings.change", section="seat", values={}).code == "not_found"


def test_a_changed_house_rule_is_announced_as_its_form_shows_it(table):
    def announced(section, **values):
        return table.gm.does("settings.change", section=section, values=values).notices[0]

    assert announced("roll_rules", hard=-12).endswith("“Hard task” is now −12.")
    assert announced("research_rules", from_30=7200).endswith("is now 2 hours.")


def test_a_revealed_seed_matches_its_hash_and_gives_the_dice_that_were_rolled(table):
    scout = table.character("Scout\nBow 3")
    promised = table.spectator.records("seed")[0].hash
    faces = [scout.rolls("Bow").dice[0] for _ in range(5)]

    revealed = table.gm.does("dice.reveal").revealed

    seed = bytes.fromhex(revealed.seed)
    words = [hmac.digest(seed, f"{roll}:0:0".encode(), "sha256")[:4] for roll in range(1, 6)]
    assert hashlib.sha256(seed).hexdigest() == promised
    assert [int.from_bytes(word, "big") % 10 + 1 for word in words] == faces
    assert (revealed.first_roll, revealed.last_roll) == (1, 5)
    assert table.spectator.records("seed")[0].hash != promised


def test_previews_and_private_rolls_use_up_no_public_die(table):
    scout = table.character("Scout\nBow 3")
    scout.asks("roll", primary="Bow")
    scout.rolls("Bow", visibility="gm")

    assert scout.does("roll", primary="Bow").draws.roll == 1


def test_previewing_a_reveal_gives_no_seed_away(table):
    assert table.gm.asks("dice.reveal") == {}


def test_the_public_die_is_fair():
    faces = Counter(public_face(b"seed", roll, 0, 10) for roll in range(10_000))

    chi_squared = sum((faces[face] - 1000) ** 2 / 1000 for face in range(1, 11))
    assert chi_squared < 27.9  # exceeded by a fair d10 one time in a thousand
