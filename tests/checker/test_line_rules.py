"""The checker catches each breach of a draw, a line or a group, and passes what only looks so."""

from dataclasses import replace
from math import inf

import pytest

from support import checker
from support import line_rules as rules
from support.contract import STATUS_OF_REASON
from support.history import Ask, History, Restock, Result, Visit
from support.ledger import Draw, Entry, Group, Ledger, Line, Order
from support.line_rules import digest

STATUSES = {**STATUS_OF_REASON, "ok": 200, "no_reply": None}


def visit(action, name, at, answer, until=None, entry=None):
    """answer is the entry's state, or the reason of a refusal."""
    reason, state = (answer, None) if answer in STATUSES else ("ok", answer)
    return Visit(action, name, name, Result.of(STATUSES[reason]), reason, at, until or at + 1,
                 state and (entry or f"id-{name}"), state)


def joins(name, at, answer="waiting", **details):
    return visit("enter", name, at, answer, **details)


def claims(name, at, reason="ok"):
    return Ask("seckill", name, name, Result.of(STATUSES[reason]), reason, at, at + 1)


def entry(name, state="waiting", **details):
    return Entry(f"id-{name}", name, state, **details)


def order(name, at, code="X", lapsed=inf, **details):
    return Order(f"order-{name}-{at}", name, code, claimed=at, lapsed=lapsed,
                 holds_unit=lapsed == inf, is_live=lapsed == inf, **details)


def offer(name, at, by_lot=False, **details):
    return order(name, at, is_offer=True, **details), entry(name, "granted", is_by_lot=by_lot)


def walks_up(name, at, **details):
    return claims(name, at - 0.5), order(name, at, **details)


def lot_of(*names):
    text = "".join(f"id-{name}\n" for name in names)
    return Draw(digest("secret"), len(names), digest(text), "secret", "",
                digest(f"secret:{digest(text)}:"), text)


def story(*facts, group=None, commitments=(), **line):
    def of_type(kind):
        return [fact for fact in facts if isinstance(fact, kind)]

    return (History(of_type(Ask), of_type(Restock), visits=of_type(Visit),
                    commitments=set(commitments)),
            Ledger(["X", "Y"], of_type(Order), line=Line(of_type(Entry), **line), group=group))


def drawn(*facts, draw=None, **details):
    """The lot's loser enters first."""
    return story(joins(LOSER, 0, "entered"), joins(WINNER, 2, "entered"), *facts,
                 draw=draw or LOT, draw_on=10, **details)


def stocked(stock, at):
    return Restock(stock, Result.SUCCEEDED, at, at + 1)


LOT = lot_of("ann", "bob")
WINNER, LOSER = sorted(["ann", "bob"], key=lambda name: digest(f"{LOT.seed}:id-{name}"))
BY_THE_LOT = (*offer(WINNER, 11, by_lot=True), entry(LOSER, is_by_lot=True))
ANN_WAITS = (joins("ann", 0), entry("ann"))
ANN_THEN_BOB = (joins("ann", 0), joins("bob", 2))
ANN_HAS_ONE_ELSEWHERE = Group([order("ann", 3)])

LEGAL = {
    "the lot is followed": drawn(*BY_THE_LOT, commitments=[LOT.commitment]),
    "the lot's winner has left": drawn(
        visit("leave", WINNER, 4, "left"), entry(WINNER, "left", is_by_lot=True),
        *offer(LOSER, 11, by_lot=True)),
    "the lot's winner leaves, and returns after the draw": drawn(
        visit("leave", WINNER, 4, "left"), joins(WINNER, 12), entry(WINNER),
        *offer(LOSER, 15, by_lot=True)),
    "a queued entry misses the lot": drawn(*BY_THE_LOT, joins("cat", 9, "queued"), entry("cat")),
    "an entry without a reply is in the lot": story(
        joins("ann", 9, "no_reply", until=20), entry("ann", is_by_lot=True), draw=lot_of("ann"),
        draw_on=10),
    "the head is served": story(*ANN_THEN_BOB, *offer("ann", 5), entry("bob")),
    "two are served at once": story(*ANN_THEN_BOB, *offer("ann", 5), *offer("bob", 5, code="Y")),
    "entries overlap": story(joins("ann", 0, until=3), joins("bob", 2), entry("ann"),
                             *offer("bob", 5)),
    "an earlier try without a reply had the place": story(
        joins("bob", -5, "no_reply"), *ANN_THEN_BOB, entry("ann"), *offer("bob", 5)),
    "an entry without a reply comes late": story(
        joins("ann", 0, "no_reply"), entry("ann"), *walks_up("cat", 5)),
    "a walk-up overlaps the first entry": story(*ANN_WAITS, *walks_up("cat", 0.9)),
    "the line is empty again": story(
        joins("ann", 0), visit("leave", "ann", 2, "left"), entry("ann", "left"),
        *walks_up("cat", 5)),
    "a leave without a reply takes effect much later": story(
        joins("ann", 0), visit("leave", "ann", 2, "no_reply"), visit("look", "ann", 4, "waiting"),
        entry("ann", "left"), *walks_up("cat", 9)),
    "an offer that was lost with Redis is made again": story(
        *ANN_THEN_BOB, *offer("bob", 5), *offer("ann", 7, code="Y"), last_rebuild=6),
    "the head's offer is refused": story(
        *ANN_THEN_BOB, entry("ann", "lost"), *offer("bob", 5), refused={"ann"}),
    "an expired order's buyer joins the line": story(
        *walks_up("ann", 0, lapsed=2), joins("ann", 3), *offer("ann", 5)),
    "the event ends": story(joins("ann", 0), entry("ann", "lost"), is_over=True),
    "a queued entry is lost": story(joins("ann", 0, "queued"), visit("look", "ann", 2, "no_entry")),
    "free units are kept for the line": story(*ANN_WAITS, claims("cat", 2, "sold_out")),
    "sold out before, during and after an offer": story(
        joins("ann", 0, "queued"), claims("ann", 2, "sold_out"), claims("ann", 4.5, "sold_out"),
        *offer("ann", 5, lapsed=8), claims("ann", 7.5, "sold_out")),
    "the head has an order elsewhere": story(
        *ANN_THEN_BOB, entry("ann", "lost"), *offer("bob", 5), claims("ann", 6, "already_won"),
        group=ANN_HAS_ONE_ELSEWHERE),
    "the order elsewhere has expired": story(
        *walks_up("ann", 5), group=Group([order("ann", 0, lapsed=2)])),
    "the entry elsewhere was given up": story(*ANN_WAITS, group=Group([], [entry("ann", "left")])),
    "an ended event's entry is not cleared yet": story(
        *ANN_WAITS, group=Group([], [entry("ann")]), is_over=True),
}

BROKEN = {
    "an acknowledged entry is not listed": (rules.entry_left_out_of_the_lot, drawn(
        *BY_THE_LOT, draw=lot_of(WINNER))),
    "a listed entry is sent to the tail": (rules.entry_left_out_of_the_lot, drawn(
        entry(WINNER), entry(LOSER, is_by_lot=True))),
    "a made-up id is listed": (rules.list_that_is_not_of_the_entries, drawn(
        *BY_THE_LOT, draw=lot_of("ann", "bob", "cat"))),
    "a latecomer is listed": (rules.list_that_is_not_of_the_entries, drawn(
        *BY_THE_LOT, joins("cat", 11), entry("cat"), draw=lot_of("ann", "bob", "cat"))),
    "an id is listed twice": (rules.list_that_is_not_of_the_entries, drawn(
        *BY_THE_LOT, draw=lot_of("ann", "ann", "bob"))),
    "the secret was swapped": (rules.hash_that_does_not_recompute, drawn(
        *BY_THE_LOT, commitments=[digest("another")])),
    **{f"the {name} is wrong": (rules.hash_that_does_not_recompute, drawn(
        *BY_THE_LOT, draw=replace(LOT, **{name: "0"})))
       for name in ("commitment", "count", "entries_hash", "beacon", "seed")},
    "a quick buyer is served before the draw": (rules.unit_given_before_the_draw, drawn(
        *walks_up("cat", -1))),
    "the first to enter wins": (rules.offer_against_the_lot, drawn(
        entry(WINNER, is_by_lot=True), *offer(LOSER, 11, by_lot=True))),
    "a latecomer passes the lot's loser": (rules.offer_against_the_lot, drawn(
        *BY_THE_LOT, joins("cat", 12), *offer("cat", 14, code="Y"))),
    "a walk-up is served": (rules.walk_up_served_while_somebody_waits, story(
        *ANN_WAITS, *walks_up("cat", 5))),
    "a late payment is served": (rules.walk_up_served_while_somebody_waits, story(
        *walks_up("cat", -5, lapsed=3), *ANN_WAITS, order("cat", 5))),
    "a walk-up passes one who has returned": (rules.walk_up_served_while_somebody_waits, story(
        *ANN_WAITS, visit("leave", "ann", 2, "left"), joins("ann", 4), *walks_up("cat", 9))),
    "a refused leave is taken as one": (rules.walk_up_served_while_somebody_waits, story(
        *ANN_WAITS, visit("leave", "ann", 2, "already_entered"), *walks_up("cat", 9))),
    "the second is served first": (rules.later_entry_served_first, story(
        *ANN_THEN_BOB, *offer("bob", 5), *offer("ann", 7, code="Y"))),
    "a rebuild and a top-up hide a jump": (rules.later_entry_served_first, story(
        stocked(1, -5), *ANN_THEN_BOB, *offer("bob", 5), stocked(2, 6), *offer("ann", 7, code="Y"),
        last_rebuild=6)),
    "who returns gets their old place": (rules.later_entry_served_first, story(
        *ANN_THEN_BOB, visit("leave", "ann", 4, "left"), joins("ann", 6), entry("bob"),
        *offer("ann", 9))),
    "an expired offer is made again": (rules.second_unit_after_an_offer, story(
        joins("ann", 0), *offer("ann", 2, lapsed=4), order("ann", 5, is_offer=True))),
    "an expired offer's buyer claims": (rules.second_unit_after_an_offer, story(
        joins("ann", 0), *offer("ann", 2, lapsed=4), *walks_up("ann", 5))),
    "an entry has no row": (rules.acknowledged_entry_lost, story(joins("ann", 0))),
    "an entry changes its id": (rules.acknowledged_entry_lost, story(
        joins("ann", -2, entry="other"), *ANN_WAITS)),
    "an entry is denied for a while": (rules.acknowledged_entry_lost, story(
        *ANN_WAITS, visit("look", "ann", 2, "no_entry"))),
    **{f"an entry is {state} for no reason": (rules.entry_ended_without_cause, story(
        joins("ann", 0), entry("ann", state))) for state in ("left", "lost", "granted")},
    "an offer's entry still waits": (rules.offer_without_a_granted_entry, story(
        *ANN_WAITS, order("ann", 5, is_offer=True))),
    "a node's mark outlives a grant": (rules.granted_buyer_told_sold_out, story(
        joins("ann", 0), *offer("ann", 2), claims("ann", 3, "sold_out"))),
    "a buyer has two sizes": (rules.two_live_orders_in_a_group, story(
        *walks_up("ann", 5), group=ANN_HAS_ONE_ELSEWHERE)),
    "a buyer waits for two sizes": (rules.two_open_entries_in_a_group, story(
        *ANN_WAITS, group=Group([], [entry("ann")]))),
}


@pytest.mark.parametrize("name", LEGAL)
def test_a_legal_history_passes(name):
    assert checker.find_violations(*LEGAL[name]) == []


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_history_is_caught_by_the_right_rule(name):
    rule, broken = BROKEN[name]
    assert rule.__name__ in {violation.rule for violation in checker.find_violations(*broken)}


def test_every_rule_has_a_broken_history():
    assert {rule for rule, _ in BROKEN.values()} == {
        *rules.OF_A_DRAW, *rules.OF_A_LINE, *rules.OF_A_GROUP}
