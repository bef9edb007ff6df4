// What support can do to an order, given its state.

import { fill, h } from "../../shared/dom.js";
import { formatMoney } from "../../shared/format.js";
import { asFailure, post } from "../data/requests.js";
import { formatMoment } from "../data/times.js";
import { t, textFor } from "../texts/texts.js";
import { ask } from "../ui/dialog.js";
import { field, input } from "../ui/fields.js";
import { notice } from "../ui/parts.js";
import { actionButton, announce, warn } from "../ui/toast.js";

/** @import { Order } from "../data/types.js" */

const WITH_CODE = ["won", "paid", "shipped"];

/** By route: the states that each change is offered in, and what is asked before it. */
const CHANGES = {
  paid: { states: ["unpaid", "expired"], questionFor: paidQuestion },
  ship: { states: ["paid"], questionFor: shipQuestion },
  cancel: { states: [...WITH_CODE, "unpaid"], questionFor: cancelQuestion },
};

/**
 * @param {Order} order
 * @param {{ load: () => Promise<Order>, showResult: (id: string) => Promise<void> }} card
 */
export function orderActions(order, card) {
  const route = `/admin/orders/${order.order}`;

  /** @param {"sms" | "webhook"} channel */
  async function resend(channel) {
    const { sent } = await post(`${route}/resend`, { channel });
    if (sent) announce(t("order.resent"));
    else warn(t("order.notSent"));
    await card.showResult(order.order);
  }

  /** @param {keyof CHANGES} action */
  async function amend(action) {
    const { states, questionFor } = CHANGES[action];
    const question = questionFor(order);
    const text = h("span", {}, question.text);
    const news = h("div");
    let ifVersion = order.version;
    let result = { order: order.order, refundDue: false };

    /** The question is put anew for the order as it has become, if the change still applies. */
    async function catchUp() {
      const present = await card.load();
      if (present.version === ifVersion) return;
      const stillApplies = states.includes(present.state);
      if (stillApplies) ifVersion = present.version;
      fill(text, stillApplies ? questionFor(present).text : t("order.noLongerApplies"));
      fill(news, changesSince(order, present, stillApplies));
    }

    const isDone = await ask({
      ...question,
      text,
      field: h("div", { class: "stack" }, question.field, news),
      async run({ payment, reason }) {
        const params = { payment: payment || undefined, reason, ifVersion };
        result = await post(`${route}/${action}`, params).catch(async (error) => {
          if (asFailure(error).reason === "conflict") await catchUp();
          throw error;
        });
      },
    });
    if (!isDone) return;
    if (result.refundDue) warn(t("order.refundDue"));
    else announce(t("order.updated"));
    await card.showResult(result.order);
  }

  /** @param {keyof CHANGES} action */
  function changeButton(action) {
    const { states, questionFor } = CHANGES[action];
    const isOffered = states.includes(order.state);
    return isOffered && actionButton(questionFor(order).label, () => amend(action));
  }

  const canBeTexted = WITH_CODE.includes(order.state) && !!order.phone;
  return [
    changeButton("paid"),
    changeButton("ship"),
    canBeTexted && actionButton(t("order.resend"), () => resend("sms")),
    actionButton(t("order.resendHook"), () => resend("webhook")),
    changeButton("cancel"),
  ];
}

/**
 * Without the box to tick, the second half of a double click would confirm what nobody has read.
 * @param {Order} seen
 * @param {Order} present
 * @param {boolean} needsConsent
 */
function changesSince(seen, present, needsConsent) {
  const steps = present.history.slice(seen.history.length).map(({ time, state, user, reason }) => {
    const notes = [formatMoment(time), user && t("order.by", { user }), reason];
    return h("p", {}, [textFor("order", state), ...notes].filter(Boolean).join(" · "));
  });
  const consent = needsConsent &&
    h("label", {}, h("input", { type: "checkbox", required: true }), " ", t("order.goAhead"));
  return notice("warn", h("strong", {}, t("order.since")), steps, consent);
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
