// The buyer's orders: those of this browser, and those of their login.

import { h } from "../../shared/dom.js";
import { formatInstant, formatMoney } from "../../shared/format.js";
import { withBlurbs } from "../sale/catalogue.js";
import { ask, insist } from "../server.js";
import { t } from "../texts/index.js";
import { timeToPay } from "../views/countdown.js";
import { errorNotice, explain, form } from "../views/forms.js";
import { LOOKS, orderView } from "../views/order.js";
import { backLink, browseLink, picture, statement } from "../views/parts.js";

/**
 * @typedef {import("../views/order.js").Order & { desc: string, claimedAt: number }} ListedOrder
 */

/** @param {AbortSignal} signal */
export async function ordersPage(signal) {
  const [me, listing] = await Promise.all(
    ["/me", "/orders"].map((route) => insist(signal, () => ask("GET", route))));
  /** @type {ListedOrder[]} */
  const listed = listing.body.orders ?? [];
  const orders = await withBlurbs(signal, listed);
  const empty = { title: t("noOrders"), text: t("noOrdersText") };
  return h("div", { class: "narrow stack" },
    h("h1", { class: "intro" }, t("myOrders")),
    accountBar(me.body.phone),
    orders.length
      ? h("ul", { class: "stack" }, orders.map((order) => h("li", {}, row(signal, order))))
      : statement({ emblem: "bag", ...empty }, browseLink()));
}

/**
 * A payment service can send the buyer back here.
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function orderPage(signal, id) {
  const reply = await insist(signal, () => ask("GET", `/orders/${id}`));
  if (!reply.ok) {
    return statement({ emblem: "bag", title: t("noOrder"), text: t("noOrdersText"), level: "h1" },
      h("a", { class: "button", href: "#/login" }, t("logIn")));
  }
  const [order] = await withBlurbs(signal, [reply.body]);
  const backToSale = () => location.assign(`#/sale/${order.event}`);
  return h("div", { class: "narrow stack" },
    backLink("#/orders", t("myOrders")),
    h("h1", {}, order.title),
    h("section", { class: "counter card" }, orderView(signal, order, backToSale)));
}

/** @param {string} [phone] of the account that is logged in */
function accountBar(phone) {
  if (!phone) {
    return h("div", { class: "account" },
      h("p", { class: "muted" }, t("notLoggedIn")),
      h("a", { class: "button", href: "#/login" }, t("logIn")));
  }
  const error = errorNotice();

  async function logOut() {
    const reply = await ask("POST", "/logout");
    if (reply.ok) location.reload();
    else error.textContent = explain(reply);
  }

  return form(logOut,
    h("div", { class: "account" },
      h("p", { class: "muted" }, t("loggedInAs", { phone })),
      h("button", { class: "button" }, t("logOut"))),
    error);
}

/**
 * @param {AbortSignal} signal
 * @param {ListedOrder & import("../sale/catalogue.js").Blurb} order
 */
function row(signal, order) {
  const amount = order.price ? formatMoney(order.price, order.currency) : t("free");
  return h("a", { class: "order card", href: `#/orders/${order.order}` },
    picture(order.image),
    h("div", {},
      h("h2", {}, order.title),
      h("p", { class: "muted" }, `${amount} · ${formatInstant(order.claimedAt)}`),
      h("div", { class: "offer" },
        h("span", { class: `badge ${LOOKS[order.state].tone}` }, t(`order_${order.state}`)),
        order.state === "unpaid" && timeToPay(signal, order.payBy))));
}
