"""How a person tells a name from a sentence, and a heading or a detail from an ability."""

import re
from enum import Enum, auto

from rollwire_rules.d10.abilities import Kind


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


JOINING_WORDS = _words("a an and at by de for from in of on or the to van von with without")
SENTENCE_WORDS = _words(
    """is are was were has have had gets gains can will must he she they we you it his her their my
    this these those here there"""
)
# An ability's name does not end in one of these, as "lives at 12" would.
LEADS_TO_A_NUMBER = JOINING_WORDS | _words("about aged after than over under since until x no")
# What sheets put a number to, other than abilities.
DETAILS = _words(
    """age born died height weight size sex gender eyes hair race class player campaign date lifespan
    population page pg p chapter section part table figure step term year month week day session
    round turn act scene episode room rule tier level lvl rank version edition revision copyright
    total subtotal cost price salary wage income money cash gold silver copper platinum coins
    credits crowns dollars royals gp sp cp xp exp experience points pips hp karma health wounds
    damage range rate movement move ac arrows bolts bullets ammo rations torches quantity qty
    number phone duration spent left remaining"""
)
# A line that opens with one of these and a number is a caption, whatever follows.
CAPTION = re.compile(r"(?P<label>[^\W\d]+) \d+ ?[:.–—-]")
SHEET = r"(?:character|record) (?:sheet|record)"
EDITION = r"(?:[ ,(-]*(?:v|version |rev\.? ?)?[0-9][0-9./-]*\)?)?"
TITLE = re.compile(rf"(?:[\w' ]{{0,40}} )?{SHEET}{EDITION}\W*", re.IGNORECASE)
# What a title has beside the name, as in "Character sheet: Mira" and "Mira - character sheet".
BESIDE_A_NAME = re.compile(rf"^{SHEET}(?::| [-–—|]| for) (?=\w)| [-–—|] {SHEET}$", re.IGNORECASE)
# Above a spreadsheet's rows, this says what the file is. Elsewhere "Franz List" is a name.
TABLE_TITLE = re.compile(
    r"(?:[^|]{0,60} )?(?:sheet|spreadsheet|table|list|report|export|roster|summary|overview|template"
    rf"|characters|heroes){EDITION}",
    re.IGNORECASE,
)
BRACKET = r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]"


class Section(Enum):
    """What a heading, or a label at the start of a line, says of the text under it."""

    NONE = auto()
    SCORES = auto()
    ABILITIES = auto()
    POWERS = auto()
    CONDITIONS = auto()
    GIFTS = auto()
    GEAR = auto()
    PROSE = auto()

    @property
    def kind(self) -> Kind | None:
        kinds = {"POWERS": Kind.POWER, "CONDITIONS": Kind.CONDITION, "GIFTS": Kind.GIFT}
        return kinds.get(self.name)

    @property
    def lists_abilities(self) -> bool:
        return self is Section.ABILITIES or self.kind is not None

    @property
    def holds_notes(self) -> bool:
        return self in (Section.GEAR, Section.PROSE)


HEADING_WORDS = {
    word: section
    for section, words in {
        Section.SCORES: "attributes stats statistics characteristics scores derived quantities",
        Section.ABILITIES: "skills abilities talents proficiencies",
        Section.POWERS: "powers spells",
        Section.CONDITIONS: "conditions advantages disadvantages",
        Section.GIFTS: "gifts",
        Section.GEAR: "equipment gear inventory items possessions belongings weapons loot",
        Section.PROSE: "notes note background backstory history description appearance personality "
        "biography bio story goals contacts prerequisites prerequisite requirements requires",
    }.items()
    for word in words.split()
}

NAME_AND_LEVEL = re.compile(r"[^\W\d][^:]* \d{1,2}(?: ?\([^:]*\))?")


def section_headed(text: str) -> Section | None:
    """For "Skills", "Racial abilities" or "Skills and powers"; None for what is no heading."""
    words = [word for word in re.split(r"[ ,&/]+", text.lower().strip(" :")) if word != "and"]
    if (
        not 0 < len(words) <= 4
        or words[-1] not in HEADING_WORDS
        or not all(map(str.isalpha, words))
    ):
        return None
    sections = {HEADING_WORDS[word] for word in words if word in HEADING_WORDS}
    if len(sections) > 1 and all(section.lists_abilities for section in sections):
        return Section.ABILITIES
    return HEADING_WORDS[words[-1]]


def section_labelled(label: str, rest: str) -> Section | None:
    """A label can be singular, as in "Gift: Flight 3", but "Condition: poor" is no ability."""
    of_many = HEADING_WORDS.get(f"{label.strip().lower()}s")
    if of_many and of_many.lists_abilities and NAME_AND_LEVEL.fullmatch(rest.strip()):
        return of_many
    return section_headed(label)


def _bare_words(text: str) -> list[str]:
    return re.sub(BRACKET, " ", text).split()


def _uncapitalised(words: list[str]) -> int:
    return sum(word[0].islower() and word not in JOINING_WORDS for word in words)


def is_a_sentence(text: str) -> bool:
    words = _bare_words(text)
    lower = _uncapitalised(words)
    if len(words) < 3 or not lower:
        return False
    has_a_subject_or_verb = any(word.lower() in SENTENCE_WORDS for word in words)
    return has_a_subject_or_verb or lower > 3 or text.endswith((".", "!", "?"))


def is_in_lower_case(text: str) -> bool:
    """Whether it goes on in small letters, as "Owes the guild" does."""
    return bool(_uncapitalised(_bare_words(text)[1:]))


def is_a_title(text: str) -> bool:
    """Whether it is written as a name is: one word, or a few with capitals."""
    words = _bare_words(text)
    if not 0 < len(words) <= 5 or not words[0][0].isalpha() or re.search(r"[\d:|,;]", text):
        return False
    return len(words) == 1 or not (words[0][0].islower() or _uncapitalised(words))


def is_a_detail(name: str) -> bool:
    """True of "Age" and "Starting gold", and not of "Animal Magnetism" or "Resist Damage"."""
    words = re.findall(r"[^\W\d]+", " ".join(_bare_words(name)).lower())
    qualifiers = _words("starting current max maximum base hit time pieces unspent character")
    is_counted = bool(words) and words[-1] in ("points", "rate", "cost", "pieces")
    return is_counted or (bool(DETAILS.intersection(words)) and set(words) <= DETAILS | qualifiers)


def could_name_an_ability(name: str) -> bool:
    """For words that have a number after them, and no tag to show that they are an ability."""
    words = _bare_words(name)
    if not words or words[-1] in LEADS_TO_A_NUMBER or words[0] in JOINING_WORDS:
        return False
    opens_a_sentence = words[0].lower() in SENTENCE_WORDS and not words[0].isupper()
    return not (opens_a_sentence or is_a_sentence(name) or _uncapitalised(words[1:]) > 2)
