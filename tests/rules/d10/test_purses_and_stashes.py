from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rollwire_rules.refusal import Refusal
from support.gifts import gift, hero, option
from support.play import PlayTable, lines_of

ARROWS = {"name": "Arrows", "quantity": 20, "used_with": "Bow"}


@pytest.fixture
def wren(table):
    return table.character("Wren\nPF: 2\nBow 5")


@pytest.fixture
def ilsa(table):
    return table.character("Ilsa\nPF: 1\nPrayer 4", owner=table.seat("Ivy"))


def held(seat, tag, **matching):
    return [(each.name, each.get("quantity")) for each in seat.records(tag, **matching)]


def loot_id(table, name):
    return table.gm.records("loot", name=name)[0].id


@pytest.mark.parametrize("game", ["borigon", "in_media_res"])
def test_every_table_has_a_purse_that_travels_with_the_sheet(game):
    table = PlayTable([game])
    ann = table.character({"name": "Ann", "money": 12.5})

    paid = ann.does("money.change", amount=-2.5, reason="Ale")

    assert paid.notices == ["Ann pays $2.50: Ale ($10 in the purse)."]
    assert ann.is_refused("money.change", amount=-11).message == "Ann has only $10."
    assert table.character(ann.sheet).sheet.money == 10


def test_a_players_gain_waits_for_the_gm(table, wren):
    assert "waiting" in wren.does("money.change", amount=50)
    assert wren.sheet.money == 0
    table.accept()
    assert wren.sheet.money == 50


def test_costly_and_the_counters_share_the_purse_and_its_currency(table):
    florins = {"currency": "florins", "singular": "florin"}
    table.gm.does("settings.change", section="money_rules", values=florins)
    ann = hero(table, gift("Flare", option("costly", cost=3)), money=1)
    table.gm.does("stash.add", money=1)
    ann.does("money.take")
    assert "3 florins" in ann.is_refused("roll", primary="Flare").message

    table.gm.does("counters.change", character=ann.id, money=1)
    table.gm.does("sheet.correct", character=ann.id, record="counters", field="money", value=4)

    used = ann.does("roll", primary="Flare", faces=[1])
    assert "Flare costs 3 florins (1 florin left)." in used.notices


def test_a_pile_is_split_joined_again_and_tied_to_the_takers_ability(table, wren, ilsa):
    table.gm.does("stash.add", items=[ARROWS | {"plus": 1}])
    arrows = loot_id(table, "Arrows")

    taken = wren.does("loot.take", loot=arrows, quantity=5)
    assert taken.notices == ["Wren takes Arrows +1 (5) from the party stash."]
    assert "only 15 left" in ilsa.is_refused("loot.take", loot=arrows, quantity=16).message
    ilsa.does("loot.take", loot=arrows)
    ilsa.does("item.give", item="Arrows", to=wren.id, quantity=4)

    assert (held(wren, "item"), held(ilsa, "item")) == ([("Arrows", 9)], [("Arrows", 11)])
    assert lines_of(wren.rolls("Bow", dice=[1]))["Arrows"] == 1
    assert wren.is_refused("loot.take", loot=arrows).code == "not_found"


def test_an_item_keeps_its_tie_through_hands_that_lack_the_ability(table, wren, ilsa):
    table.gm.does("stash.add", items=[{"name": "Sight", "plus": 1, "used_with": "Bow"}])
    ilsa.does("loot.take", loot=loot_id(table, "Sight"))
    assert ilsa.records("item", name="Sight")[0].get("meant_for") is None

    ilsa.does("item.give", item="Sight", to=wren.id)
    assert lines_of(wren.rolls("Bow", dice=[1]))["Sight"] == 1

    wren.does("item.use_with", item="Sight")
    wren.does("item.give", item="Sight", to=ilsa.id)
    ilsa.does("item.give", item="Sight", to=wren.id)
    assert "Sight" not in lines_of(wren.rolls("Bow", dice=[1]))


def test_unlike_items_stay_apart_and_armour_is_put_on(table, wren):
    mail = {"name": "Mail", "armour": 2}
    table.gm.does("stash.add", items=[ARROWS, ARROWS | {"damage": 1}, ARROWS, mail, mail])
    assert held(table.gm, "loot") == [("Arrows", 40), ("Arrows", 20), *[("Mail", None)] * 2]

    wren.does("loot.take", loot=loot_id(table, "Mail"))

    assert wren.records("item")[0].carried == "worn"


def test_a_hidden_stash_is_out_of_sight_and_reach_until_it_is_shown(table, wren):
    made = table.gm.does("stash.make", name="Chest", items=[ARROWS], money=30)
    assert (table.player.sees(made.seq), table.player.records("loot")) == (None, [])
    assert wren.is_refused("loot.take", loot=loot_id(table, "Arrows")).code == "not_found"
    assert wren.is_refused("money.take", stash=made.stash).code == "not_found"

    shown = table.gm.does("stash.show", stash=made.stash)

    assert table.player.sees(shown.seq).notices == ["Found: “Chest” (Arrows (20) and $30)."]
    assert table.memory.entries[-1].changes_sight
    assert held(table.spectator, "loot") == [("Arrows", 20)]
    table.gm.does("entry.undo", seq=shown.seq)
    assert table.player.records("loot") == table.player.records("stash") == []


def test_a_gift_from_a_hidden_stash_does_not_name_it(table, wren):
    made = table.gm.does("stash.make", name="Traitor's pay", money=30)

    given = table.gm.does("money.take", character=wren.id, stash=made.stash, amount=10)

    assert table.player.sees(given.seq).notices == ["Wren gets $10."]


def test_fallen_foes_are_looted_without_being_named(table, wren):
    raider = {"name": "Raider", "money": 4, "abilities": [{"name": "Bow"}], "items": [ARROWS]}
    foes = [table.npc(raider).id for _ in range(2)]

    gathered = table.gm.does("stash.gather", characters=foes)

    assert "Raider" not in str(table.player.sees(gathered.seq))
    assert (held(table.player, "loot"), table.gm.records("item")) == ([("Arrows", 40)], [])
    assert table.player.records("stash")[0].money == 8
    assert "nothing" in table.gm.is_refused("stash.gather", characters=foes).message


def test_like_loot_is_counted_and_a_spare_is_stowed_after_it_is_taken(table, wren):
    foes = [
        table.npc({"name": "Raider", "items": [{"name": "Mail", "armour": 2}]}).id for _ in "ab"
    ]

    gathered = table.gm.does("stash.gather", characters=foes)
    taken = [wren.does("loot.take", loot=each.id) for each in table.gm.records("loot")]

    assert gathered.notices == ["Into the party stash: 2 \N{MULTIPLICATION SIGN} Mail."]
    assert taken[1].notices == [
        "Wren takes Mail from the party stash.",
        "Wren stows Mail, with Mail in use.",
    ]


def test_claws_and_hides_are_not_loot(table):
    items = [{"name": "Club", "damage": 3}, {"name": "Hide", "armour": 1, "natural": True}]
    ogre = table.npc({"name": "Ogre", "items": items})

    gathered = table.gm.does("stash.gather", characters=[ogre.id])

    assert gathered.notices == ["Into the party stash: Club."]
    assert [each.name for each in table.gm.records("item")] == ["Hide"]


def test_money_is_shared_in_whole_coins(table, wren, ilsa):
    table.gm.does("stash.add", money=25.5)

    table.gm.does("money.share")

    assert (wren.sheet.money, ilsa.sheet.money) == (12, 12)
    assert table.gm.records("stash")[0].money == 1.5
    assert "too little" in table.gm.is_refused("money.share").message


def test_the_gm_changes_only_the_named_traits_of_loot(table, wren):
    table.gm.does("stash.add", items=[ARROWS])
    arrows = loot_id(table, "Arrows")
    wren.does("loot.take", loot=arrows, quantity=5)

    table.gm.does("loot.change", loot=arrows, values={"damage": 2})

    assert [(each.damage, each.quantity) for each in table.player.records("loot")] == [(2, 15)]
    assert table.gm.is_refused("loot.change", loot=arrows, values={"plus": -1}).code == "invalid"


def test_a_talisman_crumbles_in_a_stash_too(table):
    ann = table.character({"name": "Ann", "items": [{"name": "Charm", "plus": 2, "lasts": 60}]})
    ann.does("item.stash", item="Charm")

    assert "Charm crumbles to dust in its stash." in table.passes(60).notices
    assert table.gm.records("loot") == []


@pytest.mark.parametrize("seed", range(4))
def test_moving_things_makes_and_loses_nothing_and_undoes_whole(table, wren, ilsa, seed):
    chance, gm = Random(seed), table.gm
    chest = gm.does("stash.make", name="Chest", items=[ARROWS, {"name": "Rope"}], money=50.1).stash

    def things():
        return [each for tag in ("item", "loot", "stash", "counters") for each in gm.records(tag)]

    def totals():
        found = Counter()
        for each in things():
            key = "money" if "money" in each else each.name
            found[key] += round(each.money * 100) if key == "money" else each.get("quantity", 1)
        return found

    before, moves = things(), []
    for _ in range(80):
        giver, taker = chance.sample([wren.id, ilsa.id], 2)
        some = {"character": giver, "quantity": chance.choice([None, 1, 3, 30])}
        coins = {"character": giver, "amount": chance.choice([0.1, 0.333, 7, 60])}
        item, stash = chance.choice(["Arrows", "Rope"]), chance.choice([None, chest])
        loot = chance.choice([each.id for each in gm.records("loot")] or ["none"])
        tag, fields = chance.choice(
            [
                ("loot.take", {"loot": loot, **some}),
                ("item.give", {"item": item, "to": taker, **some}),
                ("item.stash", {"item": item, "stash": stash, **some}),
                ("money.take", {"stash": stash, **coins}),
                ("money.give", {"to": taker, **coins}),
                ("money.stash", {"stash": stash, **coins}),
                ("money.share", {"stash": stash}),
                ("stash.gather", {"stash": stash, "characters": [giver]}),
            ]
        )
        with suppress(Refusal):
            moves.append(gm.does(tag, **fields).seq)
        assert totals() == {"money": 5010, "Arrows": 20, "Rope": 1}

    for seq in reversed(moves):
        gm.does("entry.undo", seq=seq)
    assert (things(), len(moves) > 15) == (before, True)


BOW = {"name": "Longbow", "damage": 2, "used_with": "Bow"}
MAIL = {"name": "Mail", "armour": 2}
BRACER = {"name": "Bracer", "plus": 1, "used_with": "Bow"}


@pytest.mark.parametrize("way", ["added", "looted"])
@pytest.mark.parametrize(
    ("first", "second", "place"),
    [
        (BOW, BOW | {"name": "Hunting bow"}, "stowed"),
        (MAIL, MAIL, "stowed"),
        (BRACER, BRACER, "stowed"),
        (BOW | {"carried": "stowed"}, BOW, "held"),
        (BOW, BRACER, "held"),
        (BOW, ARROWS | {"damage": 1}, "held"),
        (MAIL, {"name": "Helm", "armour": 1}, "worn"),
    ],
)
def test_a_spare_arrives_stowed(table, wren, way, first, second, place):
    table.gm.does("item.add", character=wren.id, **first)

    if way == "added":
        table.gm.does("item.add", character=wren.id, **second)
    else:
        table.gm.does("stash.add", items=[second])
        wren.does("loot.take", loot=loot_id(table, second["name"]))

    assert wren.records("item")[-1].carried == place


def test_the_gm_removes_one_item_or_a_whole_stash_and_nothing_else(table):
    table.gm.does("stash.add", items=[ARROWS, {"name": "Rope"}])
    chest = table.gm.does("stash.make", name="Chest", items=[{"name": "Crown"}]).stash

    table.gm.does("loot.remove", loot=loot_id(table, "Rope"))
    table.gm.does("stash.remove", stash=chest)

    assert [each.name for each in table.gm.records("loot")] == ["Arrows"]
    assert not table.gm.records("stash", id=chest)


def test_an_accepted_gain_is_told_once(table):
    table.character("Ash").does("money.change", amount=5)

    assert table.accept().differences_are_told
