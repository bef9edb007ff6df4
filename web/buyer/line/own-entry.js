// Asking the server about this browser's entry, or its login's.

import { recall, remember } from "../memory.js";
import { askResult } from "../sale/claim.js";
import { mayBeLoggedIn, mayHaveEntry, noteEntry, noteLogin } from "../sale/hints.js";
import { ask, insist } from "../server.js";

/** @typedef {import("../sale/catalogue.js").Terms} Terms */
/** @typedef {import("../sale/claim.js").OnUndecided} OnUndecided */

/**
 * @typedef {object} Entry
 * @property {string} entry
 * @property {"entered" | "waiting" | "granted" | "left" | "lost"} state
 * @property {number} [place]
 */

/**
 * The entry's phone; and whether it is a draw's, which /state cannot say after the end.
 * @param {number} eventId
 * @returns {{ phone?: string, isDraw?: boolean }}
 */
export function recallEntry(eventId) {
  return recall(`entry:${eventId}`) ?? {};
}

/**
 * @param {Terms} terms
 * @param {string} [phone]
 */
export function rememberEntry({ id, mode }, phone) {
  remember(`entry:${id}`, { phone, isDraw: mode ? mode === "draw" : recallEntry(id).isDraw });
}

/** @param {Entry} entry */
export function isOpen({ state }) {
  return state === "entered" || state === "waiting";
}

/**
 * @param {number} id
 * @param {string} [phone]
 */
export function askEntry(id, phone) {
  return askResult({ id, phone, isEntry: true });
}

/**
 * @param {AbortSignal} signal
 * @param {Terms} terms
 * @param {OnUndecided} onUndecided
 * @returns {Promise<import("../server.js").Reply | undefined>} the entry, if there is one
 */
export async function findOwnEntry(signal, terms, onUndecided) {
  const { id, buyer } = terms;

  /** @param {string} [phone] */
  async function under(phone) {
    const reply = await insist(signal, () => askEntry(id, phone), onUndecided);
    // After any other refusal, the entry may be that of a login which comes back.
    if (reply.reason === "no_entry") noteEntry(id, false);
    if (!reply.ok) return undefined;
    rememberEntry(terms, phone);
    return reply;
  }

  /** A buyer with a login may have entered on another device. */
  async function byLogin() {
    if (!terms.waitlist || (!terms.login && !mayBeLoggedIn())) return undefined;
    const me = await insist(signal, () => ask("GET", "/me"), onUndecided);
    noteLogin(me.ok);
    return me.ok ? under(me.body.phone) : undefined;
  }

  if (buyer !== "phone") return terms.waitlist || mayHaveEntry(id) ? under() : undefined;
  const found = mayHaveEntry(id) && await under(recallEntry(id).phone ?? recall("phone"));
  return found || byLogin();
}

/**
 * The order that a granted entry became. /result forgets one that has lapsed.
 * @param {AbortSignal} signal
 * @param {{ id: number, phone?: string }} whose
 * @param {OnUndecided} onUndecided
 * @returns {Promise<import("../views/order.js").Order | undefined>}
 */
export async function findOffer(signal, whose, onUndecided) {
  const result = await insist(signal, () => askResult(whose), onUndecided);
  if (result.ok) return { ...result.body, event: whose.id };
  const listing = await insist(signal, () => ask("GET", "/orders"), onUndecided);
  /** @type {import("../views/order.js").Order[]} */
  const orders = listing.body.orders ?? [];
  return orders.find(({ event }) => event === whose.id);
}
