// One sale.

import { fill, h } from "../../shared/dom.js";
import { onTick } from "../clock.js";
import { loadPart } from "../loading.js";
import { loadSales, unlistedSale } from "../sale/catalogue.js";
import { mayHaveEntry } from "../sale/hints.js";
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
  const group = sale.group ?? "";
  const isPlain = !sale.waitlist && !group && !mayHaveEntry(sale.id);
  const counter = isPlain
    ? new Counter(signal, sale)
    : new (await loadPart(signal, () => import("../line/counter.js"))).LineCounter(signal, sale);
  await counter.open();

  const [badge, timer] = [stateBadge(signal, sale), countdown(signal, sale)];
  const [showcase, offer] = [h("div", { class: "showcase" }), h("div", { class: "offer" })];
  const [title, text] = [h("h1"), h("p", { class: "description muted" })];
  const article = h("article", {},
    showcase,
    h("div", { class: "stack" }, title, offer, counter.parts, text));

  let drawn = "";
  onTick(signal, () => {
    // An operator has made this another kind of sale, so its page is shown anew.
    if ((sale.group ?? "") !== group || (isPlain && sale.waitlist)) {
      dispatchEvent(new Event("hashchange"));
    }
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
