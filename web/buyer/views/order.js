// One order, kept up to date while it awaits payment.

import { fill, h } from "../../shared/dom.js";
import { formatMoney, SECOND } from "../../shared/format.js";
import { serverNow } from "../clock.js";
import { ticketFor } from "../sale/claim.js";
import { ask, isUndecided, jitter, pause } from "../server.js";
import { t } from "../texts/index.js";
import { timeToPay } from "./countdown.js";
import { errorNotice, explain, form } from "./forms.js";
import { statement } from "./parts.js";
import { voucher } from "./voucher.js";

/**
 * @typedef {object} Order
 * @property {string} order
 * @property {number} event
 * @property {keyof typeof LOOKS} state
 * @property {string} [coupon]
 * @property {boolean} [sent]
 * @property {number} price this and what follows only in a paid sale
 * @property {string} currency
 * @property {number} payBy
 * @property {string} [payUrl]
 */

const PAYMENT_POLL_MS = 15 * SECOND;
const SLOWEST_POLL_MS = 60 * SECOND;

export const LOOKS = /** @type {const} */ ({
  won: { emblem: "check", tone: "good" },
  unpaid: { emblem: "clock", tone: "warn" },
  paid: { emblem: "check", tone: "good" },
  shipped: { emblem: "bag", tone: "good" },
  expired: { emblem: "clock", tone: "" },
  cancelled: { emblem: "cross", tone: "" },
  refund_due: { emblem: "flag", tone: "info" },
});

/**
 * @param {AbortSignal} signal
 * @param {Order} order
 * @param {() => void} startOver leads back to the sale, once the order has lapsed
 */
export function orderView(signal, order, startOver) {
  const view = h("div", { class: "receipt", "aria-live": "polite" });

  function draw() {
    const { state, sent } = order;
    const text = t(sent ? "codeByText" : `${state}Text`);
    const number = h("p", { class: "fine" }, t("orderNumber"), " ", h("code", {}, order.order));
    fill(view, statement({ ...LOOKS[state], title: t(`${state}Title`), text }, nextStep(), number));
  }

  function nextStep() {
    if (order.state === "unpaid") return bill(signal, order, update);
    if (order.coupon || order.sent) return voucher(order, ticketFor(order.event)?.phone);
    const hasLapsed = order.state === "expired" || order.state === "cancelled";
    return hasLapsed && h("button", { class: "button", onclick: startOver }, t("backToSale"));
  }

  /** @param {Order} latest */
  function update(latest) {
    if (latest.state === order.state && latest.order === order.order) return;
    order = latest;
    draw();
  }

  /** Only the server calls an order expired, as a payment may have come at the last moment. */
  async function awaitPayment() {
    let backOffMs = 0;
    while (order.state === "unpaid") {
      await pause(signal, backOffMs ? jitter(backOffMs) : nextPollMs(order));
      const reply = await ask("GET", `/orders/${order.order}`);
      // A sale's deadlines fall together, so pages that are told "busy" then must spread out.
      const slowerMs = Math.min(2 * (backOffMs || PAYMENT_POLL_MS), SLOWEST_POLL_MS);
      backOffMs = isUndecided(reply) ? Math.max(slowerMs, 2 * reply.retryAfterMs) : 0;
      if (reply.ok && order.state === "unpaid") update(reply.body);
    }
  }

  draw();
  awaitPayment();
  return view;
}

/** @param {Order} order */
function nextPollMs({ payBy }) {
  const leftMs = Math.max(payBy - serverNow(), 0);
  return Math.min(jitter(PAYMENT_POLL_MS), leftMs + jitter(2 * SECOND));
}

/**
 * @param {AbortSignal} signal
 * @param {Order} order
 * @param {(latest: Order) => void} update
 */
function bill(signal, { order, price, currency, payBy, payUrl }, update) {
  const amount = formatMoney(price, currency);
  const error = errorNotice();

  async function cancel() {
    const reply = await ask("POST", `/orders/${order}/cancel`);
    // A conflict means that the order has just been paid or has expired.
    const latest = reply.reason === "conflict" ? await ask("GET", `/orders/${order}`) : reply;
    if (latest.ok) update(latest.body);
    else error.textContent = explain(latest);
  }

  return h("div", { class: "stack" },
    timeToPay(signal, payBy),
    payUrl
      ? h("a", { class: "button primary large", href: payUrl }, t("pay", { amount }))
      : h("p", { class: "notice info" }, t("payElsewhere", { amount })),
    h("details", {},
      h("summary", {}, t("cancel")),
      form(cancel,
        h("p", { class: "muted" }, t("cancelWarning")),
        error,
        h("button", { class: "button" }, t("cancelConfirm")))));
}
