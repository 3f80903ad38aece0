"""The phases of a roll, in order. A rule set lists its steps under the phase that each belongs to.

| Phase        | Its steps                                                                     |
| ------------ | ----------------------------------------------------------------------------- |
| scope        | say who sees the roll, what it is for, and what the GM has judged beforehand  |
| sources      | add helpers, and set the level at which each source counts                    |
| checks       | refuse the attempt, or say that it needs the GM's word                        |
| lines        | add to the sum, the remarks and the time                                      |
| costs        | say what is to be paid                                                        |
| dice         | resolve it some other way than by the d10                                     |
| consequences | add what follows, now that the dice are known                                 |

Up to and including the costs, no step writes anything, since the attempt may yet be only previewed,
begun or sent to the GM. A scope step gets a `Scope`, and all others an `Attempt`, whose audience
cannot be changed: so nothing is ever addressed to an audience that a later step narrows.
See `steps.py` for a step that only some rolls need.
"""

from collections.abc import Callable
from typing import TypeAlias

from rollwire_rules.d10.rolling.attempt import Attempt, Scope
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction

Step: TypeAlias = Callable[[Transaction, Attempt], None]

SCOPE: Hook[Callable[[Transaction, Scope], None]] = Hook()
SOURCES: Hook[Step] = Hook()
CHECKS: Hook[Step] = Hook()
LINES: Hook[Step] = Hook()
COSTS: Hook[Step] = Hook()
# A step returns True if it has resolved the attempt, and the d10 is then not rolled.
DICE: Hook[Callable[[Transaction, Attempt], bool]] = Hook()
# The dice are drawn by then, so a step never refuses.
CONSEQUENCES: Hook[Step] = Hook()

# What comes between the scope and the dice, and is all that a preview runs.
PREPARATION = (SOURCES, CHECKS, LINES, COSTS)
