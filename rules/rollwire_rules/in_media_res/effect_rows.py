"""What a sheet shows and offers for each gift that is in effect."""

from collections.abc import Iterator

from rollwire_rules.engine.records import GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, EndGift
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.status import Ongoing, Status
from rollwire_rules.table.characters import Character, whose
from rollwire_rules.table.clock import now
from rollwire_rules.words import signed, span


def effects_standing(tx: Transaction, character: Character) -> Iterator[Ongoing]:
    for effect in tx.all(Effect, character.id):
        status = Status(tx, list(_facts(tx, effect)))
        why = effect.why_it_must_go_on(tx)
        verb = "Abort" if not (why or effect.duration.is_kept_up) else "End"
        status.offer(verb, EndGift(effect=effect.id), gm_only=bool(why))
        if why and effect.duration.is_kept_up:
            status.facts.append(why)
        for option in effect.options:
            option.watch(tx, effect, status)
        yield status.standing(effect.id, effect.title(tx))


def effects_aimed_at(tx: Transaction, character: Character) -> Iterator[Ongoing]:
    """What others have going on against this character, or for it, as far as the asker was told."""
    reader = GM if tx.seat.is_gm else tx.seat.id
    for effect in tx.all(Effect):
        is_on_it = effect.aim and effect.aim.is_known_to_be_on(character.id, reader)
        if is_on_it and effect.character != character.id and (effect.lasts or not effect.has_begun):
            # The penalty for keeping it up is its user's, and not the target's.
            is_kept_up = effect.has_begun and effect.duration.is_kept_up
            facts = ["kept up"] if is_kept_up else list(_facts(tx, effect))
            title = f"{whose(tx, effect).name}'s {effect.name} {effect.level}"
            yield Status(tx, facts).standing(effect.id, title)


def _facts(tx: Transaction, effect: Effect) -> Iterator[str]:
    left = span((effect.due or 0) - now(tx))
    penalty = tx.one(OptionRules).upkeep_penalty
    if effect.began is None:
        yield f"takes effect in {left}"
    elif effect.length and effect.triggered:
        yield "while its trigger holds"
    elif effect.length:
        yield f"{left} left"
    elif effect.duration.takes_effort and penalty:
        yield f"kept up, {signed(-penalty)} on other rolls"
    elif effect.duration.is_kept_up:
        yield "kept up"
    if wait := effect.time_to_abort(tx):
        yield f"can be aborted for {span(wait)}"
