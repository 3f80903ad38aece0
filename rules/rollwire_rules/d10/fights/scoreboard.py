"""How the party and the fight stand, in one answer, for spectators and overlays."""

from rollwire_rules.d10.fights.showing import Sighting, is_shown
from rollwire_rules.d10.fights.tracker import AskTurnOrder, Figure, TurnOrder, figure_of
from rollwire_rules.d10.lasting.listing import LastingRow, ListLasting
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import party, whose


class Scoreboard(Shape):
    party: tuple[Figure, ...]
    order: TurnOrder
    # Secret characters that are shown and in no fight, without the fallen of earlier fights.
    sighted: tuple[Figure, ...]
    effects: tuple[LastingRow, ...]


class AskScoreboard(Question, tag="scoreboard"):
    """The party's health, the order of the fight, shown foes, and the lasting effects that have begun."""

    def answer(self, tx: Transaction) -> Scoreboard:
        effects = ListLasting().answer(tx).effects
        sighted = (
            (figure_of(tx, character), each.fallen)
            for each in tx.all(Sighting)
            if is_shown(tx, character := whose(tx, each))
        )
        return Scoreboard(
            party=tuple(figure_of(tx, hero) for hero in party(tx)),
            order=AskTurnOrder().answer(tx),
            sighted=tuple(each for each, has_fallen in sighted if not (has_fallen and each.down)),
            effects=tuple(each for each in effects if each.starts_in is None),
        )
