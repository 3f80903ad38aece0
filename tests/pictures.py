"""Takes the manual's screenshots from a real table. Run it with `make docs`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from support.pages import DESKTOP, PHONE, WebTable, Windows, pick, screenshot, terms
from support.servers import running

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs" / "pictures"
PILOT = """Test Pilot
PF: 2, MA: 3, IN: 2, IU: 1, PY: 2, MP: 0
HP: 20
Jet Pilot 3 (d) (PF + MA + IN + IU): Flies jets.
Reaction Time 3, Dexterity 3, Navigation (IN), Read Thoughts (PY) (d)
Night Vision (Condition) (d)
"""
COLOURS = ("Red", "Green", "Blue")
LANDING = {"primary": "Jet Pilot", "helpers": ["Reaction Time", "Dexterity"]}


def set_the_scene(table):
    blue, green = table.seat("Blue"), table.seat("Green")
    pilot = table.character(PILOT, blue)
    gunslinger = table.character((ROOT / "examples/gunslinger.json").read_text("utf-8"), green)
    stowaway = table.character("Stowaway\nPF: 3\nHide 4")
    landing = {"type": "roll", "character": pilot, **LANDING}
    blue.does("roll.save", name="The landing", roll=landing)
    table.gm.does("roll", character=stowaway, primary="Hide")
    green.does("roll", character=gunslinger, primary="Revolver", attempt="Shoot the lock off")
    blue.does("roll", character=pilot, primary="Read Thoughts", attempt="Who else is aboard?")
    storm = {"value": -2, "label": "Storm", "lasts": "until_removed"}
    table.gm.does("modifier.push", characters=[pilot], **storm)
    blue.does("roll", character=pilot, attempt="Land on the ice", **LANDING)
    return blue


def with_the_landing_ready(page):
    pick(page, "Jet Pilot", "Reaction Time", "Dexterity")
    terms(page).filter(has_text="Dexterity").wait_for()
    page.evaluate("document.activeElement.blur()")
    page.mouse.move(0, 0)
    return page


def fighter(name, fitness, weapon, level):
    return {
        "name": name,
        "attributes": {"PF": fitness, "MA": 2, "IN": 1, "IU": 2},
        "abilities": [{"name": weapon, "level": level}, {"name": "Dodge", "level": 3}],
        "items": [{"name": weapon, "damage": 2, "used_with": weapon}],
        "defence": "Dodge",
    }


def in_a_fight(table):
    """The heroes have attacked, the last one's damage waits, and a raider is up."""
    gm, kit = table.gm, {"Tharek": "Spear", "Wren": "Bow", "Ilsa": "Staff"}
    players = {name: table.seat(colour) for name, colour in zip(kit, COLOURS, strict=True)}
    heroes = {name: table.character(fighter(name, 4, kit[name], 11), players[name]) for name in kit}
    raiders = [table.character(fighter(f"Raider {number}", 3, "Axe", 7)) for number in (1, 2, 3)]
    gm.does("fight.join", characters=[*heroes.values(), *raiders])
    gm.does("fight.show", characters=raiders[:2])
    fog = {"value": -2, "label": "Fog", "lasts": "until_removed"}
    gm.does("preset.save", **fog)
    gm.does("preset.save", value=1, label="High ground")
    gm.does("modifier.push", characters=[heroes["Wren"]], **fog)
    gm.does("damage.take", character=heroes["Ilsa"], amount=4)
    gm.does("damage.take", character=raiders[0], amount=2)
    for name, target in zip(kit, (0, 1, 1), strict=True):
        players[name].does(
            "roll", character=heroes[name], primary=kit[name], targets=[raiders[target]]
        )
        players[name].does("fight.done", character=heroes[name])
    page = gm.open(theme="dark")
    page.get_by_role("button", name="Attack Tharek").wait_for()
    page.wait_for_load_state("networkidle")
    return page


def main():
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, running(Path(folder), "sqlite") as server:
        windows = Windows()
        table = WebTable(server, windows)
        player = set_the_scene(table)
        sheet = player.open()
        sheet.set_viewport_size({"width": DESKTOP, "height": 860})
        screenshot(with_the_landing_ready(sheet), PICTURES / "sheet.png")
        phone = with_the_landing_ready(player.open(width=PHONE, theme="dark"))
        screenshot(phone, PICTURES / "phone.png")
        screenshot(in_a_fight(WebTable(server, windows, "The Road North")), PICTURES / "gm.png")
        windows.close()


if __name__ == "__main__":
    main()
