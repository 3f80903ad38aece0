"""What a recap calls each character and ability: the name that the reader last knew in that session."""

from collections.abc import Collection
from typing import NamedTuple

from rollwire_rules.table.references import with_new_names


class Rename(NamedTuple):
    character: str
    old: str
    new: str
    # When it is one of the character's abilities that is renamed.
    ability: str | None = None
    # It keeps its name, and is told of only because a roll by that name may have been its own.
    is_a_namesake: bool = False


class Names(dict[str, str]):
    """By id, the characters that the reader knows of."""

    def __init__(self, today: dict[str, str]) -> None:
        super().__init__(today)
        # The entry, the character, and the name that it had until then.
        self._renames: list[tuple[int, str, str]] = []
        # Likewise, for renames out of the reader's sight. To join those names would end a disguise.
        self._unseen_renames: list[tuple[int, str, str]] = []
        self._on_open_sheets = set(today)
        self._met: dict[str, set[str]] = {}
        # Where renames leave each character. A card keeps the name of its day, so it may differ.
        self._last: dict[str, str] = {}
        # By character. Abilities are followed just as characters are.
        self._abilities: dict[str, Names] = {}
        # By character: the entry, the ability, and the name that it had from then on.
        self._ability_names: dict[str, list[tuple[int, str, str]]] = {}

    def follow(self, seq: int, rename: Rename, *, is_undone: bool) -> None:
        """An undone name is learned too, so that it can be replaced in what was written meanwhile."""
        character, old, new, ability, is_a_namesake = rename
        if ability:
            abilities = self._abilities.setdefault(character, Names({}))
            taken = self._ability_names.setdefault(character, [])
            if ability not in abilities and (old != new or is_a_namesake):
                taken.append((0, ability, old))
            taken.append((seq, ability, new))
            abilities.follow(seq, Rename(ability, old, new), is_undone=is_undone)
            return
        without_it = self._last.get(character, old)
        self.learn(seq, character, old)
        self._met[character].add(new)
        self.learn(seq, character, new)
        self._last[character] = without_it if is_undone else new

    def settle(self, last: int) -> None:
        """Call it after the session's last entry."""
        for character, name in list(self._last.items()):
            self.learn(last, character, name)
        for abilities in self._abilities.values():
            abilities.settle(last)

    def learn(self, seq: int, character: str, name: str) -> None:
        met = self._met.setdefault(character, set())
        if name not in met:
            # It has been renamed out of the reader's sight.
            last = self._last.pop(character, None)
            if met and character not in self._on_open_sheets:
                self._unseen_renames.append((seq, character, last or self[character]))
                met.clear()
            met.add(name)
        if (was := self.get(character, name)) != name:
            self._renames.append((seq, character, was))
        self[character] = name

    def as_known(self, character: str, seq: int) -> str:
        """The last name that the reader can connect with this character as it was at entry `seq`."""
        earlier = (was for at, each, was in self._unseen_renames if each == character and at > seq)
        return next(earlier, self[character])

    def in_the_end(self, words: str, seq: int, about: Collection[str] | None) -> str:
        """Words that were written at entry `seq`, about these characters or, with None, about any."""
        named = self.keys() if about is None else self.keys() & about
        later = {was: each for at, each, was in self._renames if at >= seq and each in named}
        if not later:
            return words
        # The names that stay are listed too, so that "Raider" is not found inside "Raider 2".
        final = {each: self.as_known(each, seq) for each in named}
        staying = {name: name for each, name in final.items() if each not in later.values()}
        return with_new_names(words, {was: final[each] for was, each in later.items()} | staying)

    def ability_in_the_end(self, character: str | None, name: str, seq: int) -> str:
        """The last name of the ability that this character rolled as `name` in entry `seq`."""
        taken = self._ability_names.get(character or "", ())
        then = {ability: called for at, ability, called in taken if at <= seq}
        bearers = [ability for ability, called in then.items() if called == name]
        # With none, it was never renamed. With two, the card does not say which was rolled.
        return self._abilities[character or ""][bearers[0]] if len(bearers) == 1 else name
