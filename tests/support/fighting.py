"""A hero and a raider, armed so that each term of a sum can be told from the others."""

THAREK = {
    "name": "Tharek",
    "attributes": {"PF": 8},
    "abilities": [{"name": "Spear", "level": 9}, {"name": "Shield", "level": 4}],
    "items": [{"name": "Black spear", "damage": 5, "used_with": "Spear"}],
    "defence": "Shield",
}
RAIDER = {
    "name": "Raider",
    "attributes": {"PF": 18},
    "abilities": [{"name": "Axe", "level": 7}, {"name": "Dodge", "level": 6}],
    "items": [{"name": "Steel cap", "armour": 1}],
    "defence": "Dodge",
}


def attacks(attacker, primary, *targets, dice, **fields):
    ids = [each.id for each in targets]
    return attacker.does("roll", primary=primary, targets=ids, faces=dice, **fields)


def damage_of(character):
    return character.asks("derived.read").damage


def contest_in(table, entry):
    (contest,) = table.gm.sees(entry.seq).contests
    return contest


def sets(table, **values):
    table.gm.does("settings.change", section="contest_rules", values=values)
