"""Loot and growth, as what the party had at the end and not at the start."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.gear.carrying import Item
from rollwire_rules.d10.gear.purses import Counters, in_coin
from rollwire_rules.d10.gear.stashes import Loot, Stash
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.sessions.moments import Moment
from rollwire_rules.table.sessions.names import Names, Rename
from rollwire_rules.table.sessions.scribes import RecapLine, Scribe, Topic
from rollwire_rules.words import listed


class Spoils(Scribe):
    """What only passes between the heroes and their stash adds up to nothing, and is left out."""

    topic = Topic.LOOT

    def __init__(self, tx: Transaction, names: Names) -> None:
        super().__init__(tx, names)
        self._found: list[RecapLine] = []
        # By an item's name: how many more each holder has. None is the party's stash.
        self._held: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
        self._money = 0.0
        self._seq = 0

    def read(self, moment: Moment) -> None:
        self._seq = moment.seq
        for old, new in (*moment.gained(Item), *moment.gained(Loot)):
            # Under its new name on both sides, so that renaming or improving an item gains nothing.
            name = new.titled if new else old.titled if old else ""
            if old and old.titled != name:
                self._carry_over(old, name)
            for sign, goods in ((-1, old), (1, new)):
                if goods:
                    self._held[name][goods.character] += sign * _partys_count(goods)
        for before, after in moment.gained(Counters):
            self._money += (after.money if after else 0) - (before.money if before else 0)
        for was, stash in moment.changed(Stash):
            if stash and stash.is_the_partys:
                self._money += stash.money - (was.money if was else 0)
            elif stash and not stash.hidden and (was is None or was.hidden):
                self._found.append(RecapLine(seq=moment.seq, text=f"Found: {stash.name}"))

    def _carry_over(self, goods: Item | Loot, name: str) -> None:
        """What was gained under an item's old name goes with it, so that losing it cancels that."""
        held = self._held[goods.titled]
        gained = max(0, min(_partys_count(goods), held[goods.character], held.total()))
        held[goods.character] -= gained
        self._held[name][goods.character] += gained

    def lines(self) -> Iterator[RecapLine]:
        yield from self._found
        for name, held in self._held.items():
            if (count := held.total()) > 0:
                holders = [each for each in +held if each in self.names or each is None]
                where = listed(self.names[each] if each else "the party stash" for each in holders)
                yield RecapLine(
                    seq=self._seq,
                    text=name if count == 1 else f"{name} \N{MULTIPLICATION SIGN}{count}",
                    detail=f"To {where}" if holders else None,
                    character=holders[0] if len(holders) == 1 else None,
                )
        if (money := round(self._money, 2)) > 0:
            yield RecapLine(seq=self._seq, text=f"The party is {in_coin(self.tx, money)} richer")


def _partys_count(goods: Item | Loot) -> int:
    if isinstance(goods, Loot) and goods.stash != Stash.tag:
        return 0
    return 1 if goods.quantity is None else goods.quantity


class LevelsGained(Scribe):
    """One line for each hero, however many purchases it took."""

    topic = Topic.GROWTH

    def __init__(self, tx: Transaction, names: Names) -> None:
        super().__init__(tx, names)
        # By ability: as it first was, and as it last was.
        self._abilities: dict[str, tuple[Ability | None, Ability | None]] = {}
        self._first_changed: dict[str, int] = {}

    def renames(self, moment: Moment) -> Iterator[Rename]:
        for old, new in moment.changed(Ability):
            if old and new and old.name != new.name:
                yield Rename(new.id, old.name, new.name, is_an_ability=True)

    def read(self, moment: Moment) -> None:
        for old, new in moment.gained(Ability):
            if ability := new or old:
                at_first, _ = self._abilities.get(ability.id, (old, None))
                self._abilities[ability.id] = at_first, new
                self._first_changed.setdefault(ability.character, moment.seq)

    def lines(self) -> Iterator[RecapLine]:
        gains = defaultdict(list)
        for old, new in self._abilities.values():
            if new and old is None:
                gains[new.character].append(f"{new.name} {new.level} (new)")
            elif new and old and new.level != old.level:
                gains[new.character].append(f"{new.name} {old.level} → {new.level}")
            elif old and new is None:
                gains[old.character].append(f"{old.name} {old.level} (gone)")
        for hero, gained in gains.items():
            if name := self.names.get(hero):
                seq = self._first_changed[hero]
                yield RecapLine(seq=seq, text=name, detail=", ".join(gained), character=hero)
