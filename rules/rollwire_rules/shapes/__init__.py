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
from rollwire_rules.shapes.parts import Extensible, Part, flat
from rollwire_rules.shapes.schema import JsonSource
from rollwire_rules.shapes.spec import build
from rollwire_rules.shapes.store import UnknownStoredData, encode, plain, restore

__all__ = [
    "Amount",
    "Count",
    "Extensible",
    "Field",
    "Json",
    "JsonObject",
    "JsonSource",
    "Name",
    "Paragraph",
    "Part",
    "Seconds",
    "Sentence",
    "Shape",
    "UnknownStoredData",
    "build",
    "encode",
    "flat",
    "load",
    "plain",
    "restore",
]
