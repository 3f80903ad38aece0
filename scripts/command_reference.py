"""Writes docs/commands.md from the shapes of the commands."""

import json
from inspect import cleandoc
from pathlib import Path
from typing import Any

from rollwire_rules.d10.sheets.sheet import Sheet
from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.records import GAME
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import plain
from rollwire_rules.shapes.spec import FieldSpec, Sort, Spec, fields_of

TARGET = Path(__file__).parent.parent / "docs" / "commands.md"
SENDERS = {Who.GM: "GM", Who.SEATED: "Any seat", Who.ANYONE: "Anyone"}
INTRODUCTION = """# Command reference

Generated from the rules by `make docs`. [The protocol](protocol.md) says how to send these.
A field marked `?` can be left out. "Any seat" acts only for its own characters, and a question
stores nothing: its answer is the acknowledgement's `preview`.
"""


class Reference:
    def __init__(self) -> None:
        self.nested: list[Any] = [Sheet]

    def commands(self) -> list[str]:
        lines, topic = [], ""
        for tag, command in sorted(RULEBOOK.commands.items()):
            if command.who is Who.SERVER:
                continue
            if topic != (topic := tag.partition(".")[0]):
                lines += [
                    "",
                    f"## {topic}",
                    "",
                    "| Type | Who | Fields | Does |",
                    "| --- " * 4 + "|",
                ]
            who = SENDERS[command.who] + (", a question" if issubclass(command, Question) else "")
            about = " ".join(cleandoc(command.__doc__ or "").split())
            lines.append(f"| `{tag}` | {who} | {self.fields(command)} | {about} |")
        return lines

    def shapes(self) -> list[str]:
        rows = [f"| `{shape.__name__}` | {self.fields(shape)} |" for shape in self.nested]
        return ["", "## Nested shapes", "", "| Shape | Fields |", "| --- | --- |", *sorted(rows)]

    def fields(self, shape: Any) -> str:
        return "; ".join(map(self.field, fields_of(shape)))

    def field(self, field: FieldSpec) -> str:
        return f"`{field.name}{'' if field.required else '?'}` {self.kind(field.spec)}"

    def kind(self, spec: Spec) -> str:
        parts = [self.kind(part) for part in spec.parts]
        match spec.sort:
            case Sort.TEXT if spec.meta.refers == GAME:
                return "/".join(RULEBOOK.games)
            case Sort.TEXT if spec.meta.refers:
                return f"{spec.meta.refers.replace('_', ' ')} id"
            case Sort.INTEGER if spec.meta.widget == "seconds":
                return "seconds"
            case Sort.INTEGER if spec.meta.min is not None and spec.meta.max is not None:
                return f"{spec.meta.min} to {spec.meta.max}"
            case Sort.CHOICE:
                return "/".join(json.dumps(choice).strip('"') for choice in plain(spec.choices))
            case Sort.LIST:
                return f"list of {parts[0]}"
            case Sort.MAP:
                return f"map of {parts[0]} to {parts[1]}"
            case Sort.EITHER:
                return " or ".join(parts)
            case Sort.FAMILY:
                return f"[{spec.source.family}](rules/in-media-res.md)"
            case Sort.SHAPE if spec.source.tag:
                return f"a `{spec.source.tag}` command"
            case Sort.SHAPE:
                if spec.source not in self.nested:
                    self.nested.append(spec.source)
                return f"`{spec.source.__name__}`"
        return spec.sort.value


def page() -> str:
    reference = Reference()
    return INTRODUCTION + "\n".join([*reference.commands(), *reference.shapes()]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(page(), encoding="utf-8")
