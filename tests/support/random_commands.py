"""Random fields for any command, drawn from its own shape."""

from enum import Enum

from rollwire_rules.engine.records import Record
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes.spec import Sort, fields_of


def value_for(spec, table, chance, name=""):
    """A value that the schema takes, and that often names something really at the table."""
    meta = spec.meta
    match spec.sort:
        case Sort.TEXT if meta.refers or name == "record":
            kind = RULEBOOK.records.get(meta.refers, Record)
            ids = [r.id for r in table.memory.table.records.values() if isinstance(r, kind)]
            return chance.choice(ids or ["missing"])
        case Sort.TEXT:
            return chance.choice(["Bow", "level", "3d6", "Ash\nPF: 2\nBow 2"])
        case Sort.INTEGER | Sort.NUMBER:
            low, high = meta.min or 0, 10**6 if meta.max is None else meta.max
            usual = (
                table.memory.table.seq - chance.randrange(3)
                if name == "seq"
                else chance.randrange(9)
            )
            return min(high, max(low, chance.choice([low, high, usual, usual, usual])))
        case Sort.FLAG:
            return chance.random() < 0.5
        case Sort.CHOICE:
            choice = chance.choice(spec.choices)
            return choice.value if isinstance(choice, Enum) else choice
        case Sort.LIST:
            count = max(meta.min or 0, chance.randrange(3))
            return [value_for(spec.parts[0], table, chance) for _ in range(count)]
        case Sort.EITHER:
            return value_for(chance.choice(spec.parts), table, chance)
        case Sort.SHAPE:
            return fields_for(spec.source, table, chance)
        case Sort.FAMILY:
            tag = chance.choice(sorted(spec.source.members))
            return {spec.source.family: tag} | fields_for(spec.source.members[tag], table, chance)
    return {} if spec.sort is Sort.MAP else chance.randrange(5)


def fields_for(shape, table, chance):
    fields = fields_of(shape)
    return {
        field.name: value_for(field.spec, table, chance, field.name)
        for field in fields
        if field.required or chance.random() < 1.5 / (len(fields) + 2)
    }
