"""Each seat's cards show a roll as it now stands, from what that seat may know."""

from contextlib import suppress
from random import Random

import pytest

from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import plain
from rollwire_rules.table.stories import story_now
from support.fighting import RAIDER, THAREK, attacks


def cards(sitter):
    """As a client keeps them: the last that it was sent for each entry."""
    sent = (c for e in sitter.history() for c in (e.get("card"), *e.get("redrawn", ())) if c)
    return {card.seq: card for card in sent}


@pytest.fixture
def scout(table):
    return table.character("Scout\nBow 6")


def test_a_card_says_who_did_what_and_how_it_came_out(table, scout):
    card = scout.does("roll", primary="Bow", attempt="Hit the rope", faces=[7]).card

    assert card.text == "Scout, Bow, Hit the rope, ½ success (−1)."
    assert (card.action.tone, card.action.lines) == ("warn", [{"label": "Bow", "value": 6}])


def test_cards_follow_amendments_an_undo_and_the_undoing_of_that(table, scout):
    first = scout.does("roll", primary="Bow", faces=[4]).seq
    second = table.gm.does("roll.amend", seq=first, difficulty=-5).seq
    third = table.gm.does("roll.amend", seq=first, difficulty=3).seq

    def results():
        return [cards(table.spectator)[seq].action.result for seq in (first, second, third)]

    assert results() == [5, 5, 5]
    superseded = f"Amended #{first} from Success (2) to Failure (−3)"
    assert cards(table.spectator)[second].note == superseded
    assert cards(table.spectator)[third].note == f"Amends #{first}, which was Failure (−3)"

    undo = table.gm.does("entry.undo", seq=third)
    assert undo.card.note == f"It was a ruling on #{first}, and not the roll itself: Success (5)."
    assert results() == [-3, -3, 5]
    assert cards(table.spectator)[third].undone_by == "GM"
    assert cards(table.spectator)[first].amended.text == f"Amended in #{second}: Failure (−3)"

    table.gm.does("entry.undo", seq=undo.seq)
    assert results() == [5, 5, 5]
    assert "undone_by" not in cards(table.spectator)[third]


def test_a_revealed_roll_starts_for_outsiders_where_it_was_revealed(table, scout):
    private = scout.does("roll", primary="Bow", visibility="blind", faces=[4]).seq
    unseen = table.gm.does("roll.amend", seq=private, difficulty=-5).seq
    assert cards(table.spectator) == {}
    assert cards(table.player)[unseen].note == f"Amends #{private}"
    assert cards(table.player)[private].action.verdict == "Only the GM sees the result"

    revealed = table.gm.does("roll.reveal", seq=private).seq
    amended = table.gm.does("roll.amend", seq=private, difficulty=1).seq

    watched = cards(table.spectator)
    assert sorted(watched) == [revealed, amended]
    assert watched[revealed].by == table.player.seat.name
    assert watched[amended].note == f"Amends #{revealed}, which was Failure (−3)"
    assert cards(table.player)[private].action == watched[revealed].action


def test_revealed_dice_are_credited_to_whoever_rolled_them(table):
    private = table.player.does("dice.roll", formula="2d6kh1+1", visibility="gm", faces=[2, 5])

    card = table.spectator.sees(table.gm.does("roll.reveal", seq=private.seq).seq).card

    assert card.text == f"{table.player.seat.name}, 2d6kh1+1, 6."
    assert [die.counts for die in card.action.dice] == [0, 1]


def test_a_pool_that_is_read_again_has_one_outcome_and_keeps_its_dice(table, scout):
    thrown = scout.does("roll", primary="Bow", pool="2d6", faces=[2, 5]).seq
    read = table.gm.does("pool.read", seq=thrown, outcome="success").seq
    again = table.gm.does("pool.read", seq=thrown, outcome="failure").seq

    verdicts = [cards(table.spectator)[seq].action.verdict for seq in (thrown, read, again)]
    assert verdicts == ["7", "Failure", "Failure"]


def test_an_undone_attack_offers_no_damage_and_awaits_no_defence(table):
    tharek, raider = table.character(THAREK), table.npc(RAIDER)
    hit = attacks(raider, "Axe", tharek, dice=[1, 9]).seq
    table.gm.does("damage.apply", seq=hit, target=tharek.id)
    tharek.does("defence.set", automatic=False)
    waiting = attacks(raider, "Axe", tharek, dice=[1]).seq

    for seq in (waiting, hit):
        table.gm.does("entry.undo", seq=seq)

        for seat in (table.gm, table.player):
            (against,) = cards(seat)[seq].action.against
            assert not {"hurts", "damage", "applied", "waiting"} & set(against)
    assert cards(table.gm)[waiting].action.outcome == "Undone"
    assert cards(table.gm)[waiting].text == "Raider attacks Tharek, Axe."


def test_undoing_applied_damage_does_not_read_as_undoing_the_attack(table):
    tharek, raider = table.character(THAREK), table.npc(RAIDER)
    hit = attacks(raider, "Axe", tharek, dice=[1, 9]).seq
    applied = table.gm.does("damage.apply", seq=hit, target=tharek.id)

    undo = table.gm.does("entry.undo", seq=applied.seq)

    assert table.player.sees(undo.seq).card.note == (
        f"It was a follow-up to #{hit}, and not the roll itself: "
        "Tharek takes 6 damage: health 4 of 10."
    )
    assert cards(table.gm)[hit].action.against[0].damage == 6


def test_undoing_a_reveal_or_a_pools_reading_does_not_read_as_undoing_the_dice(table, scout):
    private = table.player.does("dice.roll", formula="1d6", visibility="gm").seq
    thrown = scout.does("roll", primary="Bow", pool="2d6").seq
    revealed = table.gm.does("roll.reveal", seq=private).seq
    read = table.gm.does("pool.read", seq=thrown, outcome="success").seq

    undos = [table.gm.does("entry.undo", seq=seq).seq for seq in (revealed, read)]

    assert [table.spectator.sees(seq).card.note for seq in undos] == [
        f"It was the revealing of #{private}, and not the roll itself.",
        f"It was a ruling on #{thrown}, and not the roll itself: Success.",
    ]


@pytest.mark.parametrize("seed", range(8))
def test_the_cards_that_were_sent_are_those_made_afresh_from_the_log(table, scout, seed):
    chance, memory = Random(seed), table.memory
    start = memory.table.seq + 1
    for visibility in ("public", "gm", "blind"):
        scout.does("roll", primary="Bow", visibility=visibility)
    for _ in range(60):
        tag = chance.choice(["roll.amend", "roll.reveal", "entry.undo", "entry.undo"])
        more = {"difficulty": chance.randint(-5, 5)} if tag == "roll.amend" else {}
        with suppress(Refusal):
            table.gm.does(tag, seq=chance.randint(start, memory.table.seq), **more)

    for sitter in (table.gm, table.player, table.spectator):
        sent = cards(sitter)
        for entry in memory.entries[start - 1 :]:
            story = story_now(memory.table, entry, memory.entry)
            afresh = story.cards(memory.table.rulebook, sitter.seat).get(entry.seq)
            assert plain(afresh) == sent.get(entry.seq)
