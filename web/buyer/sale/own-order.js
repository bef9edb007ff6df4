// Asking the server what this browser, or its login, has in a sale. /result comes first: it needs
// no MySQL, and tells a loser so from memory.

import { recall, remember } from "../memory.js";
import { ask, insist } from "../server.js";
import { askResult, resume, ticketsFor } from "./claim.js";
import { mayBeLoggedIn, mayHaveOrder, noteLogin, noteOrder } from "./hints.js";

/** @typedef {import("../server.js").Reply} Reply */
/** @typedef {import("./claim.js").OnUndecided} OnUndecided */

const LIVE_STATES = ["won", "unpaid", "paid", "shipped"];

/**
 * @param {AbortSignal} signal
 * @param {import("./catalogue.js").Terms} terms
 * @param {OnUndecided} onUndecided
 * @returns {Promise<Reply | undefined>} the order; or else a refusal that the buyer should see
 */
export async function findOwnOrder(signal, terms, onUndecided) {
  const { id, buyer } = terms;
  const askFirmly = (/** @type {() => Promise<Reply>} */ request) =>
    insist(signal, request, onUndecided);

  /** The phone that was typed last is most often the one that won. */
  async function byBrowser() {
    if (!mayHaveOrder(id)) return undefined;
    const phone = recall("phone");
    const result = phone && await askFirmly(() => askResult({ id, phone }));
    if (result?.ok) return result;
    const listing = await askFirmly(() => ask("GET", "/orders"));
    /** @type {import("../views/order.js").Order[]} */
    const orders = listing.body.orders ?? [];
    const ofEvent = orders.filter(({ event }) => event === id);
    noteOrder(id, ofEvent.length > 0);
    const live = ofEvent.find(({ state }) => LIVE_STATES.includes(state));
    return live && { ...listing, body: live };
  }

  /** A buyer with a login may have claimed on another device. */
  async function byLogin() {
    if (!terms.login && !mayBeLoggedIn()) return undefined;
    const me = await askFirmly(() => ask("GET", "/me"));
    noteLogin(me.ok);
    const result = me.ok && await askFirmly(() => askResult({ id, phone: me.body.phone }));
    return result && result.ok ? result : undefined;
  }

  adoptOldTicket(id);
  let refusal;
  for (const ticket of ticketsFor(id)) {
    const reply = await resume(signal, ticket, onUndecided);
    if (reply.ok) return reply;
    refusal = reply;
  }
  if (buyer === "phone") return (await byBrowser()) ?? (await byLogin()) ?? refusal;
  const result = await askFirmly(() => askResult({ id }));
  return result.reason === "no_order" ? refusal : result;
}

/** After a login: the account may have orders under any phone, from any device. */
export async function noteOrdersOfLogin() {
  noteLogin(true);
  /** @type {import("../views/order.js").Order[]} */
  const orders = (await ask("GET", "/orders")).body.orders ?? [];
  for (const { event } of orders.reverse()) noteOrder(event);
}

/**
 * The pages of 1.0.0 kept a ticket for each win.
 * @param {number} eventId
 */
function adoptOldTicket(eventId) {
  if (!recall(`ticket:${eventId}`)) return;
  noteOrder(eventId);
  remember(`ticket:${eventId}`, undefined);
}
