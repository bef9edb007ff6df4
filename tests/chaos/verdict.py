"""After the last fault: every sale must sell out, and keep every promise."""

from support.buyer import crowd
from support.logs import CRASH
from support.recovery import insist


def sell_out(sale, stock):
    """The stock that MySQL says is unsold goes to new buyers, and one more is turned away."""
    unsold = stock - sum(order.holds_unit for order in sale.ledger().orders)
    replies = insist(sale, crowd(unsold + 1))
    assert any(reply.reason == "sold_out" for reply in replies), f"event {sale.id} is oversold"


def ask_winners_again(sale, buyers):
    code_of = {(ask.phone, ask.token): ask.code for ask in sale.history.asks if ask.code}
    winners = [buyer for buyer in buyers if (buyer.phone, buyer.token) in code_of]
    for winner, reply in zip(winners, insist(sale, winners)):
        assert reply.json.get("coupon") == code_of[winner.phone, winner.token], \
            f"event {sale.id}: {winner.phone} has won, and is told {reply}"


def judge(world, shoppers):
    cluster, market = world.cluster, world.market
    cluster.wait_until_healthy()
    for sale in market.sales:
        stock = market.stock_of[sale]
        market.confirm_stock(sale)
        sell_out(sale, stock)
        ask_winners_again(sale, shoppers.buyers_of[sale])
        sale.check(sold=stock)
    # Damage that no buyer has met, such as a deleted public key, is the reconciler's to repair.
    repair = cluster.reconciler("--full")
    assert repair.returncode == 0, repair.stdout + repair.stderr
    check = cluster.reconciler("--full", "--dry-run")
    assert (check.returncode, check.stdout) == (0, ""), check.stdout + check.stderr
    assert not world.cron.surprises, f"the reconciler ended with {world.cron.surprises[0]}"
    crashes = cluster.error_log.lines(CRASH)
    assert not crashes, "\n".join(crashes)
