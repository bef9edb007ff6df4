// Small pieces that several pages show.

import { h } from "../../shared/dom.js";
import { formatMoney } from "../../shared/format.js";
import { t } from "../texts/index.js";
import { icon } from "./icons.js";

/** @typedef {import("../../shared/dom.js").Children} Children */

/** The stylesheet reveals the text only once the wait has become long. */
export function spinner() {
  return h("div", { class: "loading", role: "status" }, icon("spinner"), h("p", {}, t("slow")));
}

/**
 * @param {string} href
 * @param {string} label
 */
export function backLink(href, label) {
  return h("a", { class: "back", href }, icon("back"), label);
}

/**
 * The emblem stays in view if the picture is missing or slow.
 * @param {string} [url]
 */
export function picture(url) {
  const image = h("img", { alt: "", loading: "lazy", src: url || undefined });
  image.addEventListener("error", () => image.remove());
  return h("div", { class: "picture" }, icon("bolt"), Boolean(url) && image);
}

/** @param {{ price?: number, currency?: string, listPrice?: number }} offer */
export function priceTag({ price, currency, listPrice = 0 }) {
  if (!price || !currency) return h("p", { class: "price" }, h("strong", {}, t("free")));
  const usually = h("span", { class: "visually-hidden" }, t("usually"));
  return h("p", { class: "price" },
    h("strong", {}, formatMoney(price, currency)),
    listPrice > price && h("s", {}, usually, formatMoney(listPrice, currency)));
}

/**
 * Where things stand: an emblem, a headline, a sentence, and what can be done next.
 * @param {object} message
 * @param {import("./icons.js").IconName} message.emblem
 * @param {string} [message.tone]
 * @param {string} message.title
 * @param {string} message.text
 * @param {"h1" | "h2"} [message.level]
 * @param {Children[]} rest
 */
export function statement({ emblem, tone = "", title, text, level = "h2" }, ...rest) {
  return h("div", { class: "statement" },
    h("div", { class: `emblem ${tone}` }, icon(emblem)),
    h(level, { tabindex: -1 }, title),
    h("p", { class: "muted" }, text),
    ...rest);
}

export function browseLink() {
  return h("a", { class: "button", href: "#/" }, t("allSales"));
}

/**
 * Leaves equal text alone, as a rewrite drops a selection and makes screen readers repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
