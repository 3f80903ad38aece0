"""The GM pastes one link, players do nothing, and whatever is in the way is named."""

import re

from playwright.sync_api import expect

from support.clients import wait_until
from support.servers import free_port


def seats(table):
    return [seat.name for seat in table.invite.get("/api/invite").seats]


def test_players_are_seated_by_foundry_user(server, open_world):
    world = open_world(server)
    table = world.table
    table.windows.expect_errors("403", "401")
    ann = world.open("ann")
    twin = ann.twin()
    expect(ann.light).to_have_text("Rollwire: Not connected")

    gm = world.open_gm()
    assert ann.connected().tokens() == twin.connected().tokens()
    assert seats(table) == ["Ann"]
    twin.close()

    # Another user of the same browser has a seat of their own.
    page = ann.page.context.new_page()
    page.goto(world.address("cy"))
    world.tab_of(page).connected().close()
    assert seats(table) == ["Ann", "Cy"]

    laptop = world.open("ann")
    (token,) = laptop.connected().tokens()
    assert server.get("/api/me", token).seat == world.seat_of("ann")
    laptop.close()

    # Bo has played on the web page, and a name alone does not open that seat.
    table.seat("Bo")
    bo = world.open("bo")
    expect(bo.window("setup")).to_contain_text("tell them the code")
    code = re.search(r"the code (\w+)", bo.window("setup").locator(".panel").inner_text())[1]
    gm.pending("Bo asks to be let back in").click()
    door = gm.window("gm").get_by_role("region", name="At the door")
    expect(door).to_contain_text(code)
    door.get_by_role("button", name="Turn away").click()
    expect(bo.window("setup")).to_contain_text("The GM did not let this browser in")
    bo.close()

    old_seat = world.seat_of("ann")
    table.gm.does("dice.roll", formula="1d6")
    live_card = ann.page.locator("rollwire-card .chat-card")
    expect(live_card).to_have_count(1)
    table.gm.does("seat.revoke", seat=old_seat)
    expect(live_card).to_have_count(0)
    expect(ann.light).to_have_text("Rollwire: Not seated")
    expect(ann.notice("revoked")).to_be_visible()
    expect(ann.self_test()).to_contain_text("revoked")

    gm.close()
    table.invite.token = table.gm.post("/api/links", link="invite").invite
    new_seat = ann.window("setup").get_by_role("button", name="Take a new seat")
    new_seat.click()
    expect(ann.window("setup")).to_contain_text("invite has been replaced")
    gm = world.open_gm()
    expect(ann.window("setup")).to_contain_text("revoked")
    new_seat.click()
    ann.connected()
    expect(ann.notice("revoked")).to_have_count(0)
    assert world.seat_of("ann") != old_seat
    assert seats(table) == ["Cy", "Bo", "Ann"]

    # The GM is streaming, and replaces the invite on another device.
    gm.switches_hiding_secrets()
    expect(gm.light).to_have_text("Rollwire: Connected (secrets hidden)")
    table.gm.post("/api/links", link="invite")
    (token,) = world.open("cy").connected().tokens()
    assert server.get("/api/me", token).seat == world.seat_of("cy")


def test_what_is_in_the_way_is_named(server, open_world):
    world = open_world(server, 13)
    table = world.table
    table.windows.expect_errors("401", "403", "ERR_", "Mixed Content", "WebSocket")
    gm = world.open("gm")
    closed_port = free_port()

    def refuses(tab, link, words):
        tab.paste_link(link)
        expect(tab.window("setup")).to_contain_text(words)

    refuses(gm, table.host.link, "That is not a GM link")
    refuses(gm, f"http://dice.test:{closed_port}/#gm=abc", "Nothing answers at")
    refuses(gm, f"http://localhost:{closed_port}/#gm=abc", "each person's own computer")
    expect(gm.window("setup")).to_contain_text("If it should be running here, start it")
    refuses(gm, server.link("gm", table.spectator.token), "Spectators can only watch")
    refuses(gm, table.gm.link + "0", "may have been revoked")
    # A refused link stays in its field, on a screen that may be shared.
    pasted = gm.window("setup").get_by_label("GM link", exact=True)
    expect(pasted).to_have_css("-webkit-text-security", "disc")
    about = server.get("/api/about")
    for step, words in ((1, "too old for the server"), (-1, "too new for the server")):
        changed = about | {"protocol": about.protocol + step}
        gm.page.route(
            "**/api/about", lambda route, _, said=changed: route.fulfill(json=said), times=1
        )
        refuses(gm, table.gm.link, words)
    assert world.hub.all("Setting") == []

    def pass_on_all_but_websockets(route):
        response = route.fetch(url=route.request.url.replace(proxy, server.url))
        is_about = route.request.url.endswith("/api/about")
        route.fulfill(response=response, json=about | {"version": "99.0"} if is_about else None)

    proxy = f"http://dice.test:{closed_port}"
    gm.page.route(f"{proxy}/**", pass_on_all_but_websockets)
    # Until the catalogue has come, the self-test only says that it is connecting.
    with gm.page.expect_request_finished(lambda request: "/api/catalogue" in request.url):
        gm.paste_link(table.gm.link.replace(server.url, proxy))
    findings = gm.self_test()
    expect(findings).to_contain_text(f"module is version {about.version} and the server is 99.0")
    expect(findings).to_contain_text("its WebSocket does not connect")

    gm.paste_link(f"  {table.gm.link} ")
    expect(gm.connected().self_test()).to_contain_text(re.compile("only on this computer.*dice"))
    expect(findings).not_to_contain_text("Update")

    # The world is pointed at another address, which must not be sent this one's token.
    elsewhere = {**gm.page.evaluate("game.settings.get('rollwire', 'link').value")}
    elsewhere["server"] = f"http://dice.test:{server.port}/"
    gm.page.evaluate("link => game.settings.set('rollwire', 'link', {value: link})", elsewhere)
    expect(gm.light).to_have_text("Rollwire: Not connected")

    def over_tls(route):
        plain = route.request.url.replace(
            "https://forge.test", f"http://127.0.0.1:{world.hub.port}"
        )
        if "/changes" in plain:
            route.abort()
        else:
            route.fulfill(response=route.fetch(url=plain))

    page = table.windows.open("about:blank")
    page.route("https://forge.test/**", over_tls)
    page.goto("https://forge.test/index.html?user=ann")
    hosted = world.tab_of(page)
    expect(hosted.light).to_have_text("Rollwire: Cannot connect")
    expect(hosted.self_test()).to_contain_text("mixed content")


def test_a_new_address_lets_known_users_in_but_not_one_who_claims_anothers_seat(server, open_world):
    world = open_world(server)
    world.table.windows.expect_errors("403")
    gm = world.open_gm()
    ann, bo = (world.open(user).connected() for user in ("ann", "bo"))
    anns_seat = world.seat_of("ann")
    claim = {"flags": {"rollwire": {"seat": {"id": anns_seat}}}}
    bo.page.evaluate("claim => void game.user.update(claim)", claim)
    wait_until(lambda: world.seat_of("bo") == anns_seat)

    gm.setup().get_by_text("Use another link").click()
    gm.paste_link(world.table.gm.link.replace("127.0.0.1", "dice.test"))

    expect(ann.light).to_have_attribute("title", re.compile("Connected to .*dice.test"))
    assert server.get("/api/me", ann.tokens()[-1]).seat == anns_seat
    expect(bo.window("setup")).to_contain_text("tell them the code")
    expect(gm.pending("Ann asks to be let back in")).to_have_count(1)
    assert len(bo.tokens()) == 1


def test_the_self_test_tries_each_document_and_leaves_none(world):
    gm = world.open_gm()
    before = set(world.hub.documents)

    findings = gm.self_test()

    expect(findings).to_contain_text("Removing the scratch documents: works")
    report = gm.window("setup").get_by_label("Report to paste").input_value()
    assert f"Foundry {world.hub.generation}.350, simulated 1.0" in report
    assert (report.count(": works."), "Problem" in report) == (8, False)
    assert world.table.url not in report
    made = {change["kind"] for change in world.hub.log if change["action"] == "delete"}
    assert made == {"Actor", "ActiveEffect", "Combat", "Combatant", "ChatMessage"}
    assert set(world.hub.documents) == before
