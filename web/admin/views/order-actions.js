// What support can do to an order, given its state.

import { formatMoney } from "../../shared/format.js";
import { post } from "../data/requests.js";
import { t } from "../texts/texts.js";
import { ask } from "../ui/dialog.js";
import { field, input } from "../ui/fields.js";
import { actionButton, announce, warn } from "../ui/toast.js";

/** @import { Order } from "../data/types.js" */

/**
 * @param {Order} order
 * @param {(id: string) => Promise<void>} reload
 */
export function orderActions(order, reload) {
  const route = `/admin/orders/${order.order}`;
  const hasCode = ["won", "paid", "shipped"].includes(order.state);

  /** @param {"sms" | "webhook"} channel */
  async function resend(channel) {
    const { sent } = await post(`${route}/resend`, { channel });
    if (sent) announce(t("order.resent"));
    else warn(t("order.notSent"));
    await reload(order.order);
  }

  /**
   * @param {"paid" | "ship" | "cancel"} action
   * @param {Omit<Parameters<typeof ask>[0], "run">} question its field is the action's parameter
   */
  async function amend(action, question) {
    let result = { order: order.order, refundDue: false };
    const isDone = await ask({
      ...question,
      async run({ payment, reason }) {
        result = await post(`${route}/${action}`, { payment: payment || undefined, reason });
      },
    });
    if (!isDone) return;
    if (result.refundDue) warn(t("order.refundDue"));
    else announce(t("order.updated"));
    await reload(result.order);
  }

  return [
    ["unpaid", "expired"].includes(order.state) &&
      actionButton(t("order.markPaid"), () => amend("paid", paidQuestion(order))),
    order.state === "paid" && actionButton(t("order.ship"), () => amend("ship", shipQuestion())),
    hasCode && !!order.phone && actionButton(t("order.resend"), () => resend("sms")),
    actionButton(t("order.resendHook"), () => resend("webhook")),
    (hasCode || order.state === "unpaid") &&
      actionButton(t("order.cancel"), () => amend("cancel", cancelQuestion(order))),
  ];
}

/** @param {Order} order */
function paidQuestion({ price = 0, currency = "" }) {
  return {
    title: t("order.markPaid"),
    text: t("order.markPaidHint", { amount: formatMoney(price, currency) }),
    label: t("order.markPaid"),
    field: field(t("order.reference"), input("payment")),
  };
}

function shipQuestion() {
  return {
    title: t("order.ship"),
    text: t("order.shipHint"),
    label: t("order.ship"),
    field: field(t("order.note"), input("reason")),
  };
}

/** @param {Order} order */
function cancelQuestion({ state }) {
  const ifCodeWasGiven = state === "won" ? "order.cancelVoids" : "order.cancelRefund";
  return {
    title: t("order.cancelTitle"),
    text: t(state === "unpaid" ? "order.cancelFrees" : ifCodeWasGiven),
    label: t("order.cancel"),
    style: /** @type {const} */ ("danger"),
    field: field(t("order.reason"), input("reason", "", { required: true })),
  };
}
