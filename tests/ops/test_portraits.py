import json
from base64 import b64encode
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from rollwire.stores import open_store
from rollwire.transfer.backups import Backups
from support.clients import View
from support.command_line import rollwire
from support.old_data import fixture
from support.servers import HOST_KEY, STORES, Server, Table


def picture(kind="PNG", size=(300, 400), colour="red", **options):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def send(seat, file):
    body = {"image": b64encode(file).decode()}
    return seat.server.request("POST", "/api/portraits", seat.token, json=body)


def fetch(seat, portrait):
    return seat.server.request("GET", f"/api/portraits/{portrait}", seat.token)


def with_a_secret_portrait(server):
    table = server.table()
    table.duke = table.character("Duke\nBite 3")
    table.portrait = send(table.gm, picture()).json()["portrait"]
    table.gm.does("character.look", character=table.duke, portrait=table.portrait)
    return table


def export_of(seat):
    return seat.server.request("GET", "/api/export", seat.token).content


def upload(server, export):
    return server.request("POST", "/api/import", HOST_KEY, data=export)


@pytest.mark.parametrize("store", STORES)
def test_a_secret_portrait_is_kept_from_players_until_it_is_shown(servers, store):
    table = with_a_secret_portrait(servers[store])
    player = table.join()

    assert fetch(player, table.portrait).status_code == 404
    assert table.portrait.encode() not in export_of(player)
    table.gm.does("fight.show", character=table.duke, shown=True)
    assert Image.open(BytesIO(fetch(player, table.portrait).content)).size == (256, 256)
    assert fetch(servers[store].table().gm, table.portrait).status_code == 404


@pytest.mark.parametrize(("source", "target"), [STORES, STORES[::-1]])
def test_portraits_move_with_their_table_outside_its_entries(servers, source, target):
    old = with_a_secret_portrait(servers[source])
    image = fetch(old.gm, old.portrait).content

    new = Table(servers[target], upload(servers[target], export_of(old.gm)).json(object_hook=View))

    assert fetch(new.gm, old.portrait).content == image
    assert b64encode(image).decode() not in json.dumps(new.gm.history())


def test_a_backup_and_the_command_line_keep_portraits(tmp_path):
    with Server(tmp_path) as server:
        table = with_a_secret_portrait(server)
        image = b64encode(fetch(table.gm, table.portrait).content).decode()
    with closing(open_store(server.data, None)) as store:
        backups = Backups(store, tmp_path / "kept")
        backups.back_up(table.id)
        (backup,) = backups.folder.files()
        backups.restore(backup.id)
        assert image in store.values(table.id, "portraits").values()
    elsewhere = ("--data", str(tmp_path / "elsewhere"))

    assert rollwire("import", str(backup.path), *elsewhere).code == 0

    assert image in rollwire("export", table.id, "-", *elsewhere).out


def test_an_export_whose_portrait_was_swapped_is_refused(servers):
    table = with_a_secret_portrait(servers["sqlite"])
    image = b64encode(fetch(table.gm, table.portrait).content)
    swapped = export_of(table.gm).replace(image, b64encode(picture("WEBP", colour="blue")))

    assert "not the one that was exported" in upload(servers["redis"], swapped).text


@pytest.mark.parametrize(
    ("file", "status"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", 400),
        (b"", 400),
        (picture("GIF"), 400),
        (picture("JPEG")[:900], 400),
        (picture(size=(1025, 10)), 413),
        (picture() + bytes(128 * 1024), 413),
    ],
    ids=["svg", "empty", "gif", "cut short", "too wide", "too heavy"],
)
def test_what_is_not_a_small_whole_picture_is_refused(servers, file, status):
    assert send(servers["sqlite"].table().gm, file).status_code == status


def test_nothing_but_the_picture_is_kept_and_spectators_send_none(servers):
    table, exif = servers["sqlite"].table(), Image.Exif()
    exif[0x010E] = "Taken at home"
    portrait = send(table.gm, picture("JPEG", exif=exif)).json()["portrait"]
    table.gm.does("character.look", character=table.character("Duke\nBite 3"), portrait=portrait)

    kept = fetch(table.gm, portrait)

    assert kept.ok and b"Taken at home" not in kept.content
    assert send(table.spectator, picture()).status_code == 403


def test_the_heroes_of_format_1_get_a_look(servers):
    export = fixture("format-1-scenes").scenes["finish roll"].export.encode()
    table = Table(servers["sqlite"], upload(servers["sqlite"], export).json(object_hook=View))

    records = table.gm.connect().records.values()

    hero = min((each for each in records if each.get("owner")), key=lambda each: each.id)
    assert (hero.colour, hero.emblem) == ("amber", "axe")


def test_a_16_bit_grey_scan_keeps_its_shade(servers):
    table, file = servers[STORES[0]].table(), BytesIO()
    Image.new("I;16", (50, 50), 100 * 257).save(file, "PNG")
    portrait = send(table.gm, file.getvalue()).json()["portrait"]
    table.gm.does("character.look", character=table.character("Duke\nBite 3"), portrait=portrait)

    kept = Image.open(BytesIO(fetch(table.gm, portrait).content))

    assert kept.convert("L").getpixel((128, 128)) == pytest.approx(100, abs=2)
