"""Counts what a run did to its lines. One that never got to these has shown nothing about them."""

from collections import Counter

from chaos.lines import draw, group
from chaos.schedule import DRAW_WORK_S

# A short run has only one or two draws, and too few faults to meet everything.
LONG_RUN_FAULTS = 40
OF_A_LONG_RUN = {"draws held during a fault", "lines rebuilt", "late payments behind a line"}


def count_line_work(lines, fault_times):
    sales = [sale for each in lines.rounds for sale in each.sales]
    draws = [sale for each in lines.of_kind(draw) for sale in each.sales]
    ledgers = {sale: sale.ledger() for sale in sales}
    offers = Counter(order.state for sale in sales for order in ledgers[sale].orders
                     if order.is_offer)
    return {
        "draws with more entries than units": sum(
            sale.draw_row()["entry_count"] > sale.history.restocks[0].stock for sale in draws),
        "draws held during a fault": sum(
            any(start - DRAW_WORK_S < ledgers[sale].line.draw_on < end
                for start, end in fault_times)
            for sale in draws),
        "lines rebuilt": sum(ledgers[sale].line.last_rebuild > _first_entered(sale)
                             for sale in sales),
        "offers": offers.total(),
        "offers expired": offers["expired"],
        "offers cancelled": offers["cancelled"],
        "late payments behind a line": sum(bool(notice.refund_due) for sale in sales
                                           for notice in sale.history.notices),
        "entries that left and returned": sum(_count_returns(sale) for sale in sales),
        "refusals by a group": sum(
            _count_refusals(sale, ledgers[sale]) for each in lines.of_kind(group)
            for sale in each.sales),
    }


def require_line_work(counts, faults):
    missed = [name for name, count in counts.items()
              if not count and (faults >= LONG_RUN_FAULTS or name not in OF_A_LONG_RUN)]
    assert not missed, f"the run had no {', and no '.join(missed)}"


def _first_entered(sale):
    return min((visit.ended for visit in sale.history.visits if visit.entry), default=float("inf"))


def _count_returns(sale):
    gone, back = set(), set()
    for visit in sale.history.visits:
        if visit.state == "left":
            gone.add(visit.phone)
        elif visit.state and visit.phone in gone:
            back.add(visit.phone)
    return len(back)


def _count_refusals(sale, ledger):
    buyers_here = {order.phone for order in ledger.orders}
    return sum(each.reason == "already_won" and each.phone not in buyers_here
               for each in (*sale.history.asks, *sale.history.visits))
