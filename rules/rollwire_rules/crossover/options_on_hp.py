"""An ability's options scale all the HP that were ever spent on it."""

from collections.abc import Callable
from functools import partial

from rollwire_rules.borigon.history.training import charge_for_options, training_of
from rollwire_rules.d10.abilities import Ability
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.groups import groups_of
from rollwire_rules.in_media_res.repricing import pay_for_change
from rollwire_rules.table.characters import Character


def watch_shared_options(tx: Transaction, character: Character) -> Callable[[Ability], str]:
    return partial(pay_for_change, tx, groups_of(tx, character.id))


def charge_hp(tx: Transaction, old: Ability, new: Ability, was: int, total: int) -> None:
    tx.put(training_of(tx, old))
    charge_for_options(tx, new, was, total)
