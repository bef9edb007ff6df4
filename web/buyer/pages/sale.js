// One sale.

import { h } from "../../shared/dom.js";
import { loadSales } from "../sale/catalogue.js";
import { ticketFor } from "../sale/claim.js";
import { keepFresh, refresh } from "../sale/terms.js";
import { t } from "../texts/index.js";
import { countdown, stateBadge } from "../views/countdown.js";
import { Counter } from "../views/counter.js";
import { backLink, browseLink, picture, priceTag, statement } from "../views/parts.js";

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function salePage(signal, id) {
  const listed = (await loadSales(signal)).find((each) => each.id === Number(id));
  const sale = listed ?? ticketFor(Number(id))?.sale;
  if (!sale) return noSuchSale();

  await refresh(signal, sale);
  keepFresh(signal, sale);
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
