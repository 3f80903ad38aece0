"""The one error that the rules raise."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum


class Code(StrEnum):
    INVALID = "invalid"
    UNKNOWN_COMMAND = "unknown_command"
    UNAUTHORIZED = "unauthorized"
    FORBIDDEN = "forbidden"
    NOT_FOUND = "not_found"
    REFUSED = "refused"
    CONFLICT = "conflict"
    TOO_LARGE = "too_large"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"
    INTERNAL = "internal"


class Refusal(Exception):
    """A command that cannot be carried out. `engine.decide` keeps secrets out of its message."""

    def __init__(
        self,
        message: str,
        code: Code = Code.REFUSED,
        *,
        field: str | None = None,
        fields: dict[str, list[str]] | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.fields = {field: [message]} if field else fields

    def as_error(self) -> dict[str, object]:
        error: dict[str, object] = {"code": self.code.value, "message": self.message}
        return error | {"fields": self.fields} if self.fields else error


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """A refusal from within is laid on this field of the command, so a form shows it there."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.message, refusal.code, field=field) from None
