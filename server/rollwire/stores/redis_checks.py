"""What is asked of a Redis at the start, so that it does not fail in the middle of a game."""

from typing import Final

from redis import exceptions

from rollwire.stores.format import StoreUnusable
from rollwire.stores.redis_connection import Call, RedisConnection
from rollwire.stores.redis_keys import SIGNALS

# Each call, with the rights that it needs. Workers ignore the empty signal.
SIGNALLING: Final[dict[Call, str]] = {
    ("PUBSUB", "NUMSUB", SIGNALS): "`+pubsub`",
    ("PUBLISH", SIGNALS, ""): f"`+publish` and the channel `&{SIGNALS}`",
    ("SUBSCRIBE", SIGNALS): f"`+subscribe` and the channel `&{SIGNALS}`",
}


def refuse_a_cluster(redis: RedisConnection) -> None:
    try:
        is_cluster = b"cluster_enabled:1" in redis.call_apart(("INFO", "cluster"))
    except exceptions.ResponseError:
        return  # This Redis hides what it is.
    if is_cluster:
        raise StoreUnusable(
            "Redis Cluster is not supported. Give --redis a single Redis or Valkey."
        )


def check_it_can_signal(redis: RedisConnection) -> None:
    for call, rights in SIGNALLING.items():
        try:
            redis.call_apart(call)
        except exceptions.ResponseError as error:
            raise StoreUnusable(
                f"This Redis user may not {call[0]}, which workers use to tell each other of "
                f"changes. Give it {rights}, with ACL SETUSER."
            ) from error
