"""An ability that has just been used can stand for that use in a roll that is linked to it."""

from dataclasses import replace

from rollwire_rules.in_media_res.ladders import Time
from rollwire_rules.in_media_res.usable import AbilityState, UsableAbility
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.table.clock import Dated


class LastUse(AbilityState, Dated, tag="last_use"):
    """An ability's latest use. Each one linked to it can count that use once as its partner's."""

    is_bookkeeping = True

    at: int | None = None
    gone_with: tuple[str, ...] = ()
    # It was paid for with a link that it cannot share a roll with, so its own roll is still to come.
    prepaid: bool = False


def _is_recent(use: Use, last: LastUse) -> bool:
    """Within a round of this use's start."""
    waited = use.core.seconds if use.tx.authority.waited else 0
    return last.at is not None and last.at >= use.now - waited - use.seconds(Time.ROUNDS)


def is_prepaid(use: Use) -> bool:
    if not use.core.role.leads:
        return False
    last = use.state(LastUse)
    return last.prepaid and _is_recent(use, last)


def was_just_used(use: Use, partner: UsableAbility) -> bool:
    last = partner.state(LastUse)
    return _is_recent(use, last) and use.ability.id not in last.gone_with


def go_with(use: Use, partner: UsableAbility) -> None:
    last = partner.state(LastUse)
    if last.at is not None and use.ability.id not in last.gone_with:
        use.tx.put(replace(last, gone_with=(*last.gone_with, use.ability.id)))
