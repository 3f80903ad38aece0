"""Writing gifts and their options the way that a JSON sheet does."""


def option(name, /, **fields):
    return {"option": name, **fields}


def gift(name, *options, level=5, **fields):
    return {"name": name, "kind": "gift", "level": level, "options": list(options), **fields}


def hero(table, *abilities, name="Hero", owner=None, **fields):
    return table.character({"name": name, "abilities": list(abilities), **fields}, owner=owner)


def readiness(character, name):
    abilities = character.asks("gift.readiness").abilities.values()
    return next(each for each in abilities if each.name == name)


def in_full(character, name):
    return character.asks("gift.in_full", ability=name)


def going_on(character):
    return {row.title: row.facts for row in character.asks("gift.readiness").going_on}


def press(seat, character, label, **fields):
    """Sends what the one button with this label would."""
    sheet = seat.asks("gift.readiness", character=character.id)
    buttons = [each for row in (*sheet.abilities.values(), *sheet.going_on) for each in row.offers]
    for ability in sheet.abilities:
        buttons += seat.asks("gift.in_full", character=character.id, ability=ability).rare_offers
    (button,) = [each for each in buttons if each.label == label]
    command = dict(button.command) | fields
    return seat.does(command.pop("type"), **command)


REVOLVER = option("limited_uses", uses=6, reload="rounds", reload_duration="total_commitment")


def ready(character):
    abilities = character.asks("gift.readiness").abilities.values()
    return [each.name for each in abilities if "why_not" not in each]


def fighter(table, *gifts, name="Ann", speed=4):
    character = hero(table, *gifts, name=name, attributes={"PF": speed})
    table.gm.does("fight.join", characters=[character.id])
    return character
