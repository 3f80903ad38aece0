"""Ids for Foundry's documents. Every tab is given the same one, so writing twice doubles nothing."""

from hashlib import sha256
from typing import Annotated

from rollwire_rules.shapes import Field

# Tells apart the Foundry worlds that play at one table.
WorldKey = Annotated[str, Field(min=1, max=64)]


def document_id(*parts: object) -> str:
    """Foundry takes exactly sixteen letters and digits."""
    return sha256(" ".join(map(str, parts)).encode()).hexdigest()[:16]
