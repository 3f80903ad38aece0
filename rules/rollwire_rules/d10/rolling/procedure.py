"""The book's order of play: the player declares, the GM judges, and only then is the die rolled."""

from typing import Annotated

from rollwire_rules.d10.rolling.attempt import Attempt, GmQuestion
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.queue import QueueItem
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.table.visibility import PRIVACY


class ProcedureRules(HouseRules, tag="procedure_rules"):
    """The book has the GM approve every roll. Rolling at once and amending later is our shortcut."""

    title = "Order of play"

    gm_first: Annotated[
        bool,
        Field(
            label="The book's procedure",
            hint="A player's roll waits in your queue, with its reasons and odds, before the die.",
        ),
    ] = False


def note_reasons(tx: Transaction, attempt: Attempt) -> None:
    if attempt.command.reasons and not tx.previewing:
        attempt.remarks.append(f"Why: {attempt.command.reasons}")


def declare_to_gm(tx: Transaction, attempt: Attempt) -> None:
    command, name, primary = attempt.command, attempt.character.name, attempt.primary.name
    if tx.authority.approved:
        return
    if command.by_word:
        title = f"{name} uses {primary} with no roll"
    elif tx.one(ProcedureRules).gm_first:
        title = f"{name} wants to roll {primary}"
    else:
        return
    if privacy := PRIVACY[command.visibility]:
        title += f" ({privacy})"
    _refuse_a_second_answer(tx, attempt)
    attempt.gm_questions.append(GmQuestion(title, command.attempt))


def _refuse_a_second_answer(tx: Transaction, attempt: Attempt) -> None:
    request = attempt.command.request
    waiting = (item for item in tx.all(QueueItem, attempt.character.id) if item.asker)
    if request and any(item.choices[0].command.get("request") == request for item in waiting):
        raise Refusal("Your answer is with the GM already.", Code.CONFLICT, field="request")
