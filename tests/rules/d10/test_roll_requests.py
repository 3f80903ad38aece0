import json

import pytest

from rollwire_rules.table.undo import taken_back
from support.gifts import gift, hero, option
from support.play import lines_of


@pytest.fixture
def scout(table):
    return table.character("Scout\nPF: 2, IN: 3\nListen 6, Sneak 7")


@pytest.fixture
def guide(table):
    return table.character("Guide\nPF: 1, IN: 1\nListen 4", owner=table.seat("Other"))


def ask(table, *heroes, **fields):
    return table.gm.does("request.make", characters=[each.id for each in heroes], **fields)


def answer(roller, request, die, primary="Listen", **fields):
    return roller.does("roll", primary=primary, request=request, faces=[die], **fields)


def outcomes(summary):
    return {
        answer.name: (answer.get("outcome"), answer.get("result")) for answer in summary.answers
    }


def test_a_request_waits_on_the_sheet_with_the_suggested_primary(table, scout, guide):
    ask(table, scout, guide, primary="sneak", attempt="Past the kennel", band="hard")
    table.passes(86400)

    (mine,), (theirs,) = scout.records("roll_request"), guide.records("roll_request")
    assert (mine.primary, mine.task.band) == (scout.ability("Sneak").id, "hard")
    assert "primary" not in theirs


def test_the_gms_difficulty_replaces_the_players_word(table, scout):
    (request,) = ask(table, scout, band="challenging", attempt="The door").requests

    roll = answer(scout, request, 1, band="easy").roll

    assert lines_of(roll) == {"Listen": 6, "Challenging task": -5}
    assert roll.attempt == "The door"


def test_a_second_answer_is_refused_whoever_sends_it(table, scout):
    (request,) = ask(table, scout).requests
    table.gm.does("roll", character=scout.id, primary="Listen", request=request, faces=[2])

    assert scout.is_refused("roll", primary="Listen", request=request).code == "conflict"


def test_nobody_answers_for_another_character(table, scout, guide):
    (request,) = ask(table, scout).requests

    assert guide.is_refused("roll", primary="Listen", request=request).code == "not_found"


def test_a_hidden_difficulty_counts_and_reaches_no_player(table, scout):
    plain_odds = scout.asks("roll", primary="Listen").odds
    (request,) = ask(table, scout, difficulty=-73, hide_difficulty=True).requests

    preview = scout.asks("roll", primary="Listen", request=request)
    entry = answer(scout, request, 1)

    assert preview.odds == plain_odds
    assert (entry.roll.outcome, table.gm.sees(entry.seq).roll.result) == ("failure", -68)
    sent = json.dumps([preview, table.player.history(), table.player.records()])
    assert not any(secret in sent for secret in ("-73", "-68", "egendary"))


def test_a_blind_request_cannot_be_answered_in_the_open(table, scout):
    asked = ask(table, scout, visibility="blind", attempt="Notice the spy")

    entry = answer(scout, asked.requests[0], 3, visibility="public")

    assert not {"dice", "outcome", "result"} & set(entry.roll)
    assert (table.spectator.sees(asked.seq), table.spectator.sees(entry.seq)) == (None, None)


def test_a_group_gets_one_summary_and_one_members_penalty_is_theirs_alone(table, scout, guide):
    table.gm.does("modifier.push", characters=[guide.id], value=-3, label="Deafened")
    first, second = ask(table, scout, guide, primary="Listen").requests

    early = answer(scout, first, 2)
    (pending,) = table.gm.asks("request.list").requests
    late = answer(guide, second, 2)

    assert lines_of(early.roll) == {"Listen": 6}
    assert outcomes(pending) == {"Scout": ("success", 4), "Guide": (None, None)}
    (card,) = (entry for entry in table.gm.history() if "summary" in entry)
    assert outcomes(card.summary) == {"Scout": ("success", 4), "Guide": ("half", -1)}
    assert "summary" not in late


def test_an_answer_that_the_gm_rules_on_has_an_outcome_and_no_result(table, scout, guide):
    first, second = ask(table, scout, guide, primary="Listen").requests

    answer(scout, first, 2)
    ruled = table.gm.does(
        "roll", character=guide.id, primary="Listen", request=second, ruling="success"
    )

    (listed,) = table.gm.asks("request.list").requests
    expected = {"Scout": ("success", 4), "Guide": ("success", None)}
    assert outcomes(ruled.summary) == outcomes(listed) == expected


def test_one_answer_can_be_amended_or_undone_after_the_others(table, scout, guide):
    first, second = ask(table, scout, guide).requests
    early = answer(scout, first, 2)
    answer(guide, second, 2)

    amendment = table.gm.does("roll.amend", seq=early.seq, applicability=-4)
    assert outcomes(amendment.summary)["Scout"] == ("three_quarters", 0)
    assert outcomes(table.gm.asks("request.list").requests[0]) == outcomes(amendment.summary)
    table.gm.does("entry.undo", seq=amendment.seq)
    table.gm.does("entry.undo", seq=early.seq)

    assert answer(scout, first, 5).roll.result == 1


def test_calling_a_request_off_sums_up_those_who_rolled(table, scout, guide):
    asked = ask(table, scout, guide)
    answer(scout, asked.requests[0], 2)

    closed = table.gm.does("request.close", asked=asked.seq)

    assert outcomes(closed.summary) == {"Scout": ("success", 4), "Guide": (None, None)}
    late = guide.is_refused("roll", primary="Listen", request=asked.requests[1])
    assert late.message.startswith("That request is no longer open")


def test_answered_requests_are_kept_until_the_gm_clears_them(table, scout):
    (still_open,) = ask(table, scout).requests
    for _ in range(6):
        answer(scout, ask(table, scout).requests[0], 2)

    listed = table.gm.asks("request.list")
    assert (len(listed.requests), listed.older) == (4, 3)
    assert len(table.gm.asks("request.list", answered=10).requests) == 7

    table.gm.does("request.clear")
    assert [each.id for each in scout.records("roll_request")] == [still_open]


@pytest.mark.parametrize(("die", "taken_off"), [(1, -3), (4, 0), (9, 0)])
def test_the_defenders_result_comes_off_the_actors_if_positive(table, scout, guide, die, taken_off):
    defence, act = table.gm.does("request.oppose", actor=scout.id, defender=guide.id).requests

    assert "first" in scout.is_refused("roll", primary="Sneak", request=act).message
    answer(guide, defence, die)
    roll = answer(scout, act, 2, "Sneak").roll

    assert lines_of(roll) == {"Sneak": 7, "Opposed by Guide": taken_off}
    assert roll.result == 5 + taken_off


@pytest.mark.parametrize("secrecy", ["secret defender", "blind defence", "hidden modifier"])
def test_a_defence_that_the_actor_may_not_know_is_a_hidden_line(table, scout, guide, secrecy):
    defender = table.npc("Sentry\nListen 4") if secrecy == "secret defender" else guide
    if secrecy == "hidden modifier":
        table.gm.does("modifier.push", characters=[guide.id], value=1, label="Luck", hidden=True)
    defence, act = table.gm.does("request.oppose", actor=scout.id, defender=defender.id).requests
    blind = {"visibility": "blind"} if secrecy == "blind defence" else {}
    answer(defender, defence, 2 if secrecy == "hidden modifier" else 1, **blind)

    preview = scout.asks("roll", primary="Sneak", request=act)
    entry = answer(scout, act, 4, "Sneak")

    assert lines_of(preview) == lines_of(entry.roll) == {"Sneak": 7}
    learnt = {name: entry.roll[name] for name in ("outcome", "won", "result") if name in entry.roll}
    assert learnt == (
        {"won": True} if secrecy == "secret defender" else {"outcome": "three_quarters"}
    )


def test_an_answer_by_a_pool_has_no_outcome_until_the_gm_reads_it(table, scout, guide):
    first, second = ask(table, scout, guide).requests
    answer(scout, first, 7, pool="1d10")
    answer(guide, second, 2)

    assert outcomes(table.gm.asks("request.list").requests[0])["Scout"] == (None, None)
    assert outcomes(table.accept().summary)["Scout"][0] == "success"


def test_a_private_request_that_the_gm_rolls_is_seen_by_its_player_alone(table, scout, guide):
    (request,) = ask(table, scout, visibility="gm").requests

    entry = table.gm.does("roll", character=scout.id, primary="Listen", request=request, faces=[2])

    assert (scout.seat.sees(entry.seq).roll.result, guide.seat.sees(entry.seq)) == (4, None)


def test_too_many_unanswered_requests_refuse_the_next_and_drop_none(table, scout):
    for _ in range(20):
        ask(table, scout)

    assert table.gm.is_refused("request.make", characters=[scout.id]).code == "too_large"
    assert len(scout.records("roll_request")) == 20


@pytest.mark.parametrize("visibility", ["public", "gm", "blind"])
@pytest.mark.parametrize("ending", ["called off", "undone", "answered otherwise"])
def test_a_begun_answer_goes_on_as_privately_once_its_request_has_gone(table, visibility, ending):
    seer = table.character("Seer\nPY 3\nRead Thoughts (PY) (d), Guess 2")
    asked = table.gm.does(
        "request.make", characters=[seer.id], attempt="Who lies?", visibility=visibility
    )
    (request,) = asked.requests
    begun = seer.does("roll", primary="Read Thoughts", concentration=2, request=request).begun
    if ending == "called off":
        table.gm.does("request.close", asked=asked.seq)
    elif ending == "undone":
        table.gm.does("entry.undo", seq=asked.seq)
    else:
        seer.does("roll", primary="Guess", request=request)
    table.gm.does("begun.ready", begun=begun)

    roll = table.player.does("begun.finish", begun=begun).roll

    assert (roll.primary, roll.attempt, roll.visibility) == (
        "Read Thoughts",
        "Who lies?",
        visibility,
    )


def due(table):
    return [(each.name, each.defends) for each in table.gm.discreet.asks("request.due").rolls]


@pytest.mark.parametrize(("suggested", "used"), [({"primary": "Dodge"}, "Dodge"), ({}, "Axe")])
def test_a_shown_foe_finishes_an_opposed_roll_with_secrets_hidden(
    table, tharek, raider, suggested, used
):
    sides = {"actor": raider.id, "defender": tharek.id}
    defence, act = table.gm.does("request.oppose", **sides, **suggested).requests
    assert due(table) == []
    tharek.rolls("Shield", request=defence, dice=[9])

    assert table.gm.discreet.asks("request.due").rolls == [
        {"request": act, "asked": raider.records("roll_request")[0].asked}
        | {"name": "Raider", "defends": False}
    ]
    rolled = table.gm.discreet.does("request.roll", request=act, faces=[1])

    assert (rolled.roll.primary, rolled.card.action.headline) == (
        used,
        "Raider wins against Tharek",
    )
    assert due(table) == []


def test_only_a_shown_foes_public_roll_is_due_with_secrets_hidden(table, tharek, raider):
    lurker = table.npc("Lurker\nBite 3")
    table.gm.does("request.make", characters=[tharek.id, lurker.id])
    table.gm.does("request.make", characters=[raider.id], visibility="gm")
    assert due(table) == []

    table.gm.does("request.oppose", actor=tharek.id, defender=raider.id)

    assert due(table) == [("Raider", True)]


def test_no_other_ability_stands_in_for_one_that_was_asked_for(table, raider):
    (request,) = table.gm.does("request.make", characters=[raider.id], primary="Sing").requests

    refusal = table.gm.is_refused("request.roll", request=request)

    assert refusal.message == "Choose an ability for Raider."
    assert "Hide secrets" in table.gm.discreet.is_refused("request.roll", request=request).message


def opposed_in_private(table, scout, guide, visibility, die):
    sides = {"actor": scout.id, "defender": guide.id}
    defence, act = table.gm.does("request.oppose", **sides, visibility=visibility).requests
    answer(guide, defence, 1)
    return answer(scout, act, die, "Sneak")


@pytest.mark.parametrize(("die", "news"), [(1, "is beaten"), (9, "holds out")])
def test_the_defender_learns_only_who_won_a_private_opposed_roll(table, scout, guide, die, news):
    entry = opposed_in_private(table, scout, guide, "gm", die)

    seen = guide.seat.sees(entry.seq)
    assert seen.notices == [f"Guide's Listen {news}."]
    assert "Sneak" not in json.dumps(seen)
    assert table.spectator.sees(entry.seq) is None


def test_the_defender_learns_that_an_amendment_has_turned_it(table, scout, guide):
    entry = opposed_in_private(table, scout, guide, "gm", 1)

    amendment = table.gm.does("roll.amend", seq=entry.seq, difficulty=-20)

    assert guide.seat.sees(amendment.seq).notices == [
        "Guide's Listen holds out.",
        taken_back("Guide's Listen is beaten."),
    ]


def test_nobody_learns_who_won_a_blind_opposed_roll(table, scout, guide):
    assert guide.seat.sees(opposed_in_private(table, scout, guide, "blind", 1).seq) is None


def test_a_summary_names_the_card_of_each_answer(table, scout, guide):
    first, second = ask(table, scout, guide).requests
    answer(scout, first, 7, pool="1d10")
    rolled = answer(guide, second, 2)

    read = table.accept()

    assert [each.seq for each in read.summary.answers] == [read.seq, rolled.seq]


def test_a_slow_answer_is_known_to_be_slow_and_then_to_be_begun(table):
    seer = hero(table, gift("Scry", time="minutes"), gift("Peek"))
    (request,) = ask(table, seer, primary="Scry").requests
    roll = {"type": "roll", "character": seer.id, "request": request}

    priced = seer.asks("roll.costs", rolls=[roll | {"primary": each} for each in ("Scry", "Peek")])
    seer.does("roll", primary="Scry")

    assert priced.begins == [True, False]
    assert [each.answers for each in seer.records("begun")] == [request]


def test_a_prop_that_a_secret_character_has_lent_can_be_asked_for(table, scout, guide):
    zap = gift("Zap", option("prop", name="Gizmo"))
    tinker = table.npc({"name": "Tinker", "abilities": [zap]})
    tinker.does("prop.move", ability="Zap", to=scout.id)

    listed = {"characters": [scout.id, guide.id]}
    assert table.gm.asks("ability.borrowed", **listed).names == ["Zap"]
    assert table.gm.discreet.asks("ability.borrowed", **listed).names == []
    ask(table, scout, primary="Zap")
    entry = scout.does("roll", primary="Zap", faces=[1])
    assert scout.records("roll_request")[0].answered == entry.seq


@pytest.mark.parametrize("visibility", ["public", "gm", "blind"])
def test_whoever_was_told_of_a_request_is_told_that_it_is_off(table, scout, guide, visibility):
    spy = table.gm.does("npc.make", name="Spy", abilities="Listen 2").characters[0]
    asked = table.gm.does(
        "request.make",
        characters=[scout.id, guide.id, spy],
        primary="Listen",
        difficulty=-7,
        hide_difficulty=True,
        visibility=visibility,
    )
    answer(guide, asked.requests[1], 2)

    closed = table.gm.does("request.close", asked=asked.seq)

    news = ["The GM no longer asks Scout to roll Listen."]
    assert scout.seat.sees(closed.seq).notices == news
    watched = table.spectator.sees(closed.seq) or {}
    assert watched.get("notices") == (news if visibility == "public" else None)
    assert "summary" not in watched


@pytest.mark.parametrize("ending", ["called off", "rolled by the GM"])
def test_an_answer_leaves_the_queue_with_its_request(table, scout, ending):
    table.gm.does("settings.change", section="procedure_rules", values={"gm_first": True})
    asked = table.gm.does("request.make", characters=[scout.id], primary="Listen")
    (request,) = asked.requests
    answering = scout.does("roll", primary="Sneak", request=request).waiting
    unasked = scout.does("roll", primary="Sneak").waiting

    if ending == "called off":
        ended = table.gm.does("request.close", asked=asked.seq)
    else:
        ended = table.gm.does("request.roll", request=request, faces=[2])

    assert [each.id for each in table.gm.records("waiting")] == [unasked]
    assert scout.seat.sees(ended.seq).notices[-1].startswith("No longer waiting: ")
    table.gm.does("entry.undo", seq=ended.seq)
    assert {each.id for each in table.gm.records("waiting")} == {answering, unasked}
