// Entries, wherever they are listed.

import { h } from "../../shared/dom.js";
import { formatCount } from "../../shared/format.js";
import { get } from "../data/requests.js";
import { formatMoment } from "../data/times.js";
import { t, textFor } from "../texts/texts.js";
import { badge } from "../ui/parts.js";
import { buyerOf } from "./order.js";

/** @import { Entry } from "../data/types.js" */

/** @type {Record<string, import("../ui/parts.js").Tone>} */
const TONES = { entered: "info", waiting: "warn", granted: "good" };

/**
 * @param {string} key `phone` or `buyer`
 * @param {string} person
 * @returns {Promise<Entry[]>}
 */
export async function loadEntriesOf(key, person) {
  return (await get("/admin/entries", { [key]: person })).entries;
}

/**
 * @param {Entry} entry
 * @param {"event" | "person"} list whose entries it stands among
 */
export function entryRow(entry, list) {
  const { event, state, place, order, enteredAt } = entry;
  const standing = place ? t("entry.place", { place: formatCount(place) }) : textFor("entry", state);
  const eventLink = h("a", { href: `#/events/${event}` }, t("event.name", { id: event }));
  return h("li", {},
    h("div", {},
      h("strong", {}, list === "event" ? buyerOf(entry) : eventLink),
      h("small", {}, t("entry.time", { time: formatMoment(enteredAt) }))),
    h("code", {}, entry.entry),
    h("div", { class: "outcome" },
      !!order && h("a", { href: `#/orders/${order}` }, t("entry.order")),
      badge(TONES[state] ?? "plain", standing)));
}
