"""What one line says: scores, abilities with their definitions, and words that are neither."""

from dataclasses import replace
from typing import NamedTuple

from rollwire_rules.d10.sheets.typed.english import is_a_detail, is_a_title, is_in_lower_case
from rollwire_rules.d10.sheets.typed.phrases import (
    HIGHEST_LIKELY_LEVEL,
    Mention,
    Phrase,
    PhraseReader,
    phrases_of,
)
from rollwire_rules.d10.sheets.typed.scores import Score


class Unread(NamedTuple):
    text: str
    # True for "Age 24", which is plainly no ability, and so casts no doubt on its neighbours.
    is_a_detail: bool = False


Clause = Score | Mention | Unread


def clauses_of(text: str, reader: PhraseReader, *, is_listed: bool) -> list[Clause]:
    """`is_listed` says that abilities are expected here, so that a bare name is one."""
    clauses = _Walk(text, reader, is_listed).clauses()
    scores = [each for each in clauses if isinstance(each, Score)]
    mentions = [each for each in clauses if isinstance(each, Mention)]
    is_anchored = (
        len(scores) > 1
        or any(score.is_plainly_one for score in scores)
        or any(mention.tags.is_tagged for mention in mentions)
        or (is_listed and mentions)
    )
    has_prose = any(isinstance(each, Unread) and not each.is_a_detail for each in clauses)
    return (
        [Unread(text)] if not (scores or mentions) or (has_prose and not is_anchored) else clauses
    )


class _Walk:
    def __init__(self, text: str, reader: PhraseReader, is_listed: bool) -> None:
        self._text = text
        self._reader = reader
        self._is_listed = is_listed
        # What is still to be read, with the next phrase last.
        self._ahead = phrases_of(text)[::-1]
        self._found: list[Clause] = []
        self._unread_from = 0

    def clauses(self) -> list[Clause]:
        while self._ahead:
            if not self._take_scores():
                self._take_mention()
        return self._found

    def _take_scores(self) -> bool:
        run = self._reader.scores.run_at(self._text, self._ahead[-1].start)
        if not run:
            return False
        end = run[-1].match.end()
        rest = next((each for each in reversed(self._ahead) if each.end > end), None)
        if rest and rest.start < end:
            words = self._text[end : rest.end].lstrip(" )]").rstrip()
            if len(run) == 1 and self._tags_something(words):
                return False  # "Karma 3 (d)"
            rest = Phrase(words, end, rest.end, "")
        while self._ahead and self._ahead[-1].start < end:
            self._ahead.pop()
        if rest and rest.text and rest.start == end and rest not in self._ahead[-1:]:
            self._ahead.append(rest)
        self._found += run
        return True

    def _tags_something(self, words: str) -> bool:
        tags = self._reader.tags.read(words)
        return bool(tags and tags.is_tagged)

    def _take_mention(self) -> None:
        first = self._ahead.pop()
        if cut := self._reader.scores.start_after_a_level(self._text, first.start, first.end):
            self._ahead.append(Phrase(self._text[cut : first.end], cut, first.end, ""))
            first = first._replace(text=self._text[first.start : cut].strip(), end=cut)
        *others, mention = self._reader.mentions(first.text)
        self._found += others
        had_a_level = mention.tags.level is not None
        end = self._take_tags(mention, first.end)
        is_high = not mention.tags.is_tagged and (mention.tags.level or 0) > HIGHEST_LIKELY_LEVEL
        if is_high and not self._is_listed:
            if not had_a_level or is_in_lower_case(mention.name):
                return self._leave(first.start, end, is_a_detail=True)
            mention.doubt = "Read as an ability, though that is a high level."
        if not mention.is_an_ability:
            if is_a_detail(mention.name):
                return self._leave(first.start, self._take_value(end), is_a_detail=True)
            if not (self._is_listed and is_a_title(mention.name)) or self._is_a_label():
                return self._leave(first.start, end)
            mention.doubt = "It has no level, so it has its starting level."
        self._take_definition(mention)
        self._found.append(mention)
        return None

    def _take_tags(self, mention: Mention, end: int) -> int:
        """Takes the phrases that only add to it, as in "Swim, level 5" or "Bow | 4 | d"."""
        while self._ahead and (phrase := self._ahead[-1]).after != ".":
            tags = self._reader.tags.read(phrase.text)
            if tags is None or not mention.tags.has_room_for(tags) or self._is_a_score(mention):
                break
            mention.tags |= tags
            mention.text += self._text[end : phrase.end]
            end = self._ahead.pop().end
        return end

    def _is_a_score(self, mention: Mention) -> bool:
        """ "MA | 3" is a basis and a level only in a row that still lacks them."""
        phrase = self._ahead[-1]
        run = self._reader.scores.run_at(self._text, phrase.start, most=2)
        if len(run) != 1:
            return bool(run)
        is_in_cells = run[0].match["gap"].strip() in ("|", ",", ";")
        return not is_in_cells or mention.tags.level is not None or bool(mention.tags.basis)

    def _take_value(self, end: int) -> int:
        """The "Elf" of "Race: Elf"."""
        is_labelled = self._ahead and self._ahead[-1].after == ":"
        return self._ahead.pop().end if is_labelled else end

    def _is_a_label(self) -> bool:
        return bool(self._ahead) and self._ahead[-1].after == ":" and self._opens_a_list()

    def _opens_a_list(self) -> bool:
        phrase = self._ahead[-1]
        has_scores = self._reader.scores.run_at(self._text, phrase.start, most=1)
        return bool(has_scores) or self._reader.opens_with_an_ability(phrase.text)

    def _take_definition(self, mention: Mention) -> None:
        if not self._ahead or not self._defines(mention, self._ahead[-1]):
            return
        start = self._ahead.pop().start
        while self._ahead and not self._starts_afresh(self._ahead[-1]):
            self._ahead.pop()
        end = self._ahead[-1].start if self._ahead else len(self._text)
        words = self._text[start:end].strip(" ,;|")
        mention.definition = f"{mention.definition} {words}".strip()

    def _defines(self, mention: Mention, phrase: Phrase) -> bool:
        if phrase.after == ":" or mention.definition:
            return True
        if phrase.after not in ("-", "|", ",", ";") or not phrase.text[0].isalpha():
            return False
        following = self._reader.mentions(phrase.text)[0]
        if self._opens_a_list() or self._has_tags_next():
            return False
        if phrase.after == "-" or (phrase.after == "|" and not self._is_listed):
            return True
        # After a comma, a name is one more of a list, and only a lone ability has a definition.
        is_alone = not self._found and not is_a_title(following.name)
        return is_alone and (mention.tags.is_tagged or is_a_title(mention.name))

    def _has_tags_next(self) -> bool:
        return len(self._ahead) > 1 and self._reader.tags.read(self._ahead[-2].text) is not None

    def _starts_afresh(self, phrase: Phrase) -> bool:
        """A definition runs to the end of the line, or to the next tagged ability."""
        if phrase.after not in (".", ";", ",", "|") or phrase.text[-1] not in ")]0123456789":
            return False
        following = self._reader.mentions(phrase.text)[0]
        return following.tags.is_tagged and is_a_title(following.name)

    def _leave(self, start: int, end: int, *, is_a_detail: bool = False) -> None:
        """Neighbouring words that are not understood make one note."""
        if self._found and isinstance(last := self._found[-1], Unread):
            is_a_detail = is_a_detail and last.is_a_detail
            self._found.pop()
        else:
            self._unread_from = start
        self._found.append(Unread(self._text[self._unread_from : end].strip(), is_a_detail))


def with_its_label(label: Unread, mention: Mention) -> Mention:
    """ "Knowledge: Magic (IN)" is one name."""
    return replace(
        mention,
        name=f"{label.text}: {mention.name}",
        text=f"{label.text}: {mention.text}",
        doubt="The words before its colon are read as part of its name.",
    )
