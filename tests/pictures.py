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
        gm = table.gm.open(theme="dark")
        gm.get_by_text("seen", exact=True).wait_for()
        screenshot(gm, PICTURES / "gm.png")
        windows.close()


if __name__ == "__main__":
    main()
