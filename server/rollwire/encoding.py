"""JSON to and from clients, who may send anything."""

import json

import orjson

from rollwire.limits import LARGEST_MESSAGE
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json

TOO_LARGE = f"A message can be at most {LARGEST_MESSAGE // 1024} KiB."


def to_json(value: Json) -> bytes:
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:
        # A refusal can quote a lone surrogate, which only the slower encoder will write.
        return json.dumps(value).encode()


def from_json(sent: bytes) -> Json:
    """Lone surrogates and NaN are let through, so that the field that holds one can be named."""
    if len(sent) > LARGEST_MESSAGE:
        raise Refusal(TOO_LARGE, Code.TOO_LARGE)
    try:
        return _parse(sent)
    except RecursionError:
        raise Refusal("This message is nested too deeply.", Code.TOO_LARGE) from None
    except ValueError:
        raise Refusal("This message cannot be read as JSON.", Code.INVALID) from None


def refused(refusal: Refusal) -> Json:
    return {"ok": False, "error": refusal.as_error()}


def _parse(sent: bytes) -> Json:
    try:
        return orjson.loads(sent)
    except orjson.JSONDecodeError:
        return json.loads(sent)
