"""Each fight of a session: who was in it, how long it took, and who was down at the end."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rollwire_rules.d10.fights.order import Fight, Fighter
from rollwire_rules.d10.fights.showing import Sighting
from rollwire_rules.d10.health_news import DOWN
from rollwire_rules.engine.cards import Tone
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character
from rollwire_rules.table.sessions.moments import Moment
from rollwire_rules.table.sessions.names import Names, Rename
from rollwire_rules.table.sessions.scribes import RecapLine, Scribe, Topic
from rollwire_rules.words import counted, listed


@dataclass
class _Account:
    seq: int
    fight: Fight
    is_over: bool = False
    # By character: True for one of the party.
    fighters: dict[str, bool] = field(default_factory=dict)
    # By character, as the reader last knew.
    down: dict[str, bool] = field(default_factory=dict)
    # By character: the entry at which the reader last saw it in this fight.
    last_seen: dict[str, int] = field(default_factory=dict)
    # By character: whether its sheet was open when it last changed. A foe's opens as a player gets it.
    is_open: dict[str, bool] = field(default_factory=dict)


class Fights(Scribe):
    topic = Topic.FIGHTS

    def __init__(self, tx: Transaction, names: Names) -> None:
        super().__init__(tx, names)
        self._accounts: list[_Account] = []
        # A fight may have begun in the last session, and first show in this one as it ends.
        self._next = _Account(0, Fight())

    def renames(self, moment: Moment) -> Iterator[Rename]:
        for old, new in (*moment.changed(Fighter), *moment.changed(Sighting)):
            if old and new and old.shown_as and new.shown_as and old.shown_as != new.shown_as:
                yield Rename(new.character, old.shown_as, new.shown_as)

    def read(self, moment: Moment) -> None:
        account = self._next
        for before, after in moment.changed(Fight):
            if not account.seq:
                account.seq = moment.seq
                self._accounts.append(account)
            account.fight, account.is_over = after or before or account.fight, after is None
        for was, now in moment.changed(Character):
            if now and now.id in account.fighters:
                account.is_open[now.id] = now.readers == EVERYONE
            elif was and not now and was.id in account.is_open:
                account.is_open[was.id] = False
        in_the_open = {
            each.id for pair in moment.changed(Fighter, openly=True) for each in pair if each
        }
        for old, new in moment.changed(Fighter):
            if new and not old:
                # It may have got up while it was out of sight.
                account.down[new.character] = False
            if fighter := new or old:
                self._note(moment.seq, account, fighter, is_open=fighter.id in in_the_open)
        account.down |= moment.fact(DOWN) or {}
        if account.is_over:
            self._next = _Account(0, Fight())

    def _note(self, seq: int, account: _Account, fighter: Fighter, *, is_open: bool) -> None:
        if fighter.shown_as:
            self.names.learn(seq, fighter.character, fighter.shown_as)
        account.last_seen[fighter.character] = seq
        is_foe = fighter.shown_as and not account.is_open.get(fighter.character)
        account.fighters[fighter.character] = is_open and not is_foe

    def lines(self) -> Iterator[RecapLine]:
        for account in self._accounts:
            heroes, foes = (self._side(account, is_party=each) for each in (True, False))
            down = [each for each in (*heroes, *foes) if account.down.get(each)]
            verdict, tone = _ending(account, heroes, foes)
            details = (
                " against ".join(self._listed(account, side) for side in (heroes, foes) if side),
                counted(account.fight.round, "round"),
                f"Down: {self._listed(account, down)}" if down else None,
            )
            yield RecapLine(
                seq=account.seq,
                text=account.fight.title or "A fight",
                detail=" · ".join(filter(None, details)),
                verdict=verdict,
                tone=tone,
            )

    def _side(self, account: _Account, *, is_party: bool) -> list[str]:
        side = (each for each, of_party in account.fighters.items() if of_party == is_party)
        return [each for each in side if each in self.names]

    def _listed(self, account: _Account, characters: list[str]) -> str:
        return listed([self.names.as_known(each, account.last_seen[each]) for each in characters])


def _ending(account: _Account, heroes: list[str], foes: list[str]) -> tuple[str, Tone]:
    if not account.is_over:
        return "Not over yet", Tone.NEUTRAL
    if heroes and all(map(account.down.get, heroes)):
        return "The party fell", Tone.BAD
    if foes and all(map(account.down.get, foes)):
        return "Won", Tone.GOOD
    return "Ended", Tone.MIXED
