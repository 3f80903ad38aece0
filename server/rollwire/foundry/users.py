"""The events by which a seat names its Foundry user, and a GM's tab vouches for one."""

from typing import Annotated

from rollwire.access.known_users import let_known_user_in, remember_user
from rollwire.foundry.senders import require_gm, require_seat
from rollwire.live.live_table import LiveTable
from rollwire.live.registry import TableRegistry
from rollwire.live.subscriber import Subscriber
from rollwire.stores.base import ChangeSignal
from rollwire_rules.shapes import Field, Json, JsonObject, Shape, load

Id = Annotated[str, Field(min=1, max=64)]


class FoundryUser(Shape):
    user: Id


class Vouching(FoundryUser):
    request: Id


def note_user(
    registry: TableRegistry, live_table: LiveTable, subscriber: Subscriber, sent: Json
) -> JsonObject:
    require_seat(live_table, subscriber)
    remember_user(registry.store, live_table.id, subscriber.seat.id, load(FoundryUser, sent).user)
    return {}


def vouch(
    registry: TableRegistry, live_table: LiveTable, subscriber: Subscriber, sent: Json
) -> JsonObject:
    require_gm(live_table, subscriber)
    vouching = load(Vouching, sent)
    let_known_user_in(registry.store, live_table.id, vouching.request, vouching.user)
    registry.notify_workers(live_table.id, ChangeSignal.PRESENCE)
    return {}
