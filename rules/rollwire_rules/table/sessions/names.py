"""What a recap calls each character and ability: the name that the reader last knew in that session."""

from collections.abc import Collection
from typing import NamedTuple

from rollwire_rules.table.references import with_new_names


class Rename(NamedTuple):
    record: str
    old: str
    new: str
    is_an_ability: bool = False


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
        # By ability: each name that it has had, and the one that renames leave it with.
        self._abilities: dict[str, tuple[set[str], str]] = {}

    def follow(self, seq: int, rename: Rename, *, is_undone: bool) -> None:
        """An undone name is learned too, so that it can be replaced in what was written meanwhile."""
        record, old, new, is_an_ability = rename
        if is_an_ability:
            had, without_it = self._abilities.get(record, (set(), old))
            self._abilities[record] = had | {old, new}, without_it if is_undone else new
            return
        without_it = self._last.get(record, old)
        self.learn(seq, record, old)
        self._met[record].add(new)
        self.learn(seq, record, new)
        self._last[record] = without_it if is_undone else new

    def settle(self, last: int) -> None:
        """Call it after the session's last entry."""
        for character, name in list(self._last.items()):
            self.learn(last, character, name)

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

    def ability_in_the_end(self, ability: str | None, words: str) -> str:
        """Words that begin with a name that this ability had, with its last name instead."""
        had, last = self._abilities.get(ability or "", (set(), ""))
        was = max((name for name in had if words.startswith(name)), key=len, default=None)
        return last + words.removeprefix(was) if was else words
