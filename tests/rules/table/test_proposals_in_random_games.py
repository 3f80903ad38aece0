"""Proposals, the GM's changes, renames, accepts and declines, in any order."""

import json
import re
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from rollwire_rules.refusal import Refusal
from support.gifts import REVOLVER, gift, hero, option
from support.play import PlayTable

STEPS = 60
PROPOSALS = ("waiting", "returned")
# These only keep count of what other fields say.
BOOKKEEPING = {
    "ledger_line": None,
    "history_points": {"gained", "spent"},
    "training": {"hp", "start_level", "specials_paid_for", "came_free", "offered", "took_time"},
}
# These records' fields are described as the character's own.
OWN_FIELDS = {
    "vitals": "Speed Factor",
    "purse": "karma from",
    "history_points": "History Points",
    "character": "notes",
}
# What paying for a proposal changes, besides what it asks for.
PAID_FROM = {("purse", "karma"), ("history_points", "balance")}


class NothingToPick(Exception):
    pass


class Game:
    def __init__(self, seed):
        self.random, self.table = Random(seed), PlayTable()
        self.numbers = count(100)
        skills = [{"name": f"Skill{n}", "level": 2, "basis": ["PF"]} for n in range(3)]
        gifts = [gift(f"Gift{n}", level=2) for n in range(3)]
        self.ann = hero(self.table, *skills, *gifts, karma=5000, history_points=5000)
        # For each proposal, the fields that its author meant to change. None is a new record.
        self.intents = {}

    def word(self):
        return f"Word{next(self.numbers)}"

    def pick(self, kind=None):
        abilities = [each for each in self.ann.sheet.abilities if kind in (None, each.kind)]
        if not abilities:
            raise NothingToPick
        return self.random.choice(abilities)

    def edit_sheet(self, **fields):
        return self.ann.does("character.update", text=json.dumps(self.ann.sheet | fields))

    def write_a_note(self):
        return self.edit_sheet(notes=[*self.ann.sheet.notes, self.word()]), {(self.ann.id, "notes")}

    def change_speed(self):
        sent = self.edit_sheet(derived={"speed_factor": next(self.numbers)})
        return sent, {("vitals", "speed_factor")}

    def edit_an_ability(self):
        old, field = self.pick(), self.random.choice(["name", "definition"])
        new = old | {field: self.word()}
        sent = self.edit_sheet(abilities=[new if a == old else a for a in self.ann.sheet.abilities])
        return sent, {(old.id, field)}

    def add_an_ability(self):
        new = {"name": self.word(), "level": 1, "basis": ["IN"]}
        return self.edit_sheet(abilities=[*self.ann.sheet.abilities, new]), {("ability", None)}

    def buy_a_gift(self):
        design = gift(self.word(), option("modular", name="Kit"), level=self.random.randint(1, 4))
        return self.ann.does("gift.build", design=design), {("ability", None)}

    def rework_a_gift(self):
        old = self.pick("gift")
        kept = [each for each in old.options if each.option != "limited_uses"]
        uses = REVOLVER | {"uses": next(self.numbers)}
        design = gift(old.name, *kept, uses, level=old.level, definition=old.definition)
        return self.ann.does("gift.build", ability=old.name, design=design), {(old.id, "options")}

    def redefine_a_skill(self):
        old = self.pick("skill")
        to = {"name": old.name, "grade": old.grade, "basis": old.basis, "definition": self.word()}
        return self.ann.does("ability.redefine", ability=old.name, to=to), {(old.id, "definition")}

    def buy_a_special(self):
        old, special = self.pick("skill"), {"text": self.word()}
        sent = self.ann.does("special.add", ability=old.name, special=special, way="bought")
        return sent, {(old.id, "specials")}

    def take_a_flaw(self):
        return self.ann.does("karma.flaw", name=self.word(), karma=5), {("purse", "flaws")}

    def propose(self):
        edits = [self.write_a_note, self.change_speed, self.edit_an_ability, self.add_an_ability]
        others = [self.buy_a_gift, self.rework_a_gift, self.redefine_a_skill, self.buy_a_special]
        sent, intent = self.random.choice([*edits, *others, self.take_a_flaw])()
        self.intents[sent.waiting] = intent

    def meddle(self):
        ability, number = self.pick().id, next(self.numbers)
        command, fields = self.random.choice(
            [
                ("sheet.correct", {"record": ability, "field": "name", "value": self.word()}),
                ("sheet.correct", {"record": self.ann.id, "field": "name", "value": self.word()}),
                ("sheet.correct", {"record": ability, "field": "grade", "value": "difficult"}),
                ("sheet.correct", {"record": "vitals", "field": "speed_factor", "value": number}),
                ("karma.flaw", {"name": self.word(), "karma": 3}),
                ("ability.raise", {"ability": ability}),
                ("ability.remove", {"ability": ability}),
            ]
        )
        with suppress(Refusal):
            self.table.gm.does(command, character=self.ann.id, **fields)

    def any_of(self, tag):
        items = self.table.gm.records(tag)
        if not items:
            raise NothingToPick
        return self.random.choice(items).id

    def decline(self):
        item, before = self.any_of("waiting"), self.sheet_records()
        changes = self.table.gm.does("queue.decline", item=item, reason="No.").changes
        (returned,) = changes.keys() - {item}
        self.intents[returned] = self.intents.pop(item)
        assert self.sheet_records() == before

    def resend(self):
        item = self.any_of("returned")
        if "problem" in self.table.prospect(item):
            self.table.player.does("queue.discard", item=item)
            del self.intents[item]
            return
        sent = self.table.player.does("queue.resend", item=item)
        self.intents[sent.waiting] = self.intents.pop(item)

    def sheet_records(self):
        return {r.id: r for r in self.table.gm.records() if r.record not in PROPOSALS}

    def accept(self):
        item = self.any_of("waiting")
        prospect, before = self.table.prospect(item), self.sheet_records()
        if "problem" in prospect:
            assert self.table.gm.is_refused("queue.accept", item=item)
            return
        entry = self.table.gm.does("queue.accept", item=item, digest=prospect.digest)
        assert entry.get("differences", []) == prospect.differences
        check(before, self.sheet_records(), self.intents.pop(item), prospect.differences)


def texts_in(value):
    """The words that this game made up, wherever they lie in a value."""
    parts = json.dumps(value).replace('"', " ").split()
    return {part for part in parts if part.startswith("Word")}


def check(before, after, intent, differences):
    assert before.keys() <= after.keys(), "a record has disappeared"
    allowed, sentences = intent | PAID_FROM, list(differences)
    for key, new in after.items():
        old, ignored = before.get(key), BOOKKEEPING.get(new.record, set())
        if old == new or ignored is None:
            continue
        if old is None and new.record == "ability":
            assert ("ability", None) in allowed
            sentences.remove(next(each for each in sentences if f", {new.name}: " in each))
            continue
        known = old or {name: new[name] for name in ("id", "record", "character")}
        changed = {name for name in known | new if known.get(name) != new.get(name)} - ignored
        if old is None:
            changed = {name for name in changed if new[name] and name != "ability"}
        if not changed:
            continue
        if new.record in OWN_FIELDS:
            labels = OWN_FIELDS[new.record]
            sentence = next(each for each in sentences if re.search(labels, each))
        else:
            subject = known.get("name") or new.record.replace("_", " ")
            sentence = next(each for each in sentences if each.partition(":")[0].endswith(subject))
        sentences.remove(sentence)
        for name in changed:
            assert {(key, name), (new.record, name)} & allowed, f"{name} was not asked for"
            was, now = known.get(name), new.get(name)
            assert all(text in sentence for text in texts_in(was) ^ texts_in(now))
            if isinstance(now, int):
                assert (f"from {was} to {now}" if was else f"set to {now}") in sentence
            if isinstance(now, list) and name != "options":
                assert all(each in now for each in was), "an item of a list has disappeared"
    assert not sentences, "something was described that did not happen"


@pytest.mark.parametrize("seed", range(8))
def test_an_accept_does_what_it_said_and_nothing_else_disappears(seed):
    game = Game(seed)
    moves = [game.propose] * 4 + [game.meddle, game.accept] * 2 + [game.decline, game.resend]

    for _ in range(STEPS):
        with suppress(NothingToPick):
            game.random.choice(moves)()
        open_items = {each.id for tag in PROPOSALS for each in game.table.player.records(tag)}
        assert open_items == game.intents.keys()

    assert any(entry.type == "queue.accept" for entry in game.table.memory.entries)
