"""The pictures of actors and tokens."""

from base64 import b64encode
from io import BytesIO

from PIL import Image

from rollwire_rules.table.emblems import Colour, Emblem
from support.clients import wait_until

FACES = "modules/rollwire/faces"


def named(world, kind, name):
    return next((each for each in world.hub.all(kind) if each["name"] == name), {})


def comes_to_wear(world, name, path):
    wait_until(lambda: named(world, "Token", name).get("texture") == {"src": path})


def gives_portrait(table, character, colour):
    """Returns the path that it should have in Foundry."""
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    image = b64encode(file.getvalue()).decode()
    portrait = table.server.post("/api/portraits", table.gm.token, image=image).portrait
    table.gm.does("character.look", character=character, portrait=portrait)
    return f"worlds/simulated/rollwire-portrait-{portrait}.png"


def test_a_token_has_the_face_that_players_may_see_until_the_gm_sets_another(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    wren = table.character("Wren\nClimb 3", table.seat("Ann"))
    duke = table.character("Duke\nSword 3")
    table.gm.does("character.look", character=wren, colour="teal", emblem="leaf")
    table.gm.does("character.look", character=duke, colour="gold", emblem="crown")
    dukes = gives_portrait(table, duke, "blue")
    for name in ("Wren", "Duke"):
        gm.drags_to_the_map(name)

    comes_to_wear(world, "Wren", f"{FACES}/teal-leaf.svg")
    wrens = gives_portrait(table, wren, "red")
    comes_to_wear(world, "Wren", wrens)
    assert named(world, "Actor", "Wren")["img"] == wrens
    assert "crown" not in world.everything_shared()
    ((_, file),) = world.hub.uploads
    disc = Image.open(BytesIO(file))
    assert [round(part / 255) for part in disc.getpixel((128, 128))] == [1, 0, 0, 1]
    assert disc.getpixel((0, 0))[3] == 0

    gm.reload()
    table.gm.does("fight.show", character=duke)
    comes_to_wear(world, "Duke", dukes)
    assert [path for path, _ in world.hub.uploads] == [wrens, dukes]

    own = {"src": "art/wren.webp"}
    change = {"_id": named(world, "Token", "Wren")["_id"], "texture": own}
    world.hub.store("Token", "update", change, "scene")
    gm.page.wait_for_function("canvas.scene.tokens.find((t) => t.texture.src === 'art/wren.webp')")
    table.gm.does("character.look", character=wren, emblem="star", portrait="")
    world.hub.takes_uploads = False
    refused = gives_portrait(table, duke, "green")
    comes_to_wear(world, "Duke", f"{FACES}/gold-crown.svg")
    table.gm.does("character.look", character=duke, emblem="skull")
    comes_to_wear(world, "Duke", f"{FACES}/gold-skull.svg")
    assert [path for path, _ in world.hub.uploads] == [wrens, dukes, refused]
    assert named(world, "Actor", "Wren")["img"] == f"{FACES}/teal-star.svg"
    assert named(world, "Token", "Wren")["texture"] == own

    every_face = {f"faces/{colour}-{emblem}.svg" for colour in Colour for emblem in Emblem}
    assert every_face <= set(world.hub.module.namelist())
