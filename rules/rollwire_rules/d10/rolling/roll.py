"""The `roll` command: check, resolve and pay, all or nothing."""

from dataclasses import replace

from rollwire_rules.d10.checks import RULED_RESULTS, SIDES, Outcome, chances
from rollwire_rules.d10.contests.reckoning import opposition
from rollwire_rules.d10.fights.scene import declared_for_the_scene, is_for_the_scene
from rollwire_rules.d10.fights.slow_actions import roll_only_begins
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.asked import as_an_answer
from rollwire_rules.d10.rolling.attempt import Attempt, Scope, source_named
from rollwire_rules.d10.rolling.card import Worked, work_out
from rollwire_rules.d10.rolling.choices import GM_ONLY_CHOICES, RollChoices
from rollwire_rules.d10.rolling.following import said_since
from rollwire_rules.d10.rolling.foresight import count_as_when_ready
from rollwire_rules.d10.rolling.late import with_what_is_left
from rollwire_rules.d10.rolling.lines import Judgement, open_line, total_of
from rollwire_rules.d10.rolling.phases import CONSEQUENCES, DICE, PREPARATION, SCOPE
from rollwire_rules.d10.rolling.settling import settle
from rollwire_rules.d10.rolling.workings import Verdict, Workings
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.commands import Command, Who, gm_only
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, controlled
from rollwire_rules.table.pending import resuming
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.table.visibility import Visibility


class Forecast(Shape):
    """A roll's preview, from what the seat may know."""

    lines: tuple[Line, ...]
    total: int
    # The GM's count the first target's defence. A player's are `before_defence`.
    odds: dict[Outcome, float]
    before_defence: bool | None = None
    effect_lines: tuple[Line, ...]
    # What a hit would add to its damage, such as each weapon in use.
    damage_lines: tuple[Line, ...] | None = None
    remarks: tuple[str, ...]
    # What it will take if it goes ahead, such as "2 karma".
    costs: tuple[str, ...]
    seconds: int
    # In a simultaneous scene it is only declared for now.
    declares: bool | None = None


class Roll(Command, RollChoices, tag="roll"):
    """Uses an ability. One that takes more than a round is only begun: once it is ready, send
    it again, or `begun.finish`.

    A player's `by_word` asks the GM to rule in place of the die; the GM's `ruling` does so.
    With `targets` it is a contest against each, and the entry that settles it has `contests`.
    With none, it answers the oldest open request for its primary, unless it is `unasked`.
    """

    who = Who.SEATED
    is_repeatable = True
    shows_its_acceptance = True

    def run(self, tx: Transaction) -> None:
        gm_only(tx, self, *GM_ONLY_CHOICES)
        character = controlled(tx, self.character)
        tx = resuming(tx, self, character)
        if (answer := as_an_answer(tx, character, self)) is not self:
            answer.run(tx)
            return
        command, attempt, losses = with_what_is_left(
            tx, self, lambda roll: prepare(tx, roll, character)
        )
        if tx.previewing:
            _forecast(tx, attempt)
        if roll_only_begins(tx, self, attempt):
            return
        if attempt.gm_questions and not tx.authority.approved:
            command._ask_first(tx, attempt)
            # What waits no longer has those pluses, so its card could not tell of them.
            for loss in losses:
                tx.say(loss, tx.actor.id)
        elif declared_for_the_scene(tx, command, attempt):
            return
        elif self.by_word or self.ruling:
            workings = commit(tx, attempt, ruled=ruled(self.ruling or Outcome.SUCCESS))
            settle(tx, character, workings)
        elif not _resolved_otherwise(tx, attempt):
            workings = commit(tx, attempt)
            worked = settle(tx, character, workings)
            # Against a secret foe it counts before the defence, which `workings` does not hold yet.
            is_a_secret = workings.contest and any(each.is_secret for each in workings.opponents)
            _count(tx, attempt, workings.dice[0], work_out(tx, workings) if is_a_secret else worked)
        attempt.close()

    def can_use_the_time_of(self, tx: Transaction, earlier: Command) -> bool:
        if self == earlier:
            return True
        if not (isinstance(earlier, Roll) and earlier.character == self.character):
            return False
        character = controlled(tx, self.character)
        try:
            _, served, _ = with_what_is_left(tx, earlier, lambda roll: prepare(tx, roll, character))
            wanted = prepare(tx, self, character)
        except Refusal:
            return False
        return wanted.primary.id == served.primary.id and wanted.seconds <= served.seconds

    def _ask_first(self, tx: Transaction, attempt: Attempt) -> None:
        """The last question is the most particular one, so it gives the title."""
        questions = attempt.gm_questions
        detail = " ".join(dict.fromkeys(each.detail for each in questions if each.detail))
        as_scoped = replace(
            self, visibility=attempt.command.visibility, attempt=attempt.command.attempt
        )
        ask_gm(tx, as_scoped, questions[-1].title, attempt.character, detail=detail)


def prepare(
    tx: Transaction, command: RollChoices, character: Character, role: UseRole = UseRole.PRIMARY
) -> Attempt:
    """Runs the phases before the dice. Every refusal comes from here."""
    primary = source_named(tx, character, command.primary, "primary")
    helpers = [source_named(tx, character, name, "helpers") for name in command.helpers]
    if len({source.id for source in (primary, *helpers)}) <= len(helpers):
        raise Refusal("Each ability counts once: pick different helpers.", field="helpers")
    judgement = Judgement(
        grade=primary.grade,
        grade_bonus=command.grade_bonus,
        applicability=command.applicability,
        band=command.band,
        band_is_players_word=(command.band is not None and not tx.authority.approved) or None,
        difficulty=command.difficulty,
    )
    scope = Scope(command=command, character=character, judgement=judgement, role=role)
    for narrow in tx.handlers(SCOPE):
        narrow(tx, scope)
    attempt = Attempt(tx, scope, primary, helpers)
    for phase in PREPARATION:
        for step in attempt.steps(phase):
            step(tx, attempt)
    attempt.judgement.check()
    return attempt


def _resolved_otherwise(tx: Transaction, attempt: Attempt) -> bool:
    steps = attempt.steps(DICE)
    return bool(steps) and any(resolve(tx, attempt) for resolve in steps)


def _own_lines(attempt: Attempt) -> tuple[Line, ...]:
    sources = [open_line(source.name, source.level) for source in attempt.sources]
    return (*sources, *attempt.lines)


def _known_lines(tx: Transaction, attempt: Attempt) -> tuple[Line, ...]:
    lines, contest = (*_own_lines(attempt), *attempt.judgement.lines(tx)), attempt.contest
    if contest and contest.is_opposed and (opposed := opposition(tx, contest)):
        lines += (opposed,)
    return tuple(line for line in lines if tx.seat.is_gm or not line.hidden)


def odds_of(
    tx: Transaction, attempt: Attempt, defence_odds: dict[int, int] | None
) -> dict[Outcome, float]:
    total = total_of(_known_lines(tx, attempt))
    lost = total_of([line for line in attempt.fumble_lines if tx.seat.is_gm or not line.hidden])
    ways = dict.fromkeys(Outcome, 0)
    for taken_off, weight in (defence_odds or {0: SIDES**2}).items():
        against_it = chances(
            total - taken_off,
            guaranteed=attempt.guaranteed,
            fragile=attempt.is_fragile,
            on_a_fumble=lost,
        )
        for outcome, count in against_it.items():
            ways[outcome] += count * weight
    return {outcome: count / SIDES**4 for outcome, count in ways.items()}


def _forecast(tx: Transaction, attempt: Attempt) -> None:
    count_as_when_ready(tx, attempt, prepare)
    lines = _known_lines(tx, attempt)
    may_be_defended = attempt.command.targets and not (attempt.contest and attempt.contest.is_help)
    is_a_defence = attempt.role is UseRole.DEFENCE
    forecast = Forecast(
        lines=lines,
        total=total_of(lines),
        odds=odds_of(tx, attempt, attempt.defence_odds),
        before_defence=bool(may_be_defended and not attempt.defence_odds) or None,
        effect_lines=tuple(attempt.effect_lines),
        damage_lines=None if is_a_defence else tuple(attempt.damage_lines) or None,
        remarks=tuple(attempt.remarks),
        costs=tuple(attempt.prices),
        seconds=attempt.seconds,
        declares=is_for_the_scene(tx, attempt) or None,
    )
    tx.foretell(forecast)


def ruled(outcome: Outcome, fumbles: int = 0) -> Verdict:
    return Verdict(outcome=outcome, result=RULED_RESULTS[outcome], fumbles=fumbles)


def commit(tx: Transaction, attempt: Attempt, *, ruled: Verdict | None = None) -> Workings:
    """The attempt goes ahead: its costs are paid and, unless it is ruled on, its d10 is drawn."""
    is_public, before = attempt.command.visibility is Visibility.PUBLIC, tx.bookmark()
    for pay in attempt.costs:
        pay()
    for throw in attempt.side_rolls:
        throw()
    paid = () if is_public else said_since(tx, before)
    if not ruled:
        attempt.dice = _d10(tx, public=is_public)
    for step in attempt.steps(CONSEQUENCES):
        step(tx, attempt)
    workings = workings_of(tx, attempt, ruled)
    return replace(workings, paid=paid) if paid else workings


def workings_of(tx: Transaction, attempt: Attempt, ruled: Verdict | None = None) -> Workings:
    return Workings(
        seq=tx.seq,
        character=attempt.character.id,
        actor=attempt.seen_by,
        primary=attempt.primary.name,
        ability=attempt.primary.id if attempt.primary.ability else None,
        helpers=tuple([helper.name for helper in attempt.helpers]) or None,
        attempt=attempt.command.attempt or None,
        visibility=attempt.command.visibility,
        lines=_own_lines(attempt),
        judgement=attempt.judgement,
        guaranteed=attempt.guaranteed,
        is_set_off=attempt.is_involuntary or None,
        is_fragile=attempt.is_fragile or None,
        fumble_lines=tuple(attempt.fumble_lines) or None,
        effect_lines=tuple(attempt.effect_lines) or None,
        remarks=tuple(attempt.remarks) or None,
        dice=attempt.dice,
        ruled=ruled,
        consequences=tuple(attempt.consequences),
        contest=attempt.contest,
        defends=attempt.defends,
        resists=(attempt.role is UseRole.DEFENCE and not attempt.defends) or None,
    )


def _d10(tx: Transaction, *, public: bool) -> tuple[int, ...]:
    face = tx.draw(SIDES, public=public)
    return (face, tx.draw(SIDES, public=public)) if face == SIDES else (face,)


def _count(tx: Transaction, attempt: Attempt, face: int, worked: Worked) -> None:
    """Tallies "roll seat face outcome total", with no total where the odds are a secret or unusual."""
    visibility = attempt.command.visibility
    private_to = GM if visibility is Visibility.BLIND else attempt.audience
    odds_are_open = attempt.audience != GM and not worked.has_hidden_lines
    # Every total below -2 or above 11 has the same odds, so they share a tally.
    total = min(SIDES + 1, max(-2, total_of(worked.lines)))
    are_unusual = attempt.guaranteed or attempt.is_fragile or attempt.fumble_lines
    shown = total if odds_are_open and not are_unusual else ""
    name = f"roll {tx.actor.id} {face} {worked.verdict.outcome} {shown}"
    tx.count(name, EVERYONE if visibility is Visibility.PUBLIC else private_to)
