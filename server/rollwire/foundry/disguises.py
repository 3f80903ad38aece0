"""Which tokens are disguises. A tab that hides secrets has no true name to compare, so it asks."""

import re

from rollwire.foundry.senders import require_gm
from rollwire.live.live_table import LiveTable
from rollwire.live.subscriber import Subscriber
from rollwire.tables.replica import TableReplica
from rollwire_rules.d10.fights.showing import is_known
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Json, JsonObject, Shape, load
from rollwire_rules.table.characters import Character, CharacterId


class Token(Shape):
    character: CharacterId
    name: str


class Tokens(Shape):
    tokens: tuple[Token, ...]


def answer_disguises(live_table: LiveTable, subscriber: Subscriber, sent: Json) -> JsonObject:
    """The unseen characters whose tokens go by another name."""
    require_gm(live_table, subscriber)
    tokens = load(Tokens, sent).tokens
    return {"disguised": live_table.read(lambda replica: _disguised(replica, tokens))}


def _disguised(replica: TableReplica, tokens: tuple[Token, ...]) -> list[Json]:
    public = Transaction(replica.table, SPECTATOR, replica)
    return [
        token.character
        for token in tokens
        if (character := public.unfiltered_reader.find(Character, token.character))
        and not is_known(public, character)
        and _unnumbered(character.name) != _unnumbered(token.name)
    ]


def _unnumbered(name: str) -> str:
    """Rollwire calls a second wolf "Wolf 2", and Foundry "Wolf (2)"."""
    return re.sub(r"(?<!\d)\d+\)?$", "", name).rstrip(" (").casefold()
