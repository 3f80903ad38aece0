"""Writes web/generated/protocol.ts: the type of every command, record, fact, answer and catalogue part."""

import json
from pathlib import Path
from typing import Any, get_type_hints

from rollwire.foundry.board import Board
from rollwire_rules.d10.rolling.reopening import WORKINGS
from rollwire_rules.d10.sheets.sheet import Sheet
from rollwire_rules.engine.catalogue import catalogue_parts
from rollwire_rules.engine.commands import Command, Question
from rollwire_rules.engine.facts import NOTICE
from rollwire_rules.engine.records import GAME, Record
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import Shape, plain
from rollwire_rules.shapes.spec import Sort, Spec, fields_of, spec_of
from rollwire_rules.table.sessions.recap import Recap

TARGET = Path(__file__).parent.parent / "web" / "generated" / "protocol.ts"
SCALARS = {
    Sort.TEXT: "string",
    Sort.INTEGER: "number",
    Sort.NUMBER: "number",
    Sort.FLAG: "boolean",
    Sort.JSON: "unknown",
}
RENAMED = {Record: "AnyRecord", Command: "AnyCommand"}


class Declarations:
    """Each shape twice: as the server sends it, and as `NameIn`, where defaults may be left out."""

    def __init__(self) -> None:
        self.written: dict[str, str] = {}
        self._sources: dict[str, Any] = {}

    def type_of(self, spec: Spec, suffix: str) -> str:
        parts = [self.type_of(part, suffix) for part in spec.parts]
        match spec.sort:
            case Sort.TEXT if spec.meta.refers == GAME:
                self.written["Game"] = _union(tuple(RULEBOOK.games))
                return "Game"
            case Sort.CHOICE if spec.source:
                name = self._name(spec.source)
                self.written[name] = _union(spec.choices)
                return name
            case Sort.CHOICE:
                return _union(spec.choices)
            case Sort.LIST:
                return f"({parts[0]})[]"
            case Sort.MAP if parts[0] != "string":
                return f"Partial<Record<{parts[0]}, {parts[1]}>>"
            case Sort.MAP:
                return f"Record<string, {parts[1]}>"
            case Sort.EITHER:
                return " | ".join(parts)
            case Sort.SHAPE | Sort.FAMILY:
                return self.declare(spec.source, suffix)
        return SCALARS[spec.sort]

    def declare(self, shape: Any, suffix: str = "") -> str:
        name = self._name(shape) + suffix
        if name not in self.written:
            self.written[name] = ""
            self.written[name] = self._body(shape, suffix)
        return name

    def _body(self, shape: Any, suffix: str) -> str:
        if "members" in vars(shape):
            members = (self.declare(member, suffix) for member in shape.members.values())
            return " | ".join(members) or "never"
        lines = [f'{shape.family}: "{shape.tag}"'] if shape.tag else []
        for field in fields_of(shape):
            optional = not field.required if suffix else field.spec.nullable
            mark = "?" if optional or field.spec.meta.secret else ""
            lines.append(f"{field.name}{mark}: {self.type_of(field.spec, suffix)}")
        return "{\n" + "".join(f"  {line};\n" for line in lines) + "}"

    def _name(self, source: Any) -> str:
        """Where two classes share a name, the later one's is prefixed with its module's."""
        name: str = RENAMED.get(source, source.__name__)
        if self._sources.setdefault(name, source) is source:
            return name
        return str(source.__module__.rpartition(".")[2].title().replace("_", "") + name)


def _union(choices: tuple[Any, ...]) -> str:
    return " | ".join(json.dumps(choice) for choice in plain(choices))


def _shapes(root: type[Shape]) -> list[type[Shape]]:
    return [each for shape in root.__subclasses__() for each in (shape, *_shapes(shape))]


def main() -> None:
    declared = Declarations()

    def returned(function: Any) -> str:
        return declared.type_of(spec_of(get_type_hints(function)["return"]), "")

    questions = {tag: c for tag, c in RULEBOOK.commands.items() if issubclass(c, Question)}
    maps = {
        "Records": {tag: declared.declare(kind) for tag, kind in RULEBOOK.records.items()},
        "Commands": {tag: declared.declare(c, "In") for tag, c in RULEBOOK.commands.items()},
        "Answers": {tag: returned(question.answer) for tag, question in questions.items()},
        "Catalogue": {part.__name__: returned(part) for part in catalogue_parts(RULEBOOK)},
    }
    # Nobody is sent a roll's workings, and a seat's notices come as one list.
    kinds = {name: key.kind for name, key in RULEBOOK.facts.items() if key is not WORKINGS}
    kinds[NOTICE.name] = tuple[str, ...]
    maps["Facts"] = {name: declared.type_of(spec_of(kind), "") for name, kind in kinds.items()}
    declared.declare(Command, "In")
    declared.declare(Sheet, "In")
    declared.declare(Recap)
    for shape in _shapes(Shape):
        is_internal = shape.__module__.endswith((".attempt", ".decide", ".entries", ".workings"))
        if shape.__module__.startswith("rollwire_rules.") and not is_internal:
            declared.declare(shape)
    declared.declare(Board)
    text = "".join(f"export type {name} = {body};\n" for name, body in declared.written.items())
    for name, members in maps.items():
        body = "".join(f'  "{key}": {value};\n' for key, value in members.items())
        text += f"export interface {name} {{\n{body}}}\n"
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
