import json
import re
import sys

import pytest

from support.other_browsers import firefox, until, webkit

only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK is Linux's")


@pytest.mark.parametrize("browser", [firefox, pytest.param(webkit, marks=only_on_linux)])
def test_a_player_answers_a_request_and_opens_an_opaque_dialog(table, tmp_path, browser):
    ann = table.seat("Ann")
    wren = table.character("Wren\nBow 4", ann)

    with browser(ann.link, tmp_path) as evaluate:

        def sees(text):
            until(lambda: text in evaluate("document.body.innerText"), text)

        def press(name):
            found = f"""[...document.querySelectorAll("button")].find(
                (each) => (each.getAttribute("aria-label") ?? each.innerText).trim() === {json.dumps(name)}
            )"""
            until(lambda: evaluate(f"!!{found}"), name)
            evaluate(f"{found}.click()")

        sees("Wren")
        table.gm.does("request.make", characters=[wren], primary="Bow", attempt="Hit the apple")
        sees("Wren is asked to roll: Hit the apple")
        press("Roll Bow")
        sees("Wren rolls Bow")

        press("Menu")
        sees("Other tables")
        grounds = set()
        for theme in ("light", "dark"):
            evaluate(f"document.body.dataset.theme = '{theme}'")
            grounds.add(
                evaluate("getComputedStyle(document.querySelector('dialog')).backgroundColor")
            )
        assert len(grounds) == 2
        assert all(re.fullmatch(r"rgb\(\d+, \d+, \d+\)", ground) for ground in grounds), grounds

        press("Close")
        # Its code is fetched only now.
        press("Statistics")
        until(lambda: evaluate("!!document.querySelector('.views:not([hidden]) .panel')"), "it")

    assert [entry.type for entry in ann.history()].count("roll") == 1
