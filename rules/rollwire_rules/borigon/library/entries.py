"""The chapter's examples as library entries, and the specials that an entry suggests."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.library.example_powers import EXAMPLE_POWERS
from rollwire_rules.borigon.library.example_skills import EXAMPLE_CONDITIONS, EXAMPLE_SKILLS
from rollwire_rules.borigon.library.example_specials import EXAMPLE_SPECIALS, Suggestion
from rollwire_rules.borigon.skill_parts import MOST_SPECIALS, SkillTraits, specials_of
from rollwire_rules.borigon.skills.inventing import with_its_kind
from rollwire_rules.borigon.specials.in_use import check_special
from rollwire_rules.d10.abilities import Identity
from rollwire_rules.d10.library.materials import ListedAbility, Teachable
from rollwire_rules.d10.library.shelves import LibraryEntry
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.shapes import Field, Part


class Suggested(Part, extends=Teachable):
    suggestions: Annotated[tuple[Suggestion, ...], Field(max=MOST_SPECIALS)] = ()


def _from_the_book(ability: Identity) -> LibraryEntry:
    entry = LibraryEntry(id=f"{ability.name} ({ability.grade})", ability=ability)
    return entry.having(Suggested(suggestions=EXAMPLE_SPECIALS.get(ability.name, ())))


BOOK = {
    entry.id: entry
    for entry in map(_from_the_book, (*EXAMPLE_SKILLS, *EXAMPLE_CONDITIONS, *EXAMPLE_POWERS))
}


def the_books_examples() -> Iterable[LibraryEntry]:
    return BOOK.values()


def library(rulebook: Rulebook) -> tuple[LibraryEntry, ...]:
    return tuple(sorted(BOOK.values(), key=lambda entry: entry.ability.name))


def suggest_its_specials(listed: ListedAbility) -> ListedAbility:
    """A new ability never comes with a special."""
    ability = listed.ability
    if ability.uses_karma:
        return listed
    for special in specials_of(ability):
        check_special(ability, special)
    if suggestions := tuple(Suggestion(special=special) for special in specials_of(ability)):
        listed = listed.having(Suggested(suggestions=suggestions))
    ability = with_its_kind(ability).changing(SkillTraits, specials=(), banked_pips=None)
    return replace(listed, ability=ability)
