"""The demo's fight, ready to start: armed heroes, and three raiders whom the players have yet to see."""

from typing import NamedTuple

from rollwire.tables.replica import TableReplica
from rollwire_rules.d10.contests.defence import SetDefence
from rollwire_rules.d10.gear.carrying import AddItem
from rollwire_rules.d10.sheets.npcs import CHARACTERS, MakeNpc
from rollwire_rules.engine.records import Seat


class Kit(NamedTuple):
    attack: str
    weapon: str
    damage: int
    defence: str
    armour: str | None = None
    ammunition: str | None = None


# In the order of the demo's sheets.
HEROES = (
    Kit("Pistol", "Service pistol", 2, "Reaction Time", "Flight jacket", "Cartridges"),
    Kit("Staff", "Ash staff", 1, "Staff"),
    Kit("Lightning", "Copper gauntlet", 1, "Dodge", "Rubber coat"),
)
RAIDERS = MakeNpc(name="Raider", count=3, abilities="PF: 2\nAxe 6, Sling 4, Dodge 3")
RAIDER = Kit("Axe", "Hand axe", 1, "Dodge", "Hide vest")


def prepare_fight(replica: TableReplica, gm: Seat, heroes: list[str]) -> None:
    raiders = replica.do(RAIDERS, gm).required_fact(CHARACTERS)
    for character, kit in (
        *zip(heroes, HEROES, strict=True),
        *((each, RAIDER) for each in raiders),
    ):
        items = [
            AddItem(character=character, name=kit.weapon, damage=kit.damage, used_with=kit.attack)
        ]
        if kit.armour:
            items.append(AddItem(character=character, name=kit.armour, armour=1))
        if kit.ammunition:
            items.append(
                AddItem(character=character, name=kit.ammunition, quantity=12, used_with=kit.attack)
            )
        for command in (*items, SetDefence(character=character, ability=kit.defence)):
            replica.do(command, gm)
