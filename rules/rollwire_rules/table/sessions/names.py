"""What a recap calls each character: the name that the reader last knew in that session."""

from collections.abc import Collection

from rollwire_rules.table.references import with_new_names


class Names(dict[str, str]):
    """By id, the characters that the reader knows of."""

    def __init__(self, today: dict[str, str]) -> None:
        super().__init__(today)
        # The entry, the character, and the name that it had until then.
        self._renames: list[tuple[int, str, str]] = []

    def learn(self, seq: int, character: str, name: str) -> None:
        if (was := self.get(character, name)) != name:
            self._renames.append((seq, character, was))
        self[character] = name

    def in_the_end(self, words: str, seq: int, about: Collection[str] | None) -> str:
        """Words that were written at entry `seq`, about these characters or, with None, about any."""
        named = self.keys() if about is None else self.keys() & about
        later = {was: each for at, each, was in self._renames if at >= seq and each in named}
        if not later:
            return words
        # The names that stay are listed too, so that "Raider" is not found inside "Raider 2".
        staying = {self[each]: self[each] for each in named if each not in later.values()}
        return with_new_names(words, {was: self[each] for was, each in later.items()} | staying)
