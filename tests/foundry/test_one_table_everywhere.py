"""The whole road, on Redis: a GM, a player, a spectator and a Foundry tab at one table."""

from playwright.sync_api import expect

from foundry.tabs import PILOT, next_entry, sum_in
from support.pages import card, feed, pick
from support.servers import running


def test_everyone_sees_one_sum_and_carries_on_after_a_crash(tmp_path, open_world):
    with running(tmp_path, "redis") as server:
        world = open_world(server)
        table = world.table
        table.windows.expect_errors("WebSocket", "ERR_CONNECTION")
        gm, spectator, foundry = table.gm.open(), table.spectator.open(), world.open_gm()
        player = table.windows.open(table.invite.link)
        player.get_by_label("Your name").fill("Ada")
        player.get_by_label("Your name").press("Enter")

        player.get_by_role("button", name="New character").click()
        player.get_by_label("Sheet text").fill(PILOT)
        player.get_by_role("button", name="Send to the GM").click()
        expect(foundry.pending("Waiting for you")).to_contain_text("Test Pilot")
        gm.get_by_role("region", name="Waiting for you").get_by_role(
            "button", name="Accept"
        ).click()
        expect(foundry.pending("Waiting for you")).to_have_count(0)

        gm.get_by_text("Why, how long").click()
        gm.get_by_label("Why").fill("Crosswind")
        gm.get_by_role("button", name="Push −2").click()

        expect(player.get_by_text("Crosswind").first).to_be_visible()

        def roll_and_compare(*modifiers):
            builder = pick(player, "Jet Pilot", "Reaction Time", "Dexterity")
            entry = next_entry(
                foundry, builder.get_by_role("button", name="Roll", exact=True).click
            )
            shown = [sum_in(card(page, entry.seq)) for page in (gm, player, spectator)]
            shown.append(sum_in(foundry.card(entry.seq)))
            assert shown == [shown[0]] * 4
            *lines, (_, result) = shown[0]
            assert result == sum(value for _, value in lines) == entry.roll.result
            values = [value for label, value in lines if label != "Miracle"]
            assert sorted(values) == sorted([3, 3, 3, 1, *modifiers, -entry.roll.dice[0]])
            return entry.seq, shown[0]

        before, its_sum = roll_and_compare(-2)
        assert ("Crosswind", -2) in its_sum

        server.kill()
        server.redis.restart()
        expect(foundry.light).to_have_text("Rollwire: Reconnecting…")
        foundry.types("/rw Dexterity # Hold on")
        expect(foundry.notice("will be sent once it is back")).to_be_visible()
        server.start()

        expect(foundry.connected().cards.last).to_contain_text("Hold on")
        roll_and_compare()
        expect(foundry.cards).to_have_count(3)
        expect(feed(player).locator(f"[data-seq='{before}']")).to_have_count(1)
        spectator.reload()
        assert sum_in(card(spectator, before)) == its_sum
