"""A roll that answers a request, and the summary of how a whole request came out."""

from dataclasses import replace
from functools import partial

from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.contests.defence import is_past_defending
from rollwire_rules.d10.requests import RollRequest, announce, fully_answered, parts_of
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt, Scope
from rollwire_rules.d10.rolling.card import ROLL, work_out
from rollwire_rules.d10.rolling.reopening import current_workings, defence_rolled_in, whole_roll
from rollwire_rules.d10.rolling.settling import let_off
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled, Verdict
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Count, Shape
from rollwire_rules.table.characters import Character, whose
from rollwire_rules.table.undo import Seq, standing_entry, status_of
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import counted


def take_up_request(tx: Transaction, scope: Scope) -> None:
    command = scope.command
    if command.request is None:
        return
    request = _open_request(tx, scope.character, command.request)
    if request.defends:
        scope.role = UseRole.DEFENCE
    if request.attacker:
        scope.defends = request.asked
    scope.seen_by = scope.character.owner
    is_private = request.visibility is not Visibility.PUBLIC
    if is_private and command.visibility is not Visibility.BLIND:
        command = replace(command, visibility=request.visibility)
    scope.command = replace(command, attempt=command.attempt or request.attempt)
    if task := request.hidden_task or request.task:
        scope.judgement = replace(
            scope.judgement,
            band=task.band,
            band_is_players_word=None,
            difficulty=task.difficulty if command.difficulty is None else command.difficulty,
            difficulty_is_hidden=request.hidden_task is not None or None,
        )


def answer_request(tx: Transaction, attempt: Attempt) -> None:
    request = tx.find(RollRequest, attempt.command.request)
    if request is None:
        return
    attempt.costs.append(partial(_mark_answered, tx, request))
    # A contest has a card of its own.
    if not (request.against or request.attacker):
        attempt.consequences.append(SumUp(asked=request.asked))


def _open_request(tx: Transaction, character: Character, request_id: str) -> RollRequest:
    request, name = tx.find(RollRequest, request_id), character.name
    if request is None:
        message = "That request is no longer open: it has been answered, called off or undone."
        raise Refusal(message, Code.NOT_FOUND, field="request")
    if request.character != character.id:
        raise Refusal(f"{name} is not being asked for that roll.", Code.NOT_FOUND, field="request")
    if request.answered:
        raise Refusal(f"{name} has answered that already.", Code.CONFLICT, field="request")
    if request.waits:
        raise Refusal("The other side rolls first.", field="request")
    if request.attacker and is_past_defending(tx, character):
        raise Refusal(f"{name} is down, and makes no defence.", Code.CONFLICT, field="request")
    return request


def _mark_answered(tx: Transaction, request: RollRequest) -> None:
    if request.attacker:
        tx.remove(request)
        return
    tx.put(replace(request, answered=tx.seq))
    if request.defends and (act := tx.find(RollRequest, request.against)):
        tx.put(replace(act, waits=False))


class Answer(Shape):
    request: str
    name: str
    # All three are absent until it is answered. The card of entry `seq` has any later outcome.
    seq: int | None = None
    outcome: Outcome | None = None
    # Absent too when no d10 was rolled.
    result: int | None = None


class Summary(Shape):
    asked: int
    title: str
    answers: tuple[Answer, ...]


SUMMARY = FactKey("summary", Summary)


def _verdict(tx: Transaction, part: RollRequest, rolled: Rolled | None) -> Verdict | None:
    """`rolled` is a roll that is being settled, and so is not in the log yet."""
    if part.answered is None:
        return None
    if rolled and rolled.seq == part.answered:
        return rolled.verdict
    entry = standing_entry(tx, part.answered)
    status = status_of(tx, entry)
    if not (entry.fact(ROLL) or status.reworked_in or status.retold_in):
        return None  # a pool of dice that the GM has yet to read
    whole = current_workings(tx, whole_roll(tx, part.answered))
    return work_out(tx, defence_rolled_in(tx, whole, part.answered) or whole).verdict


def _told_in(tx: Transaction, part: RollRequest) -> int | None:
    """A pool's outcome is on the card of its reading, and not on that of its dice."""
    if part.answered is None or part.answered == tx.seq:
        return part.answered
    entry = standing_entry(tx, part.answered)
    return entry.seq if entry.fact(ROLL) else status_of(tx, entry).reworked_in or entry.seq


def _summary(tx: Transaction, parts: list[RollRequest], rolled: Rolled | None = None) -> Summary:
    answers = []
    for part in parts:
        answer = Answer(request=part.id, name=whose(tx, part).name)
        if verdict := _verdict(tx, part, rolled):
            seq = _told_in(tx, part)
            result = None if verdict.is_ruled else verdict.result
            answer = replace(answer, seq=seq, outcome=verdict.outcome, result=result)
        answers.append(answer)
    last = parts[-1]
    title = last.attempt or last.suggested or ("An opposed roll" if last.against else "A roll")
    return Summary(asked=last.asked, title=title, answers=tuple(answers))


class SumUp(Consequence, tag="sum_up"):
    """The last answer of a group carries the summary, for the GM."""

    discloses = Discloses.NOTHING

    asked: int

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        parts = parts_of(tx, self.asked)
        is_complete = len(parts) > 1 and all(_verdict(tx, part, rolled) for part in parts)
        return "Everyone has rolled." if is_complete else None

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        tx.show(SUMMARY, _summary(tx, parts_of(tx, self.asked), rolled), GM)


class Summaries(Shape):
    requests: tuple[Summary, ...]
    # How many older ones, all fully answered, are left out.
    older: int = 0
    # By id, the record behind each answer, which for an old request is in no snapshot.
    parts: dict[str, RollRequest]


class ListRequests(Question, tag="request.list"):
    """The open requests and the latest `answered` ones, newest first, with each answer as it stands."""

    who = Who.GM

    answered: Count = 3

    def answer(self, tx: Transaction) -> Summaries:
        older = set(fully_answered(tx.all(RollRequest))[self.answered :])
        parts = {part.id: part for part in tx.all(RollRequest) if part.asked not in older}
        by_entry: dict[int, list[RollRequest]] = {}
        for part in parts.values():
            by_entry.setdefault(part.asked, []).append(part)
        requests = tuple(_summary(tx, by_entry[each]) for each in sorted(by_entry, reverse=True))
        return Summaries(requests=requests, older=len(older), parts=parts)


class ClearRequests(Command, tag="request.clear"):
    """Clears every request that is fully answered. Their rolls stay in the feed."""

    def run(self, tx: Transaction) -> None:
        answered = set(fully_answered(tx.all(RollRequest)))
        if not answered:
            raise Refusal("No request is fully answered.")
        for part in tx.all(RollRequest):
            if part.asked in answered:
                tx.remove(part)
        tx.say(f"Cleared: {counted(len(answered), 'answered request')}.", GM)


class CloseRequest(Command, tag="request.close"):
    """Clears the request made in entry `asked`. Whoever has not rolled is let off, or has no defence."""

    asked: Seq

    def run(self, tx: Transaction) -> None:
        parts = parts_of(tx, self.asked)
        if not parts:
            raise Refusal("There is no such request.", Code.NOT_FOUND, field="asked")
        summary = _summary(tx, parts)
        answered = [part for part in parts if part.answered]
        if 0 < len(answered) < len(parts):
            tx.show(SUMMARY, summary, GM)
        # A defence was never announced, and its attack's card tells how it ends.
        if called_off := [part for part in parts if not (part.answered or part.attacker)]:
            announce(tx, called_off, "no longer asks")
        else:
            tx.say(f"Request closed: {summary.title.rstrip('.')}.", GM)
        for part in parts:
            tx.remove(part)
        if parts[0].attacker:
            let_off(tx, self.asked)
