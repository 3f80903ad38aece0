"""The rolls worth remembering: those against the odds, those with a story, and the unexpected."""

from collections.abc import Iterable, Iterator
from heapq import nlargest

from rollwire_rules.d10.checks import Outcome, chances
from rollwire_rules.d10.contests.showing import ATTACK
from rollwire_rules.d10.rolling.card import FUMBLED, GUARANTEED, MIRACLE
from rollwire_rules.engine.cards import Action, Odds, Tone
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.sessions.moments import Moment
from rollwire_rules.table.sessions.names import Names
from rollwire_rules.table.sessions.scribes import Deed, Draft, Noter, RecapLine, Scribe, Topic

MOST_NOTABLE = 10
# In percent. A result that was at least this unlikely is notable by itself.
UNLIKELY = 70
# What saying what was attempted adds to a roll's claim to a place.
FOR_A_STORY = 50


def shown_odds(action: Action) -> Odds | None:
    """None where part of the sum is a secret, or where something overruled the die."""
    if action.result is None or action.lines is None or not (action.outcome and action.dice):
        return None
    lines = action.lines
    last = lines[-1].label if lines else None
    if last in (GUARANTEED, FUMBLED):
        return None
    if action.twist and last == MIRACLE:
        lines = lines[:-1]
    ways = chances(sum(line.value for line in lines))
    return action.odds or Odds(success=ways[Outcome.SUCCESS], failure=ways[Outcome.FAILURE])


def _in_words(odds: Odds | None) -> str | None:
    return f"{odds.success}% chance of success" if odds else None


class NotableRolls(Scribe):
    topic = Topic.ROLLS

    def __init__(self, tx: Transaction, names: Names) -> None:
        super().__init__(tx, names)
        self._best: list[tuple[int, Draft]] = []

    def read(self, moment: Moment) -> None:
        action = moment.action
        if action is None or action.twist or not action.outcome or action.tone is Tone.UNSEEN:
            return
        odds = shown_odds(action)
        likelihoods = {Tone.GOOD: odds.success, Tone.BAD: odds.failure} if odds else {}
        surprise = 100 - likelihoods.get(action.tone, 100)
        if action.attempt or surprise >= UNLIKELY:
            claim = surprise + (FOR_A_STORY if action.attempt else 0)
            draft = Draft(Deed(moment.seq, action, (_in_words(odds),)), moment.named)
            self._best = nlargest(MOST_NOTABLE, [*self._best, (claim, draft)], lambda each: each[0])

    def lines(self) -> Iterable[RecapLine]:
        return (draft.final(self.names) for _, draft in self._best)


class UnexpectedResults(Noter):
    topic = Topic.UNEXPECTED

    def __init__(self, tx: Transaction, names: Names) -> None:
        super().__init__(tx, names)
        # By who rolled it and what for. An opposed roll's card repeats its defender's own.
        self._told: dict[tuple[str | None, str | None], str] = {}

    def note(self, moment: Moment) -> Iterator[RecapLine | Deed]:
        action = moment.action
        if action is None:
            return
        attack = moment.fact(ATTACK)
        may_be_opposed = attack is not None and not attack.is_a_blow
        if action.twist:
            self._told[action.character, action.attempt] = action.twist.label
            yield Deed(moment.seq, action, (action.twist.label, _in_words(shown_odds(action))))
        for each in action.against or ():
            told = self._told.pop((each.target, action.attempt), None) if may_be_opposed else None
            if (twist := each.defence_twist) and twist.label != told:
                text = f"{each.name} defends against {action.who}"
                yield RecapLine(
                    seq=moment.seq, text=text, detail=twist.label, character=each.target
                )
