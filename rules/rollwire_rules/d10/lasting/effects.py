"""What every lasting effect shares: a source, a bearer, a start, an end, and what keeps it up."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.table import ANY_CHARACTER
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character
from rollwire_rules.table.clock import Timed


class EffectSource(Shape):
    """The use of an ability that made an effect."""

    user: str
    ability: str
    roll: int | None = None
    # The effect lasts only while the ability is kept up.
    needs_upkeep: bool = False
    # The level at which the ability was used.
    level: int | None = None


# Why what an ability made can no longer go on, if one of its requirements has failed.
upholding: Hook[Callable[[Transaction, EffectSource], str | None]] = Hook()
# The levels to which an ability's requirements now hold it, as the moon may.
holding_down: Hook[Callable[[Transaction, EffectSource], Iterable[int]]] = Hook()


class Lasting(Timed):
    """Its `character` bears it, or with none, the whole scene. `due` is its end, or until then its start."""

    @property
    def source(self) -> EffectSource | None:
        return None

    @property
    def has_begun(self) -> bool:
        return True

    def title(self, tx: Transaction) -> str:
        raise TypeError(f"{type(self).__name__} has no title.")

    def amount(self, tx: Transaction) -> int | None:
        """The plus or the penalty that it gives, if that is one number."""
        return None

    def until(self, tx: Transaction) -> str | None:
        """Its end in words, when that is not a time."""
        return None

    def ending(self, tx: Transaction) -> Command | None:
        """What the asker could send to end it."""
        return None

    def count_in(self, tx: Transaction, attempt: Attempt) -> None:
        """Adds whatever it does to a roll of its bearer's."""

    def lapse(self, tx: Transaction) -> str | None:
        """Why it cannot go on."""
        if (source := self.source) is None:
            return None
        return next(filter(None, (why(tx, source) for why in tx.handlers(upholding))), None)

    def keep_in_step(self, tx: Transaction) -> None:
        """Follows a requirement that has weakened or grown, short of failing."""

    def end(self, tx: Transaction, how: str) -> None:
        tx.remove_whole(self)
        bearer = tx.find(Character, self.character)
        whose = f"{bearer.name}'s " if bearer else ""
        tx.say(f"{whose}{self.title(tx)} {how}.", tx.audience_of(self))


@cache
def _kinds(rulebook: Rulebook) -> tuple[type[Lasting], ...]:
    return tuple(kind for kind in rulebook.records.values() if issubclass(kind, Lasting))


def lasting_on(tx: Transaction, bearer: str | None = ANY_CHARACTER) -> Iterator[Lasting]:
    """Those of the table's own games. A bearer of None gives those on the scene."""
    for kind in _kinds(tx.rulebook):
        if (effects := tx.all(kind, bearer)) and tx.is_on(kind):
            yield from effects


def made_with(tx: Transaction, effect: Lasting) -> list[Lasting]:
    """What else the same use of an ability made, such as what a power has hung."""

    def use_of(each: Lasting) -> tuple[str, int] | None:
        source = each.source
        return (source.ability, source.roll) if source and source.roll else None

    use = use_of(effect)
    return [each for each in lasting_on(tx) if use and each.id != effect.id and use_of(each) == use]


def add_lasting_effects(tx: Transaction, attempt: Attempt) -> None:
    for bearer in (None, attempt.character.id):
        for effect in lasting_on(tx, bearer):
            if effect.has_begun:
                effect.count_in(tx, attempt)


def end_what_has_lapsed(tx: Transaction) -> None:
    """Runs after every command, and at each moment at which something falls due."""
    # A player's preview cannot see all that keeps an effect up.
    if not tx.writes or (tx.previewing and not tx.seat.is_gm):
        return
    while _end_some(tx):
        pass  # one that has ended may have kept up another


def _end_some(tx: Transaction) -> bool:
    has_ended = False
    for effect in lasting_on(tx):
        if not effect.has_begun:
            continue
        if why := effect.lapse(tx):
            effect.end(tx, "ends" if _would_tell_a_secret(tx, effect) else f"ends: {why}")
            has_ended = True
        else:
            effect.keep_in_step(tx)
    return has_ended


def _would_tell_a_secret(tx: Transaction, effect: Lasting) -> bool:
    """The reason is about its source, which those who see its bearer may not know."""
    user = tx.find(Character, effect.source.user) if effect.source else None
    return user is not None and user.readers != EVERYONE and tx.audience_of(effect) == EVERYONE
