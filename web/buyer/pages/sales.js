// The list of running and coming sales.

import { fill, h } from "../../shared/dom.js";
import { byRound, loadSales } from "../sale/catalogue.js";
import { WAITING_POLL_MS } from "../sale/terms.js";
import { pauseBetweenPolls } from "../server.js";
import { t } from "../texts/index.js";
import { countdown, stateBadge } from "../views/countdown.js";
import { picture, priceTag, statement } from "../views/parts.js";

/** @typedef {import("../sale/catalogue.js").Sale} Sale */

const STATE_ORDER = ["open", "draw", "paused", "scheduled", "sold_out", "ended"];

/** @param {AbortSignal} signal */
export async function salesPage(signal) {
  const cid = new URLSearchParams(location.search).get("cid") ?? undefined;
  const page = h("div");
  let drawing = new AbortController();
  let drawn = "";
  signal.addEventListener("abort", () => drawing.abort());

  /** Redraws only for a change, since that takes the keyboard's focus away. */
  async function update() {
    const sales = (await loadSales(signal, { cid })).sort(byUrgency);
    const content = JSON.stringify(sales);
    if (content === drawn || signal.aborted) return;
    drawn = content;
    drawing.abort();
    drawing = new AbortController();
    fill(page, sales.length ? shelf(drawing.signal, sales) : emptyShelf());
  }

  async function keepUpdating() {
    for (;;) await pauseBetweenPolls(signal, WAITING_POLL_MS).then(update);
  }

  await update();
  keepUpdating();
  return page;
}

/**
 * @param {Sale} a
 * @param {Sale} b
 */
function byUrgency(a, b) {
  return STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state) || a.effectOn - b.effectOn;
}

/**
 * @param {AbortSignal} signal
 * @param {Sale[]} sales
 */
function shelf(signal, sales) {
  // A group's card is that of its most urgent event, whose page has the choice.
  const cards = sales.filter(({ group }, index) =>
    !group || index === sales.findIndex((sale) => sale.group === group));
  const hasDraw = sales.some(({ mode }) => mode === "draw");
  return [
    h("div", { class: "intro" },
      h("h1", {}, t("salesTitle")),
      h("p", { class: "muted" }, t(hasDraw ? "salesWithDrawsText" : "salesText"))),
    h("ul", { class: "shelf" }, cards.map((sale) => h("li", {}, tile(signal, sale, sales)))),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {Sale} sale
 * @param {Sale[]} sales
 */
function tile(signal, sale, sales) {
  const labels = sales.filter(({ group, label }) => label && group && group === sale.group)
    .sort(byRound).map(({ label }) => label);
  return h("a", { class: "tile card", href: `#/sale/${sale.id}` },
    picture(sale.image),
    h("div", { class: "tile-body" },
      h("h2", {}, sale.title),
      stateBadge(signal, sale),
      h("p", { class: "muted" }, sale.text),
      labels.length > 0 && h("p", { class: "muted" }, labels.join(" · ")),
      h("div", { class: "offer" }, priceTag(sale), countdown(signal, sale))));
}

function emptyShelf() {
  return statement({ emblem: "bolt", title: t("noSales"), text: t("noSalesText"), level: "h1" });
}
