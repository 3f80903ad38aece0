"""A whole game in one file, played with no edit anywhere else."""

from dataclasses import replace

import pytest

from rollwire_rules.d10.rolling.phases import COSTS, LINES
from rollwire_rules.engine.catalogue import catalogue
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.rule_sets import Rulebook, RuleSet
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.table.characters import CharacterId, CharacterRecord, controlled
from support.play import PlayTable, lines_of


class Luck(CharacterRecord, tag="toy_luck"):
    coins: int = 0


class FindCoin(Command, tag="toy.find_coin"):
    who = Who.SEATED

    character: CharacterId

    def run(self, tx):
        character = controlled(tx, self.character)
        luck = tx.one(Luck, character.id)
        tx.put(replace(luck, coins=luck.coins + 1))
        tx.say(f"{character.name} finds a coin.", character.readers)


def add_coins(tx, attempt):
    attempt.add("Lucky coins", tx.one(Luck, attempt.character.id).coins)


def spend_coins(tx, attempt):
    attempt.costs.append(lambda: tx.remove(tx.one(Luck, attempt.character.id)))


TOY = RuleSet(
    name="toy",
    title="Lucky Coins",
    is_game=True,
    commands=(FindCoin,),
    records=(Luck,),
    hooks=(LINES.runs(add_coins), COSTS.runs(spend_coins)),
)
WITH_THE_TOY = Rulebook(*RULEBOOK.rule_sets, TOY)


@pytest.mark.parametrize("games", [["toy"], ["borigon", "in_media_res", "toy"]])
def test_its_command_record_and_roll_steps_all_play(games):
    table = PlayTable(games, WITH_THE_TOY)
    ash = table.character("Ash\nBow 3")
    ash.does("toy.find_coin")
    ash.does("toy.find_coin")

    entry = ash.does("roll", primary="Bow", faces=[4])

    assert (lines_of(entry.roll), entry.roll.result) == ({"Bow": 3, "Lucky coins": 2}, 1)
    assert ash.records("toy_luck") == []
    table.gm.does("entry.undo", seq=entry.seq)
    assert [luck.coins for luck in ash.records("toy_luck")] == [2]


def test_once_it_is_off_its_command_is_refused_and_its_steps_do_not_run():
    table = PlayTable(["toy"], WITH_THE_TOY)
    ash = table.character("Ash\nBow 3")
    ash.does("toy.find_coin")

    table.gm.does("table.change", name="Test", games=["borigon"])

    assert ash.is_refused("toy.find_coin").message == "This table does not play Lucky Coins."
    assert lines_of(ash.rolls("Bow", dice=[4])) == {"Bow": 3}
    assert [luck.coins for luck in ash.records("toy_luck")] == [1]


def test_the_page_is_offered_it_only_by_a_rulebook_that_has_it(table):
    def offered(rulebook):
        fields = catalogue(rulebook)["forms"]["type:table.change"]["fields"]
        return [choice["label"] for choice in fields[1]["parts"][0]["choices"]]

    assert offered(WITH_THE_TOY) == ["Borigon", "In Media Res", "Lucky Coins"]
    assert offered(RULEBOOK) == ["Borigon", "In Media Res"]
    assert "games" in table.gm.is_refused("table.change", name="Test", games=["toy"]).fields
