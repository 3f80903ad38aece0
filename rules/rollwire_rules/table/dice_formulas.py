"""The grammar of plain dice. Every refusal is made here, so that none comes after a die."""

import re
from dataclasses import dataclass, replace

from rollwire_rules.refusal import Code, Refusal, blaming

MOST_DICE = 100
MOST_SIDES = 1000

AS_TYPED = str.maketrans(dict.fromkeys("−‐‑‒–—－", "-") | {"＋": "+", "≥": ">=", "≤": "<="})
CHAT_COMMAND = re.compile(r"\s*/r(?:oll)?(?![a-z]{2})", re.IGNORECASE)
TERM = re.compile(
    r"""\s* (?P<signs>(?:[-+]\s*){0,2})
    (?: (?P<count>[0-9]*) d (?P<sides>[0-9]+|%) | (?P<number>[0-9]{1,6}) )""",
    re.VERBOSE | re.IGNORECASE,
)
COMPARISON = r"(?:[<>]=?|=)"
MODIFIER = re.compile(
    rf"""(?P<pick>[kd][hl]?) (?P<picked>[0-9]*)
    | (?P<explodes> ! (?:[0-9]+)? | x (?:{COMPARISON}[0-9]+)? )
    | (?P<rerolls> r[ro]? (?:{COMPARISON}?[0-9]+)? )
    | (?P<succeeds> (?:cs|\s*) {COMPARISON} \s* [0-9]+ )""",
    re.VERBOSE | re.IGNORECASE,
)
FACES = re.compile(rf"(?P<comparison>{COMPARISON}?)\s*(?P<face>[0-9]+)")
# Words that hold more dice or sums are no label: taking them as one would give a wrong total.
LABEL = re.compile(
    r"""\s*\#\s* (?P<marked>.*)
    | \s+ (?! (?:[kd][hl]|[kdrx]|r[ro]|cs) (?:\s*[0-9<>=]|$) | .*(?:[-+]\s*[0-9]|\b[0-9]*d[0-9%]) )
      (?P<words> [(\["“']? [^\W\d] .* )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True, kw_only=True)
class DiceTerm:
    """Some like dice. Each range holds the faces on which that thing happens."""

    sign: int
    count: int
    sides: int
    # The highest count, or the `lowest`: `keep` of them, or else all but `drop`.
    keep: int = 0
    drop: int = 0
    lowest: bool = False
    explodes: range = range(0)
    rerolls: range = range(0)
    rerolls_again: bool = False
    succeeds: range = range(0)


@dataclass(frozen=True, kw_only=True)
class DiceFormula:
    text: str
    terms: tuple[DiceTerm, ...]
    plus: int
    label: str | None


def read_formula(text: str, field: str = "formula") -> DiceFormula:
    """Takes a whole chat line too, such as `/r 1d20+6 dex save`."""
    with blaming(field):
        command = CHAT_COMMAND.match(text)
        return _read(text[command.end() if command else 0 :].strip())


def _read(written: str) -> DiceFormula:
    text = written.translate(AS_TYPED)
    terms, plus, place = [], 0, 0
    while (match := TERM.match(text, place)) and (match["signs"] or not place):
        place = match.end()
        sign = (-1) ** match["signs"].count("-")
        if match["number"]:
            plus += sign * int(match["number"])
            continue
        term, seen = _bare_term(match, sign), set[str | None]()
        while (modifier := MODIFIER.match(text, place)) and modifier.lastgroup not in seen:
            seen.add(modifier.lastgroup)
            term, place = _modified(term, modifier), modifier.end()
        terms.append(term)
    label = _label(written, text[place:]) if place else None
    if not terms:
        raise Refusal("There are no dice in that. Try 3d10+2.", Code.INVALID)
    if sum(term.count for term in terms) > MOST_DICE:
        raise Refusal(f"At most {MOST_DICE} dice are rolled at once.", Code.TOO_LARGE)
    if len({bool(term.succeeds) for term in terms}) > 1:
        raise Refusal("Count successes on all of the dice, or on none.", Code.INVALID)
    formula = "".join(text[:place].lower().split())
    formula = formula.replace("+-", "-").replace("-+", "-").replace("--", "+").replace("++", "+")
    return DiceFormula(text=formula, terms=tuple(terms), plus=plus, label=label)


def _label(written: str, rest: str) -> str | None:
    if not rest:
        return None
    found = LABEL.fullmatch(rest)
    if found is None:
        message = f"“{rest.strip()}” cannot be read as dice. Try 3d10+2, with any words last."
        raise Refusal(message, Code.INVALID)
    # The label keeps its own dashes and signs, so it is cut from the text as it was written.
    length = len(found["marked"] or found["words"] or "")
    endings = (written[start:] for start in range(len(written) + 1))
    return next(each for each in endings if len(each.translate(AS_TYPED)) <= length) or None


def _bare_term(match: re.Match[str], sign: int) -> DiceTerm:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if count < 1 or not 2 <= sides <= MOST_SIDES:
        raise Refusal(f"Roll at least one die, of 2 to {MOST_SIDES} sides.", Code.INVALID)
    return DiceTerm(sign=sign, count=count, sides=sides)


def _modified(term: DiceTerm, modifier: re.Match[str]) -> DiceTerm:
    written = modifier[0].strip().lower()
    if modifier["pick"]:
        return _picking(term, modifier["pick"].lower(), int(modifier["picked"] or 1))
    faces = _faces(written, term.sides, otherwise=1 if modifier["rerolls"] else term.sides)
    if modifier["succeeds"]:
        return replace(term, succeeds=faces)
    if len(faces) == term.sides:
        raise Refusal(f"“{written}” takes in every face of a d{term.sides}.", Code.INVALID)
    if modifier["explodes"]:
        return replace(term, explodes=faces)
    return replace(term, rerolls=faces, rerolls_again=written.startswith("rr"))


def _picking(term: DiceTerm, pick: str, picked: int) -> DiceTerm:
    keeps = pick.startswith("k")
    if not 1 <= (picked if keeps else term.count - picked) <= term.count:
        message = f"{term.count}d{term.sides} must keep from 1 to {term.count} of its dice."
        raise Refusal(message, Code.INVALID)
    term = replace(term, lowest=pick in ("kl", "dh"))
    return replace(term, keep=picked) if keeps else replace(term, drop=picked)


def _faces(written: str, sides: int, otherwise: int) -> range:
    named = FACES.search(written)
    face = int(named["face"]) if named else otherwise
    spans = {">": (face + 1, sides), ">=": (face, sides), "<": (1, face - 1), "<=": (1, face)}
    low, high = spans.get(named["comparison"] if named else "", (face, face))
    faces = range(max(1, low), min(sides, high) + 1)
    if not faces:
        raise Refusal(f"No face of a d{sides} fits “{written}”.", Code.INVALID)
    return faces
