"""The one question behind a sheet's gifts: what each costs, whether it is ready, and what is going on."""

from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.held import Held, borrowed
from rollwire_rules.in_media_res.karma import KarmaLedger, ledger_of
from rollwire_rules.in_media_res.pricing import Price, plain_line
from rollwire_rules.in_media_res.status import Button, Ongoing, Status, going_on, reporting
from rollwire_rules.in_media_res.use import is_plain
from rollwire_rules.shapes import Shape
from rollwire_rules.table.abilities import Ability
from rollwire_rules.table.characters import Character, CharacterId


class Readiness(Shape):
    name: str
    level: int
    borrowed: bool
    line: str
    price: Price
    # Why it cannot be used now, and the game time at which that ends if time alone will end it.
    why_not: str | None = None
    until: int | None = None
    facts: tuple[str, ...]
    offers: tuple[Button, ...]
    choices: tuple[str, ...]
    extras: tuple[str, ...]


class GiftSheet(Shape):
    # By id. A Borigon ability with nothing of In Media Res about it is left out.
    abilities: dict[str, Readiness]
    going_on: tuple[Ongoing, ...]
    ledger: KarmaLedger


def status_of(held: Held) -> Status:
    status = Status(held.turn)
    for report in reporting:
        report(held, status)
    away = [each for each in held.options if (why := each.obstacle(held)) and why.out_of_hand]
    for option in away or held.options:
        option.report(held, status)
    return status


def _readiness(held: Held) -> Readiness:
    ability, status, obstacles = held.ability, status_of(held), list(held.obstacles())
    price = held.kin.price(ability)
    ends = [obstacle.until for obstacle in obstacles]
    return Readiness(
        name=ability.name,
        level=ability.level,
        borrowed=ability.character != held.user.id,
        line=plain_line(ability, price, ability.options),
        price=price,
        why_not="; ".join(obstacle.words(held.turn) for obstacle in obstacles) or None,
        until=max(filter(None, ends)) if ends and all(ends) else None,
        facts=tuple(status.facts),
        offers=tuple(status.offers),
        choices=tuple(dict.fromkeys(status.choices)),
        extras=tuple(dict.fromkeys(status.extras)),
    )


class AskReadiness(Question, tag="gift.readiness"):
    """Each of a character's gifts with its price and whether it is ready, its effects, and its karma."""

    game = Game.IN_MEDIA_RES

    character: CharacterId

    def answer(self, turn: Turn) -> GiftSheet:
        user = turn.get(Character, self.character, "character")
        abilities = (*turn.all(Ability, user.id), *borrowed(turn, user))
        return GiftSheet(
            abilities={
                each.id: _readiness(Held(turn=turn, ability=each, user=user))
                for each in abilities
                if each.uses_karma or each.cooperates or not is_plain(each)
            },
            going_on=tuple(standing for gather in going_on for standing in gather(turn, user)),
            ledger=ledger_of(turn, user),
        )
