"""What changes between stored formats 1 and 2. Both stores and import run these steps.

A step edits one piece of JSON in place, and is called wherever that kind of piece is stored:

    @STEPS.command("roll")
    def name_the_primary_by_id(roll: JsonObject, table: OldTable) -> None:
        for ability in table.all("ability", roll["character"]):
            if ability["name"] == roll["primary"]:
                roll["primary"] = ability["id"]

- `record`, `command`, `consequence` and `fact` pick pieces by their tag, type or key in format 1.
- Steps run in the order written, and on a nested piece before the piece that holds it.
- A step may change a record's tag, but not its id. A field that was None is absent.
- Steps use plain JSON and never the rules' classes, which will go on changing.
- A fact step is given `{"key": ..., "value": ..., "to": ...}`, once for each audience's version.
"""

from rollwire.upgrade import book_examples, looks, references, revealed_rolls
from rollwire.upgrade.step_list import StepList

STEPS = StepList()

STEPS.record("ability")(references.give_specials_ids)
STEPS.record("character")(looks.give_a_hero_a_look)
STEPS.record("library_entry")(references.give_an_entrys_specials_ids)
STEPS.command("roll")(references.put_ids_in_the_roll)
STEPS.record("waiting", "begun")(references.name_the_ability_by_id)
STEPS.record("waiting")(references.free_what_waits_on_dismissal)
STEPS.record("research")(references.reopen_dismissed_research)
STEPS.record("revealed_roll")(revealed_rolls.count_for_everyone)
STEPS.record("prop")(references.fold_the_props_key)
STEPS.record("slots")(references.give_slots_their_key)
STEPS.record("surroundings")(references.fold_the_conditions)
STEPS.record("ability", "offer", "library_entry", "training", "research", "waiting")(
    book_examples.correct_the_books_examples
)
