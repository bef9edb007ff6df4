// An order's money: what is owed, and recording that it has gone back.

import { h } from "../../shared/dom.js";
import { formatMoney } from "../../shared/format.js";
import { asFailure, Failure, get, post } from "../data/requests.js";
import { leavesDoubt } from "../data/reviser.js";
import { t, textFor } from "../texts/texts.js";
import { formatActor } from "../texts/values.js";
import { ask } from "../ui/dialog.js";
import { notice } from "../ui/parts.js";
import { actionButton, announce } from "../ui/toast.js";

/** @import { Order, Payment } from "../data/types.js" */

/**
 * @param {{ order: string, version: number }} order
 * @param {Payment} payment
 * @param {() => Promise<unknown>} refresh
 */
export function refundButton({ order, version }, { payment, amount, currency }, refresh) {
  let isInDoubt = false;

  async function isReturned() {
    /** @type {{ orders: Order[] }} */
    const { orders } = await get("/admin/orders", { order });
    return orders[0]?.payments?.some((each) => each.payment === payment && each.returnedAt);
  }

  async function record() {
    const params = { payment, ifVersion: version };
    const reply = await post(`/admin/orders/${order}/refund`, params).catch(asFailure);
    if (!(reply instanceof Failure)) return;
    isInDoubt ||= leavesDoubt(reply);
    // After a lost reply, the first try is what the second conflicts with.
    if (!(isInDoubt && reply.reason === "conflict" && (await isReturned()))) throw reply;
  }

  return actionButton(t("refunds.record"), async () => {
    const isDone = await ask({
      title: t("refunds.question", { amount: formatMoney(amount, currency) }),
      text: t("refunds.questionHint", { payment }),
      label: t("refunds.confirm"),
      run: record,
    });
    if (isDone) announce(t("refunds.recorded"));
    await refresh();
  });
}

/**
 * What an order's card must say before all else: each debt, or where its story goes on.
 * @param {Order} order
 * @param {() => Promise<unknown>} refresh
 */
export function moneyNotices(order, refresh) {
  if (order.replacedBy) {
    const link = h("a", { href: `#/orders/${order.replacedBy}` }, t("order.successor"));
    return [notice("info", h("p", {}, t("order.replacedHint"), " ", link))];
  }
  return (order.payments ?? []).filter(({ fate }) => fate === "owed").map((debt) =>
    notice("warn",
      h("strong", {}, t("order.owed", { amount: formatMoney(debt.amount, debt.currency) })),
      h("p", {}, textFor("cause", debt.cause ?? ""), " · ", h("code", {}, debt.payment)),
      h("p", {}, refundButton(order, debt, refresh))));
}

/**
 * A payment in an order's history: its arrival, and any return.
 * @param {Payment} payment
 */
export function paymentSteps({ time, payment, fate, cause, returnedAt, returnedBy, ...sum }) {
  const amount = formatMoney(sum.amount, sum.currency);
  const arrival = {
    time,
    title: t("order.payment", { amount }),
    notes: [textFor("payment", fate), cause && textFor("cause", cause), payment],
  };
  if (!returnedAt) return [arrival];
  const notes = [returnedBy && formatActor(returnedBy), payment];
  return [arrival, { time: returnedAt, title: t("order.returned", { amount }), notes }];
}
