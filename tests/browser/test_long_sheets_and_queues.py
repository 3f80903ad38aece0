"""What is too long for one message or one snapshot can still be reached on screen."""

import json
from contextlib import closing

from playwright.sync_api import expect

from support.pages import dialog, panel, press


def test_a_sheet_too_long_to_send_back_is_opened_from_a_file_and_edited(table, tmp_path):
    abilities = [{"name": f"Skill {number}", "level": 1} for number in range(100)]
    notes = [f"{number} ".ljust(4990, "x") for number in range(51)]
    sheet = {"name": "Tome", "abilities": abilities, "notes": notes}
    file = tmp_path / "Tome.json"
    file.write_text(json.dumps(sheet, indent=2))
    tome = table.character("Tome\nSkill 0 1")
    page = table.gm.open("Sheets")

    press(page, "Notes and file")
    press(page, "Update from a sheet")
    dialog(page).get_by_label("Or open a file").set_input_files(file)
    expect(dialog(page).get_by_role("status")).to_contain_text("Skill 1")
    press(dialog(page), "Save")
    expect(dialog(page)).to_have_count(0)
    before = table.gm.calls(f"characters/{tome}")
    assert len(json.dumps(json.dumps(before, separators=(",", ":")))) > 256 * 1024

    press(panel(page, "The whole sheet"), "Edit")
    dialog(page).get_by_label("Name", exact=True).first.fill("Codex")
    # Filling the box anew would send an input event for each line, and redraw the form for each.
    dialog(page).get_by_label("Notes, one to a line").evaluate(
        """(box, note) => {
            box.focus();
            const start = box.value.indexOf(note);
            box.setSelectionRange(start, start + note.length);
        }""",
        notes[-2],
    )
    notes[-2] = "Rewritten."
    page.keyboard.insert_text(notes[-2])
    press(dialog(page), "Save")
    expect(dialog(page)).to_have_count(0)

    assert table.gm.calls(f"characters/{tome}") == before | {"name": "Codex", "notes": notes}


def test_rulings_that_a_snapshot_leaves_out_are_shown_and_settled(table):
    ash = table.character("Ash\nListen 2")
    with closing(table.gm.connect()) as gm:
        while (total := gm.sends("queue.rulings").preview.total) < 53:
            while "unexpected" not in gm.does("roll", character=ash, primary="Listen").roll:
                pass
    page = table.gm.open("Table")
    queue = panel(page, "Waiting for you")
    dismiss = queue.get_by_role("button", name="Dismiss")

    expect(dismiss).to_have_count(50)
    badge = page.get_by_title("Waiting for you")
    expect(badge).to_have_text("53")
    press(queue, "Show older (3)")
    expect(dismiss).to_have_count(total)
    dismiss.first.click()

    expect(dismiss).to_have_count(total - 1)
    expect(badge).to_have_text("52")
    assert table.gm.asks("queue.rulings").total == total - 1
    expect(queue).not_to_contain_text("Show older")
