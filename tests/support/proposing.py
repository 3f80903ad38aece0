"""A hero with something to propose, and the ways to propose and answer."""

import json

from support.gifts import gift, hero

BOW = {"name": "Bow", "level": 2, "basis": ["PF"]}
GREEDY = {"name": "Greedy", "karma": 50}


def ann_at(table):
    fields = {"karma": 600, "history_points": 40, "flaws": [GREEDY], "notes": ["Tall."]}
    return hero(table, BOW, gift("Flight"), name="Ann", **fields)


def edits(character, **fields):
    return character.does("character.update", text=json.dumps(character.sheet | fields)).waiting


def accepts(table, item, **fields):
    return table.gm.does("queue.accept", item=item, **fields)


def corrects(table, character, record, field, value):
    table.gm.does("sheet.correct", character=character.id, record=record, field=field, value=value)
