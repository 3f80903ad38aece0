"""An encounter goes on the table and into a fight in one step, and is cleared away in another."""

from typing import Annotated

from rollwire_rules.d10.fights.commands import EndFight, JoinFight, LeaveFight
from rollwire_rules.d10.fights.order import Fight, Fighter
from rollwire_rules.d10.fights.showing import set_shown
from rollwire_rules.d10.gear.stashes import Stash, new_stash, stock
from rollwire_rules.d10.gear.stocking import RemoveStash, ShowStash
from rollwire_rules.d10.library.materials import Encounter, EntryId
from rollwire_rules.d10.library.shelves import look_up
from rollwire_rules.d10.modifier_terms import terms_of
from rollwire_rules.d10.modifiers import Covers, Modifier, PushModifier
from rollwire_rules.d10.prep.spawning import spawn
from rollwire_rules.d10.sheets.npcs import announce_copies
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import GM, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import (
    Character,
    Nature,
    leaving_the_scene,
    party,
    remove_characters,
    whose,
    why_still_needed,
)


class LaunchedEncounter(Record, tag="launched_encounter"):
    """What an encounter has put on the table, some of which may have gone since."""

    name: str
    note: str = ""
    characters: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()
    stash: str | None = None
    is_a_fight: bool = False


def _hide_the_loot(tx: Transaction, encounter: Encounter) -> str | None:
    if not (encounter.loot or encounter.money):
        return None
    stash = new_stash(tx, encounter.name)
    stock(tx, stash, encounter.loot, encounter.money)
    return stash.id


class LaunchEncounter(Command, tag="encounter.launch"):
    """Puts an encounter's creatures and modifiers on the table, and them and the party in a fight.

    The players are shown those that are not hidden. Its loot waits in a hidden stash.
    The entry has `characters`.
    """

    encounter: EntryId
    fight: bool = True

    def run(self, tx: Transaction) -> None:
        encounter = look_up(tx, Encounter, self.encounter, "encounter").material
        tx.say(f"{encounter.name} is on the table.", GM)
        made = []
        # The hidden come last, so that no gap in the numbers gives them away.
        for foes in sorted(encounter.foes, key=lambda each: each.hidden):
            for character in spawn(tx, foes.creature, foes.count):
                set_shown(tx, character, shown=not foes.hidden)
                made.append(character)
        if made:
            announce_copies(tx, made)
        before = {each.id for each in tx.all(Modifier)}
        for modifier in encounter.modifiers:
            PushModifier(covers=Covers.SCENE, **terms_of(modifier)).run(tx)
        launched = LaunchedEncounter(
            name=encounter.name,
            note=encounter.note,
            characters=tuple(each.id for each in made),
            modifiers=tuple(each.id for each in tx.all(Modifier) if each.id not in before),
            stash=_hide_the_loot(tx, encounter),
            is_a_fight=self.fight and bool(made),
        )
        tx.put(launched)
        if launched.is_a_fight:
            heroes = (each.id for each in party(tx) if each.nature is Nature.PERSON)
            title = tx.one(Fight).title or encounter.name
            JoinFight(characters=(*heroes, *launched.characters), title=title).run(tx)


def _kept_out_of_sight(tx: Transaction, foe: Character) -> bool:
    """For one that a player would lose something with. False if it is free to go."""
    why = why_still_needed(tx, foe)
    if why is None:
        return False
    for end in tx.handlers(leaving_the_scene):
        end(tx, foe)
    if tx.all(Fighter, foe.id):
        LeaveFight(character=foe.id).run(tx)
    set_shown(tx, foe, shown=False)
    tx.say(f"{foe.name} is kept, out of sight. {why}", GM)
    return True


class ClearEncounter(Command, tag="encounter.clear"):
    """Removes what an encounter put on the table, and ends the fight if no other foe is left in it.

    Its loot is shown to the players, or removed if they have not `won`. A creature that has been
    given to a player stays, and one whose prop a hero holds stays out of sight.
    """

    encounter: Annotated[str, Field(max=100, refers="launched_encounter")]
    won: bool = True

    def run(self, tx: Transaction) -> None:
        launched = tx.get(LaunchedEncounter, self.encounter, "encounter")
        tx.remove(launched)
        tx.say(f"{launched.name} is cleared away.", GM)
        made = filter(None, (tx.find(Character, each) for each in launched.characters))
        going = [each for each in made if each.owner is None]
        has_fought = launched.is_a_fight or any(tx.all(Fighter, each.id) for each in going)
        remove_characters(tx, *[each for each in going if not _kept_out_of_sight(tx, each)])
        for modifier in filter(None, (tx.find(Modifier, each) for each in launched.modifiers)):
            modifier.end(tx, "is over")
        foes_remain = any(whose(tx, each).owner is None for each in tx.all(Fighter))
        if has_fought and tx.one(Fight).round and not foes_remain:
            EndFight().run(tx)
        stash = tx.find(Stash, launched.stash)
        if stash and stash.hidden:
            (ShowStash if self.won else RemoveStash)(stash=stash.id).run(tx)
