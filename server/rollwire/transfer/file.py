"""The export file, in JSON Lines: a header, the log's entries, the portraits and an end mark."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryFile
from typing import IO, Annotated, Final, TypeVar

import orjson

from rollwire.fairness.pacing import pacer
from rollwire.limits import LARGEST_MESSAGE
from rollwire.stores.format import FORMAT
from rollwire.tables.portraits import check_exported
from rollwire.upgrade.table_upgrade import TableUpgrade, apply_changes, note_private_tallies
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import Seat
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import Field, Json, JsonObject, JsonSource, Shape, load, plain
from rollwire_rules.shapes.load import check_depth
from rollwire_rules.table.stories import EntryWithCards, FindEntry

S = TypeVar("S", bound=Shape)

SUFFIX: Final = ".rollwire.jsonl"
END: Final = {"end": True}
# Far more than a new entry can be, since format 1 had no cap.
LONGEST_LINE = 512 * 1024 * 1024
DEEPEST = 64
BYTE_ORDER_MARK = b"\xef\xbb\xbf"
OPENING: Final = b'{"rollwire_export"'
CUT_SHORT: Final = "The file is cut short here. Export or download it again."


class ExportHeader(Shape):
    rollwire_export: Annotated[int, Field(min=1)] = FORMAT
    table: Annotated[str, Field(min=1, max=64)]
    # The newest entry's number, and how many entries had drawn public dice by then.
    seq: Annotated[int, Field(min=1)]
    public_rolls: Annotated[int, Field(min=0)]
    # False when it holds only what a player or a spectator may see.
    whole: bool


class ExportedPortrait(Shape):
    portrait: str
    image: Annotated[str, Field(max=LARGEST_MESSAGE)]


def export_lines(
    table_id: str,
    newest: Entry,
    entries: Iterable[Entry],
    find: FindEntry,
    seat: Seat,
    *,
    version: int = FORMAT,
    portraits: Callable[[], JsonObject] = dict,
) -> Iterator[bytes]:
    yield header_line(table_id, newest, whole=seat.is_gm, version=version)
    for entry in entries:
        if seat.is_gm:
            yield whole_line(entry)
        elif view := EntryWithCards(RULEBOOK, entry, find).seen_by(seat):
            yield _line(plain(view))
    yield from closing_lines(portraits() if seat.is_gm else {})


def header_line(table_id: str, newest: Entry, *, whole: bool, version: int = FORMAT) -> bytes:
    header = ExportHeader(
        rollwire_export=version,
        table=table_id,
        seq=newest.seq,
        public_rolls=newest.public_rolls,
        whole=whole,
    )
    return _line(plain(header))


def closing_lines(portraits: JsonObject) -> Iterator[bytes]:
    for portrait, image in sorted(portraits.items()):
        yield _line(plain(ExportedPortrait(portrait=portrait, image=image)))
    yield _line(END)


def whole_line(entry: Entry) -> bytes:
    """Without before-images, which follow from the earlier entries."""
    written: JsonObject = plain(entry)
    for change in written["changes"]:
        change.pop("before", None)
    for fact in written["facts"]:
        fact.setdefault("value", None)
    return _line(written)


def _line(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)


class ExportFile:
    """Reads one line at a time, and remembers which."""

    def __init__(self, file: IO[bytes]) -> None:
        self.line = 1
        # Filled in as the entries are read.
        self.portraits: dict[str, str] = {}
        self._objects = self._read(file)
        with self.naming_the_line():
            self.header = _header(next(self._objects, {}))

    def __iter__(self) -> Iterator[JsonObject]:
        """The entries, in today's format. Iterate inside `naming_the_line`, to place any error."""
        if self.header.rollwire_export == FORMAT:
            return self._entries()
        return self._upgraded_entries() if self.header.whole else self._upgraded_views()

    def _upgraded_views(self) -> Iterator[JsonObject]:
        with TableUpgrade(()) as upgrade:
            yield from map(upgrade.view, self._entries())

    def _upgraded_entries(self) -> Iterator[JsonObject]:
        """An upgrade starts from the table's final records, so the entries are read twice."""
        live: dict[str, JsonObject] = {}
        private_tallies: dict[int, list[JsonObject]] = {}
        with TemporaryFile() as copy:
            for written in pacer.paced(self._entries()):
                apply_changes(written, live)
                note_private_tallies(written, private_tallies)
                copy.write(b"%d %b" % (self.line, _line(written)))
            last_line = self.line
            copy.seek(0)
            with TableUpgrade(live.values(), lambda seq: private_tallies.get(seq, [])) as upgrade:
                for line in copy:
                    number, _, text = line.partition(b" ")
                    self.line = int(number)
                    yield upgrade.entry(orjson.loads(text))
            self.line = last_line

    def _entries(self) -> Iterator[JsonObject]:
        for written in self._objects:
            if written == END:
                break
            if "portrait" in written:
                found = load_exported(ExportedPortrait, written)
                check_exported(found.portrait, found.image)
                self.portraits[found.portrait] = found.image
            else:
                yield written
        else:
            raise damaged(CUT_SHORT)
        if next(self._objects, None) is not None:
            raise damaged("There is more after the end of the export.")

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(f"Line {self.line}: {refusal.message}", refusal.code) from None

    def _read(self, file: IO[bytes]) -> Iterator[JsonObject]:
        for number in count(1):
            if not (line := file.readline(LONGEST_LINE)):
                return
            if text := line.removeprefix(BYTE_ORDER_MARK).strip():
                self.line = number
                is_export = number > 1 or OPENING.startswith(text[: len(OPENING)])
                yield _object(text, may_be_cut=is_export and not line.endswith(b"\n"))


def load_exported(shape: type[S], written: Json, name: str = "") -> S:
    return load(shape, written, JsonSource.EXPORT, name)


def damaged(message: str) -> Refusal:
    return Refusal(message, Code.INVALID)


def _object(text: bytes, *, may_be_cut: bool) -> JsonObject:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        # A whole file whose lines end in carriage returns alone also reads as one unended line.
        if may_be_cut and b"\r" not in text:
            raise damaged(CUT_SHORT) from None
        cause = f"{error.msg}, column {error.colno}"
        raise damaged(f"An export has one JSON object a line, in UTF-8 ({cause}).") from None
    if not isinstance(value, dict):
        raise damaged("An export has one JSON object a line, and this is not one.")
    # Most lines have too few brackets to be worth walking through.
    if text.count(b"{") + text.count(b"[") > DEEPEST:
        check_depth(value, DEEPEST)
    return value


def _header(written: JsonObject) -> ExportHeader:
    version = written.get("rollwire_export")
    if version is None:
        raise damaged("This is not an export of a Rollwire table.")
    if isinstance(version, int) and version > FORMAT:
        raise damaged("A newer Rollwire wrote this export. Upgrade this one to read it.")
    return load(ExportHeader, written)
