// All events, those that need watching first.

import { h } from "../../shared/dom.js";
import { formatCount, SECOND } from "../../shared/format.js";
import { poll } from "../data/poll.js";
import { get } from "../data/requests.js";
import { t } from "../texts/texts.js";
import { emptyState, failureNotice, heading, linkButton, redraw, thumbnail } from "../ui/parts.js";
import { loadItemLooks, stateBadge, stockBar, termsOf, titleOf } from "./event-parts.js";

/** @import { Sale } from "../data/types.js" */

const URGENCY = { open: 0, paused: 0, sold_out: 0, scheduled: 1, ended: 2 };

/** @type {import("../router.js").View} */
export async function eventsView({ signal }) {
  const withLooks = await loadItemLooks();
  const problem = h("div", { role: "alert" });
  const list = h("div");

  async function refresh() {
    try {
      redraw(list, listOf((await get("/admin/events")).events.map(withLooks)));
      redraw(problem);
    } catch (error) {
      redraw(problem, failureNotice(error));
    }
  }

  poll(refresh, 3 * SECOND, signal);
  const create = linkButton(t("events.new"), "#/events/new", "primary");
  return [heading(t("nav.events"), create), problem, list];
}

/** @param {Sale[]} sales */
function listOf(sales) {
  if (sales.length === 0) return emptyState(t("events.none"), t("events.noneHint"));
  return h("ul", { class: "card rows" }, sales.sort(byUrgency).map(row));
}

/**
 * @param {Sale} one
 * @param {Sale} other
 */
function byUrgency(one, other) {
  const direction = one.state === "scheduled" ? 1 : -1;
  return URGENCY[one.state] - URGENCY[other.state] || direction * (one.effectOn - other.effectOn);
}

/** @param {Sale} sale */
function row(sale) {
  const sold = t("events.sold", { sold: formatCount(sale.sold), stock: formatCount(sale.stock) });
  return h(
    "li",
    {},
    thumbnail(sale.image),
    h("div", { class: "summary" },
      h("a", { href: `#/events/${sale.id}` }, titleOf(sale)),
      h("small", {}, termsOf(sale))),
    h("div", { class: "standing" }, stateBadge(sale), h("small", {}, sold), stockBar(sale)),
  );
}
