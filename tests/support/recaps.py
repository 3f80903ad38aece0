"""A recap of a table in memory, as one of its seats is sent it."""

from rollwire_rules.shapes import plain
from rollwire_rules.table.sessions.excerpt import excerpt_of
from rollwire_rules.table.sessions.markdown import markdown_of
from rollwire_rules.table.sessions.recap import recap_of
from support.play import as_sent


def _recap(sitter, number):
    memory = sitter.table.memory
    excerpt = excerpt_of(memory.table, number)
    entries = memory.entries[excerpt.session.first - 1 : excerpt.last]
    return recap_of(excerpt, sitter.seat, entries, memory)


def recap_for(sitter, number=None):
    return as_sent(plain(_recap(sitter, number)))


def markdown_for(sitter, number=None):
    return markdown_of(_recap(sitter, number))


def lines_on(topic, sitter, number=None):
    """Each as its text, verdict, detail and note, as far as it has them."""
    parts = (part for part in recap_for(sitter, number).parts if part.topic == topic)
    fields = ("text", "verdict", "detail", "note")
    return [tuple(line[f] for f in fields if f in line) for part in parts for line in part.lines]
