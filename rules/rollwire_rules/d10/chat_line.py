"""The one grammar for a typed line, on the page and in Foundry's chat: /r 3d6, /rw Bow, /w Ann …"""

import re
from collections.abc import Callable
from typing import Literal

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.sheets.typed.english import JOINING_WORDS
from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.records import Seat
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject, Shape
from rollwire_rules.table.characters import party
from rollwire_rules.table.messages import MessageText
from rollwire_rules.table.seats import seated
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import folded, listed

SLASHED = re.compile(r"/(\S*)\s*(.*)", re.DOTALL)
# Foundry's /r3d6, with no space.
DICE_RUN_ON = re.compile(r"^(/r)(?=[0-9]*d[0-9%])", re.IGNORECASE)
# A plus between two names, but not one that is part of a name, as in "C++".
BETWEEN_NAMES = re.compile(r" \+ |(?<=[^ +])\+(?=[^ +])")
BEFORE_THE_ATTEMPT = re.compile(r"(?:^| )#(?: |$)")
# What is left of a slip: nothing, a stray plus, or a number as in "Bow + 2" and "Bow -2".
NO_NAME = re.compile(r"^$|^\+| \+$|^\d+$|(^| )[-\u2212\u2013] ?\d+$| \+\d+$")
STARTS_A_MODIFIER = re.compile(r"(secret)?mod( |$)", re.IGNORECASE)
MODIFIER = re.compile(r"(secret)?mod ([-+\u2212\u2013]?[0-9]{1,9}) (.+)", re.IGNORECASE)
ASKING = re.compile(r"ask(?: (.+))?", re.IGNORECASE)
NAME_WORD = re.compile(r'[^ ,:@"()\[\]]+')


class Usage(Shape):
    example: str
    does: str


USAGE = (
    Usage(example="/r 3d6+1", does="Rolls plain dice"),
    Usage(example="/gmroll 3d6", does="For you and the GM. With /blindroll, for the GM alone"),
    Usage(example="/rw Bow + Dexterity # At the rope", does="Rolls an ability with its helpers"),
    Usage(example="/w Ann The door is ajar", does="Whispers to a seat"),
    Usage(example="/gm I pocket the key", does="Whispers to the GM"),
)
GM_USAGE = (
    Usage(example="/aloud Night falls", does="Speaks to the spectators too"),
    Usage(example="/rw mod -2 Darkness", does="Pushes a modifier to the party's next rolls"),
    Usage(example="/rw secretmod -2 Cursed", does="The same, hidden"),
    Usage(example="/rw ask Climb # The cliff", does="Asks the party for a roll"),
)


class LineReading(Shape):
    """A command to send, or a view to open."""

    # A roll still needs its `character`, and a modifier those whom it is for.
    command: JsonObject | None = None
    opens: Literal["sheets", "help"] | None = None
    usage: tuple[Usage, ...] | None = None


def _sending(tag: str, **fields: object) -> LineReading:
    return LineReading(command={"type": tag, **fields})


def _unreadable(advice: str) -> Refusal:
    return Refusal(advice, Code.INVALID)


def _help(tx: Transaction, words: str = "") -> LineReading:
    return LineReading(opens="help", usage=USAGE + (GM_USAGE if tx.actor.is_gm else ()))


Reader = Callable[[Transaction, str], LineReading]


def _dice(**visibility: Visibility) -> Reader:
    def read(tx: Transaction, words: str) -> LineReading:
        if not words:
            raise _unreadable("Say which dice, as in /r 3d6.")
        return _sending("dice.roll", formula=words, **visibility)

    return read


def _rollwire(tx: Transaction, words: str) -> LineReading:
    words = " ".join(words.split())
    if not words:
        return LineReading(opens="sheets")
    if folded(words) == "help":
        return _help(tx)
    names, *rest = BEFORE_THE_ATTEMPT.split(words, maxsplit=1)
    attempt = "".join(rest)
    primary, *helpers = (name.strip() for name in BETWEEN_NAMES.split(names))
    if STARTS_A_MODIFIER.match(words) and not _is_an_ability(tx, primary):
        return _modifier(words)
    if (asking := ASKING.fullmatch(primary)) and not _is_an_ability(tx, primary):
        return _request(tx, asking[1], attempt, helpers)
    if any(_is_a_slip(tx, name) for name in (primary, *helpers)):
        raise _unreadable("Name only abilities, as in /rw Bow + Dexterity # At the rope.")
    return _sending("roll", primary=primary, helpers=helpers, attempt=attempt)


def _is_an_ability(tx: Transaction, name: str) -> bool:
    """One may well be called "Ask Around" or "Mod Cars"."""
    return any(folded(ability.name) == folded(name) for ability in tx.all(Ability))


def _is_a_slip(tx: Transaction, name: str) -> bool:
    return bool(NO_NAME.search(name)) and not _is_an_ability(tx, name)


def _request(tx: Transaction, primary: str | None, attempt: str, helpers: list[str]) -> LineReading:
    if helpers:
        raise _unreadable("Ask for one ability. The players pick their own helpers.")
    if primary and _is_a_slip(tx, primary):
        raise _unreadable("Name one ability, as in /rw ask Climb # The cliff.")
    characters = [each.id for each in party(tx)]
    return _sending("request.make", characters=characters, primary=primary, attempt=attempt)


def _modifier(words: str) -> LineReading:
    match = MODIFIER.fullmatch(words)
    if match is None:
        raise _unreadable("Give a number and a label, as in /rw mod -2 Darkness.")
    secret, value, label = match.groups()
    return _sending("modifier.push", value=int(folded(value)), label=label, hidden=bool(secret))


def _saying(words: str, **fields: object) -> LineReading:
    if not words:
        raise _unreadable("There is nothing to say yet. Type it after that.")
    return _sending("message.send", text=words, **fields)


def _aloud(tx: Transaction, words: str) -> LineReading:
    return _saying(words, aloud=True)


def _to_the_gm(tx: Transaction, words: str) -> LineReading:
    return _saying(words, to=next(seat.id for seat in seated(tx) if seat.is_gm))


def _whisper(tx: Transaction, words: str) -> LineReading:
    """The longest run of words that names a seat, so that "Ann Lee" is never taken for Ann.

    A character of the party stands for its player, unless a seat has that name. Failing a whole
    name, a part of one will do, if it fits only one person.
    """
    seats = {seat.id: seat for seat in seated(tx)}
    names = [(seat.name, seat) for seat in seats.values()]
    taken = {"gm", *(folded(name) for name, _ in names)}
    names += [
        (each.name, seats[each.owner])
        for each in party(tx)
        if each.owner in seats and folded(each.name) not in taken
    ]
    for typed, rest in _openings(words):
        spellings = _spellings(typed)
        hearers = [seat for name, seat in names if folded(name) in spellings]
        if len(hearers) > 1:
            raise _unreadable(f"Several are called {typed}. Pick a seat in the list.")
        if hearers:
            return _saying(rest, to=hearers[0].id)
        if "gm" in spellings:
            return _to_the_gm(tx, rest)
    return _by_part_of_a_name(words, names)


def _openings(words: str) -> list[tuple[str, str]]:
    """Each way to split the words into a name and a message, the longest name first."""
    ends = [word.end() for word in re.finditer(r"\S+", words)][:20]
    return [(words[:end], words[end:].strip()) for end in reversed(ends)]


def _spellings(name: str) -> tuple[str, str]:
    typed = folded(name)
    return typed, typed.rstrip(",:").strip('@[]"')


def _is_part_of(name: str, typed: str) -> bool:
    """Whole words only. A message that opens with "the" is not meant for Mira the Bold."""
    part, whole = (NAME_WORD.findall(folded(each)) for each in (typed, name))
    if not part or part[-1] in JOINING_WORDS:
        return False
    starts = [0] if part[0] in JOINING_WORDS else range(len(whole))
    return any(whole[at : at + len(part)] == part for at in starts)


def _by_part_of_a_name(words: str, names: list[tuple[str, Seat]]) -> LineReading:
    for typed, rest in _openings(words):
        fitting = [(name, seat) for name, seat in names if _is_part_of(name, typed)]
        hearers = {seat.id for _, seat in fitting}
        if len(hearers) > 1:
            candidates = listed(sorted({name for name, _ in fitting}), "or")
            raise _unreadable(f"Do you mean {candidates}? Type the whole name.")
        if hearers:
            return _saying(rest, to=hearers.pop())
    raise _unreadable("Start with the name of someone at the table, as in /w Ann Hello.")


READERS: dict[str, Reader] = {
    **dict.fromkeys(("r", "roll"), _dice()),
    **dict.fromkeys(("gmr", "gmroll"), _dice(visibility=Visibility.GM)),
    **dict.fromkeys(("br", "blindroll"), _dice(visibility=Visibility.BLIND)),
    **dict.fromkeys(("w", "whisper"), _whisper),
    **dict.fromkeys(("", "?", "help"), _help),
    "rw": _rollwire,
    "gm": _to_the_gm,
    "aloud": _aloud,
}


class ReadLine(Question, tag="line.read"):
    """What a typed line means: `/r 3d6`, `/rw Bow + Dexterity`, `/w Ann Hello`, or a plain message.

    Send the answer's `command`. `/help` is answered with every form.
    """

    who = Who.SEATED

    text: MessageText

    def answer(self, tx: Transaction) -> LineReading:
        match = SLASHED.fullmatch(DICE_RUN_ON.sub(r"\1 ", self.text))
        if match is None:
            return _saying(self.text)
        verb, words = match.groups()
        if verb.lower() not in READERS:
            # Never passed on as a message, since it may be a mistyped whisper.
            raise _unreadable(f"There is no /{verb[:30]}. Type /help to see what there is.")
        return READERS[verb.lower()](tx, words)
