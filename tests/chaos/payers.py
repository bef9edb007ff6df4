"""What buyers do in a paid sale, beside claiming. Orders that none of them picks expire."""

from support.paid_sale import PRICE

RECENT_ASKS = 30


def any_order(sale, buyers, dice, asks):
    """An order that one of these asks was told of, with its buyer; otherwise two Nones."""
    if told := [ask for ask in asks if ask.order]:
        ask = dice.choice(told)
        for buyer in reversed(buyers):
            if (buyer.phone, buyer.token) == (ask.phone, ask.token):
                return ask.order, buyer
    return None, None


def amount_of(payment):
    return PRICE + 1 if payment.startswith("odd-") else PRICE


def pay_one_of(asks, sale, buyers, node, dice):
    order, buyer = any_order(sale, buyers, dice, asks)
    if order:
        sale.pay(order, node)
        sale.result(buyer, node)
        sale.look_up(buyer, order)


def pay_promptly(sale, buyers, node, dice):
    pay_one_of(sale.history.asks[-RECENT_ASKS:], sale, buyers, node, dice)


def pay_late(sale, buyers, node, dice):
    pay_one_of(sale.history.asks[:-RECENT_ASKS], sale, buyers, node, dice)


def repeat_notice(sale, buyers, node, dice):
    if sale.history.notices:
        notice = dice.choice(sale.history.notices[-RECENT_ASKS:])
        sale.pay(notice.order, node, payment=notice.payment, amount=amount_of(notice.payment))


def pay_twice(sale, buyers, node, dice):
    if sale.history.notices:
        order = dice.choice(sale.history.notices).order
        sale.pay(order, node, payment=f"again-{order}")


def pay_wrong_amount(sale, buyers, node, dice):
    order, buyer = any_order(sale, buyers, dice, sale.history.asks[-RECENT_ASKS:])
    if order:
        sale.pay(order, node, payment=f"odd-{order}", amount=amount_of("odd-"))
        sale.look_up(buyer, order)


def return_money(sale, buyers, node, dice):
    if sale.history.notices:
        sale.refund(dice.choice(sale.history.notices).order)


def cancel_order(sale, buyers, node, dice):
    order, buyer = any_order(sale, buyers, dice, sale.history.asks[-RECENT_ASKS:])
    if order:
        sale.cancel(buyer, order, node)


# Each with its weight.
PAYERS_ACTIONS = {pay_promptly: 8, pay_late: 3, repeat_notice: 2, pay_twice: 1, cancel_order: 2,
                  pay_wrong_amount: 1, return_money: 1}
