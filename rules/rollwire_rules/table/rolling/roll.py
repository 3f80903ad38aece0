"""The `roll` command: check, resolve and pay, all or nothing."""

from typing import Annotated

from rollwire_rules.borigon.checks import SIDES, Outcome, chances
from rollwire_rules.borigon.power_parts import PowerChoices
from rollwire_rules.borigon.skill_parts import SkillChoices
from rollwire_rules.engine.commands import Command, Who, gm_only
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.parts import OptionChoices
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Sentence, Shape
from rollwire_rules.table.abilities import AbilityName, Kind, abilities_called, ability_named
from rollwire_rules.table.characters import Character, CharacterId, controlled
from rollwire_rules.table.parts import TableChoices
from rollwire_rules.table.pending import resume_if_pending, takes_time
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.table.rolling.attempt import (
    Attempt,
    Source,
    after_a_ten,
    audience_for,
    diverting,
    other_sources,
    preparing,
)
from rollwire_rules.table.rolling.card import Worked
from rollwire_rules.table.rolling.lines import (
    Applicability,
    Difficulty,
    GradeBonus,
    Judgement,
    Line,
    NamedBand,
    total_of,
)
from rollwire_rules.table.rolling.settling import settle
from rollwire_rules.table.rolling.workings import Verdict, Visibility, Workings

LEAST_RESULT = {
    Outcome.SUCCESS: 1,
    Outcome.THREE_QUARTERS: 0,
    Outcome.HALF: -1,
    Outcome.QUARTER: -2,
    Outcome.FAILURE: -3,
}


class Forecast(Shape):
    """A roll's preview, from what the seat may know."""

    lines: tuple[Line, ...]
    total: int
    odds: dict[Outcome, float]
    effect_lines: tuple[Line, ...]
    remarks: tuple[str, ...]
    seconds: int


class Roll(Command, TableChoices, OptionChoices, PowerChoices, SkillChoices, tag="roll"):
    """Uses an ability. One that takes more than a round is only begun: once it is ready, send
    it again, or `begun.finish`.

    A player's `by_word` asks the GM to rule in place of the die; the GM's `ruling` does so.
    """

    who = Who.SEATED

    character: CharacterId
    primary: AbilityName
    helpers: Annotated[tuple[AbilityName, ...], Field(max=2)] = ()
    guarantee: bool = False
    visibility: Visibility = Visibility.PUBLIC
    attempt: Sentence = ""
    band: NamedBand = None
    by_word: Annotated[bool, Field(label="Ask the GM to rule on it, with no roll")] = False
    difficulty: Difficulty = None
    applicability: Applicability | None = None
    grade_bonus: GradeBonus | None = None
    ruling: Annotated[Outcome | None, Field(label="Outcome, with no roll")] = None

    def run(self, tx: Transaction) -> None:
        gm_only(tx, self, "difficulty", "applicability", "grade_bonus", "ruling")
        character = controlled(tx, self.character)
        resume_if_pending(tx, self, character)
        attempt = prepare(tx, self, character)
        if tx.previewing:
            _forecast(tx, attempt)
        label = attempt.primary.name
        if takes_time(tx, self, character, attempt.seconds, label, to=attempt.audience):
            return
        if self.by_word and not tx.as_gm:
            title = f"{character.name} uses {label} with no roll"
            ask_gm(tx, self, title, character, detail=self.attempt)
        elif self.by_word or self.ruling:
            workings = commit(tx, attempt, ruled=ruled(self.ruling or Outcome.SUCCESS))
            settle(tx, character, workings)
        elif not any(divert(tx, attempt) for divert in diverting):
            workings = commit(tx, attempt)
            _count(tx, attempt, workings.dice[0], settle(tx, character, workings))


def prepare(tx: Transaction, command: Roll, character: Character) -> Attempt:
    primary = _source(tx, character, command.primary, "primary")
    helpers = [_source(tx, character, name, "helpers") for name in command.helpers]
    if len({source.id for source in (primary, *helpers)}) <= len(helpers):
        raise Refusal("Each ability counts once: pick different helpers.", field="helpers")
    if command.guarantee and not (primary.ability and primary.ability.kind is Kind.POWER):
        raise Refusal("Only a power's success can be guaranteed.", field="guarantee")
    attempt = Attempt(
        command=command,
        character=character,
        audience=audience_for(character, command.visibility, tx.actor.id),
        primary=primary,
        helpers=helpers,
        judgement=Judgement(
            grade=primary.grade,
            grade_bonus=command.grade_bonus,
            applicability=command.applicability,
            band=command.band,
            band_is_players_word=(command.band is not None and not tx.as_gm) or None,
            difficulty=command.difficulty,
        ),
    )
    for add_to in preparing:
        add_to(tx, attempt)
    attempt.judgement.check()  # any refusal must come before the die
    return attempt


def _source(tx: Transaction, character: Character, name: str, field: str) -> Source:
    called = abilities_called(tx, character, name)
    if not called:
        for find in other_sources:
            if source := find(tx, character, name):
                return source
    ability = called[0] if len(called) == 1 else ability_named(tx, character, name, field)
    return Source(
        id=ability.id, name=ability.name, level=ability.level, grade=ability.grade, ability=ability
    )


def _own_lines(attempt: Attempt) -> tuple[Line, ...]:
    sources = (Line(label=source.name, value=source.level) for source in attempt.sources)
    return (*sources, *attempt.lines)


def _forecast(tx: Transaction, attempt: Attempt) -> None:
    every_line = (*_own_lines(attempt), *attempt.judgement.lines(tx))
    lines = tuple(line for line in every_line if tx.seat.is_gm or not line.hidden)
    ways = chances(total_of(lines), guaranteed=attempt.command.guarantee)
    forecast = Forecast(
        lines=lines,
        total=total_of(lines),
        odds={outcome: count / SIDES**2 for outcome, count in ways.items()},
        effect_lines=tuple(attempt.effect_lines),
        remarks=tuple(attempt.remarks),
        seconds=attempt.seconds,
    )
    for key, value in vars(forecast).items():
        tx.show(key, value, tx.seat.id)


def ruled(outcome: Outcome, fumbles: int = 0) -> Verdict:
    return Verdict(outcome=outcome, result=LEAST_RESULT[outcome], fumbles=fumbles)


def commit(tx: Transaction, attempt: Attempt, *, ruled: Verdict | None = None) -> Workings:
    """The attempt goes ahead: its costs are paid and, unless it is ruled on, its d10 is drawn."""
    for pay in attempt.costs:
        pay()
    public = attempt.command.visibility is Visibility.PUBLIC
    dice = () if ruled else _d10(tx, public=public)
    if SIDES in dice[:1]:
        attempt.consequences += [follow(tx, attempt) for follow in after_a_ten]
    return Workings(
        seq=tx.seq,
        character=attempt.character.id,
        actor=tx.actor.id,
        primary=attempt.primary.name,
        attempt=attempt.command.attempt or None,
        visibility=attempt.command.visibility,
        lines=_own_lines(attempt),
        judgement=attempt.judgement,
        guaranteed=attempt.command.guarantee,
        effect_lines=tuple(attempt.effect_lines) or None,
        remarks=tuple(attempt.remarks) or None,
        dice=dice,
        ruled=ruled,
        consequences=tuple(attempt.consequences),
    )


def _d10(tx: Transaction, *, public: bool) -> tuple[int, ...]:
    face = tx.draw(SIDES, public=public)
    return (face, tx.draw(SIDES, public=public)) if face == SIDES else (face,)


def _count(tx: Transaction, attempt: Attempt, face: int, worked: Worked) -> None:
    """Tallies "roll seat face outcome total", with no total where the odds are a secret or certain."""
    visibility = attempt.command.visibility
    private_to = GM if visibility is Visibility.BLIND else attempt.audience
    odds_are_open = attempt.audience != GM and not worked.has_hidden_lines
    # Totals beyond these have the same odds as these.
    total = min(SIDES + 1, max(-2, total_of(worked.lines)))
    shown = total if odds_are_open and not attempt.command.guarantee else ""
    name = f"roll {tx.actor.id} {face} {worked.verdict.outcome} {shown}"
    tx.count(name, EVERYONE if visibility is Visibility.PUBLIC else private_to)
