"""A line as phrases between punctuation, and a phrase as a name with its tags."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.sheets.typed.english import (
    BRACKET,
    could_name_an_ability,
    is_a_detail,
    is_a_sentence,
    is_a_title,
)
from rollwire_rules.d10.sheets.typed.scores import ScoreReader
from rollwire_rules.d10.sheets.typed.tags import LEVEL_WORD, NO_TAGS, TagReader, Tags
from rollwire_rules.d10.sheets.typed.vocabulary import Vocabulary

LONGEST_PHRASE = 300
# With no tag, a higher number is as likely to be money or a measure.
HIGHEST_LIKELY_LEVEL = 20

CONJUNCTIONS = ("and", "&", "or")
PUNCTUATION = re.compile(
    rf"""{BRACKET} | (?i:level|lvl|grade|basis):\ (?=\w)
    | (?P<mark> [;|•·:=—] | (?<![0-9]), | ,(?![0-9]{{3}}\b) | [._]{{2,}} | …+ | \s[-–]{{1,2}}\s
      | (?<=[0-9)\]]) (?:[-–.]\ |\ ?/(?![0-9])) | (?<=[a-z]{{4}})\.\  | \.$ )""",
    re.VERBOSE,
)
LIKELY_LEVEL = r"(?:1?[0-9]|20)"
# The "Sword" of "Sword4". "M16" and "RPG7" are too short for words, and "Base64" too high for a level.
BEFORE_ITS_LEVEL = rf"[^\s(\[\d]*(?:[^\W\d]{{2}}[a-z]|[^\W\d]{{4}})(?={LIKELY_LEVEL}(?:[\s(\[]|$))"
TOKEN = re.compile(
    rf"{BRACKET}|\+ ?[0-9]+\b|\b(?i:{LEVEL_WORD})[0-9]+\b|{BEFORE_ITS_LEVEL}|[^\s(\[]+|\S"
)
NUMBER_FIRST = re.compile(rf"(?P<level>{LIKELY_LEVEL}) (?P<name>[^\W\d].*)")
# Outside brackets, any other tag could as well be a word of the name, as in "Visual Basic 3".
BARE_TAG = re.compile(
    rf"(?:\+ ?|(?i:{LEVEL_WORD}))?[0-9.]+|[A-Z]{{2}}(?:[+/][A-Z]{{2}})*|[bde]|basic|difficult|extreme"
)


class Phrase(NamedTuple):
    text: str
    start: int
    end: int
    # The punctuation before it, with every dash as "-".
    after: str


@dataclass
class Mention:
    """Words that name an ability, or might."""

    text: str
    name: str
    tags: Tags
    definition: str = ""
    # Why the reader is not sure of it.
    doubt: str | None = None
    # Its level is joined to its name or comes before it, as a number in a person's name may.
    has_an_odd_level: bool = False

    @property
    def is_an_ability(self) -> bool:
        if not self.tags.make_an_ability or not re.search(r"[^\W\d]", self.name):
            return False
        if self.tags.is_tagged:
            return not is_a_sentence(self.name)
        return could_name_an_ability(self.name) and not is_a_detail(self.name)


def phrases_of(text: str) -> list[Phrase]:
    phrases, start, after = [], 0, ""
    marks = [(each.span(), each["mark"]) for each in PUNCTUATION.finditer(text) if each["mark"]]
    for (end, resume), mark in [*marks, ((len(text), len(text)), "")]:
        if words := text[start:end].strip():
            phrases.append(Phrase(words, start, end, after))
        start, after = resume, re.sub("[-–—]+", "-", mark.strip())
    return phrases


class PhraseReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.tags = TagReader(vocabulary.powers)
        self.scores = ScoreReader(vocabulary.totals)

    def opens_with_an_ability(self, text: str) -> bool:
        first = phrases_of(text[:LONGEST_PHRASE])[:1]
        if not first or self.scores.run_at(text, most=1):
            return False
        return self.mentions(first[0].text)[0].is_an_ability

    def mentions(self, phrase: str) -> list[Mention]:
        """One, unless several abilities stand in a row, as in "Sword 4 Dodge 3"."""
        if len(phrase) > LONGEST_PHRASE:
            return [Mention(phrase, phrase, NO_TAGS)]
        tokens = [(token, self._tags_of(token)) for token in TOKEN.finditer(phrase)]
        cuts = [
            place
            for place in range(2, len(tokens))
            if tokens[place - 1][1] and not tokens[place][1] and tokens[place][0][0][0] not in "(["
        ]
        if cuts:
            spans = zip([0, *cuts], [*cuts, len(tokens)], strict=True)
            several = [_mention(tokens[start:end]) for start, end in spans]
            is_joined = all(tokens[cut][0][0].lower() in CONJUNCTIONS for cut in cuts)
            if _stand_in_a_row(several, is_joined):
                for cut, mention in zip(cuts, several[1:], strict=True):
                    if tokens[cut][0][0] == "or":
                        mention.doubt = (
                            "It is offered in place of the one before it. Both are read."
                        )
                return several
            if any(
                tags and tags.is_tagged and token[0][0] in "(["
                for token, tags in tokens[: cuts[-1]]
            ):
                return [_with_words_after(several, phrase)]
        return [_mention(tokens)]

    def _tags_of(self, token: re.Match[str]) -> Tags | None:
        word, phrase = token[0], token.string
        is_shouted = word.isalpha() and phrase.isupper()
        follows_a_level = word.istitle() and phrase[: token.start()].rstrip()[-1:].isdigit()
        is_a_grade = follows_a_level and word.lower() in tuple(Grade)
        could_be = word[0] in "([" or is_a_grade or (BARE_TAG.fullmatch(word) and not is_shouted)
        return self.tags.read(word) if could_be else None


def _stand_in_a_row(mentions: list[Mention], is_joined: bool) -> bool:
    if not all(each.is_an_ability for each in mentions):
        return False
    all_have_levels = all(each.tags.level is not None for each in mentions)
    same_case = len({each.name[0].islower() for each in mentions}) == 1
    all_tagged = same_case and all(each.tags.is_tagged for each in mentions)
    if is_joined or all_have_levels or all_tagged:
        return True
    # "Bite 3 Claw (PF)" is two abilities, and "Area 51 Lore (IN)" is one.
    if not same_case or any((each.tags.level or 0) > HIGHEST_LIKELY_LEVEL for each in mentions):
        return False
    mentions[-1].doubt = "Read as an ability of its own, though no comma comes before it."
    return True


def _with_words_after(parts: list[Mention], phrase: str) -> Mention:
    """ "Bow (MA) Shoots arrows" has a definition. "Her wits (IN) are her fortune" is a sentence."""
    first = parts[0]
    rest = phrase[phrase.index(first.text) + len(first.text) :].strip()
    if first.is_an_ability and first.tags.is_tagged and rest[0].isupper():
        doubt = "The words after its tags are read as its definition."
        return Mention(phrase, first.name, first.tags, rest, doubt)
    return Mention(phrase, phrase, NO_TAGS)


def _mention(tokens: list[tuple[re.Match[str], Tags | None]]) -> Mention:
    """Tags are taken from the end. A bracket that holds none stays in the name."""
    if len(tokens) > 1 and tokens[0][0][0] in CONJUNCTIONS:
        tokens = tokens[1:]
    phrase, start = tokens[0][0].string, tokens[0][0].start()
    tags, asides, last = NO_TAGS, list[str](), len(tokens) - 1
    while last:
        token, more = tokens[last]
        if more and tags.has_room_for(more):
            tags = more | tags
        elif not more and token[0][0] in "([" and len(token[0]) > 1:
            asides.insert(0, token[0])
        else:
            break
        last -= 1
    name = " ".join([phrase[start : tokens[last][0].end()], *asides])
    doubt = (
        "It has two numbers. The last is read as its level." if last and tokens[last][1] else None
    )
    mention = Mention(phrase[start : tokens[-1][0].end()], name, tags, doubt=doubt)
    if tags.level is None:
        return _with_a_level_in_front(mention)
    if phrase[tokens[last][0].end() :][:1].isdigit():
        mention.doubt = "The number at the end of its name is read as its level."
        mention.has_an_odd_level = True
    return mention


def _with_a_level_in_front(mention: Mention) -> Mention:
    """ "3 Swim" is a level, "3 Daggers" a count, and "7 League Stride (PF)" a name."""
    parts = NUMBER_FIRST.fullmatch(mention.name)
    if not parts or not is_a_title(name := parts["name"]):
        return mention
    if mention.tags.is_tagged and " " in name:
        doubt = "Its first number is read as part of its name. If it is the level, put it last."
        return replace(mention, doubt=doubt)
    is_plural = name.lower().endswith("s") and not name.lower().endswith(("ss", "ics"))
    if is_plural and not mention.tags.is_tagged:
        return mention
    return replace(
        mention,
        name=name,
        tags=replace(mention.tags, level=int(parts["level"])),
        doubt="The number before its name is read as its level.",
        has_an_odd_level=True,
    )
