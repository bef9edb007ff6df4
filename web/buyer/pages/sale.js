// One sale.

import { fill, h } from "../../shared/dom.js";
import { onTick } from "../clock.js";
import { loadSales, unlistedSale } from "../sale/catalogue.js";
import { follow } from "../sale/terms.js";
import { t } from "../texts/index.js";
import { countdown, stateBadge } from "../views/countdown.js";
import { Counter } from "../views/counter.js";
import { backLink, picture, priceTag, setText } from "../views/parts.js";

/**
 * A sale that is not listed is followed too: a link may go out before its event is made, an event
 * that has ended may be extended, and its winners come back for their codes.
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function salePage(signal, id) {
  const [sale = unlistedSale(Number(id))] = await loadSales(signal, { id: Number(id) });
  await follow(signal, sale);
  const counter = new Counter(signal, sale);
  await counter.open();

  const [badge, timer] = [stateBadge(signal, sale), countdown(signal, sale)];
  const [showcase, offer] = [h("div", { class: "showcase" }), h("div", { class: "offer" })];
  const [title, text] = [h("h1"), h("p", { class: "description muted" })];
  const article = h("article", {},
    showcase,
    h("div", { class: "stack" }, title, offer, counter.element, counter.recovery, text));

  let drawn = "";
  onTick(signal, () => {
    const { isListed, image, price, currency, listPrice } = sale;
    setText(title, sale.title);
    setText(text, sale.text);
    const looks = JSON.stringify([isListed, image, price, currency, listPrice]);
    if (looks === drawn) return;
    drawn = looks;
    article.className = isListed ? "sale" : "narrow";
    fill(showcase, isListed && [picture(image), badge]);
    fill(offer, isListed && [priceTag(sale), timer]);
  });
  return h("div", {}, backLink("#/", t("allSales")), article);
}
