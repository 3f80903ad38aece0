"""Each shape is declared once. Its schema, its form and its TypeScript type are all derived."""

from rollwire_rules.shapes.declare import (
    Amount,
    Count,
    Field,
    Json,
    JsonObject,
    Name,
    Paragraph,
    Seconds,
    Sentence,
    Shape,
)
from rollwire_rules.shapes.load import load
from rollwire_rules.shapes.schema import Source
from rollwire_rules.shapes.store import encode, plain, restore

__all__ = [
    "Amount",
    "Count",
    "Field",
    "Json",
    "JsonObject",
    "Name",
    "Paragraph",
    "Seconds",
    "Sentence",
    "Shape",
    "Source",
    "encode",
    "load",
    "plain",
    "restore",
]
