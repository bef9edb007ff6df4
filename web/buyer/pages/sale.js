// One sale.

import { fill, h } from "../../shared/dom.js";
import { loadSales } from "../sale/catalogue.js";
import { ticketFor } from "../sale/claim.js";
import { follow, WAITING_POLL_MS } from "../sale/terms.js";
import { pauseBetweenPolls } from "../server.js";
import { t } from "../texts/index.js";
import { countdown, stateBadge } from "../views/countdown.js";
import { Counter } from "../views/counter.js";
import { backLink, browseLink, picture, priceTag, statement } from "../views/parts.js";

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function salePage(signal, id) {
  const filter = { id: Number(id) };
  const [listed] = await loadSales(signal, filter);
  const claimed = ticketFor(filter.id)?.sale;
  if (listed) return saleView(signal, listed);
  if (claimed) return saleView(signal, { ...claimed, state: "ended" });

  const page = h("div", {}, noSuchSale());

  /** A link may go out before its event is made, and an event that has ended may be extended. */
  async function awaitSale() {
    for (;;) {
      await pauseBetweenPolls(signal, WAITING_POLL_MS);
      const [sale] = await loadSales(signal, filter);
      if (sale) return fill(page, await saleView(signal, sale));
    }
  }

  awaitSale();
  return page;
}

/**
 * @param {AbortSignal} signal
 * @param {import("../sale/catalogue.js").Sale} sale
 */
async function saleView(signal, sale) {
  await follow(signal, sale);
  const counter = new Counter(signal, sale);
  await counter.open();

  return h("div", {},
    backLink("#/", t("allSales")),
    h("article", { class: "sale" },
      h("div", { class: "showcase" }, picture(sale.image), stateBadge(signal, sale)),
      h("div", { class: "stack" },
        h("h1", {}, sale.title),
        h("div", { class: "offer" }, priceTag(sale), countdown(signal, sale)),
        counter.element,
        h("p", { class: "description muted" }, sale.text))));
}

function noSuchSale() {
  return statement({ emblem: "flag", title: t("goneTitle"), text: t("goneText"), level: "h1" },
    browseLink());
}
