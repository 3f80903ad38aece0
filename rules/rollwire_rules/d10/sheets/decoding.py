"""People's files as text, for the command line and the page's file picker alike."""

from base64 import b64decode
from typing import Annotated

from charset_normalizer import from_bytes

from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Shape

# What Excel, Notepad and PowerShell write. The first that fits is taken: a sheet is too short to guess from.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decoded(content: bytes) -> str:
    # A sheet has more punctuation than prose does, so no reading is ruled out for looking untidy.
    readings = from_bytes(content, cp_isolation=ENCODINGS, threshold=100)
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        message = "This is not a text file. Save it as text or CSV in UTF-8, or paste what it says."
        raise Refusal(message, Code.INVALID)
    return str(text)


class FileText(Shape):
    text: str


class DecodeFile(Question, tag="file.decode"):
    """The text of a file in UTF-8, UTF-16 or Windows-1252, whose bytes are given in Base64."""

    who = Who.SEATED

    content: Annotated[str, Field(widget="none")]

    def answer(self, tx: Transaction) -> FileText:
        try:
            content = b64decode(self.content, validate=True)
        except ValueError:
            raise Refusal("This is not Base64.", Code.INVALID, field="content") from None
        return FileText(text=decoded(content))
