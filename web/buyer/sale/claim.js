// Claiming a unit or entering a line, and finding out for certain what came of it.
//
// A ticket is stored from before the claim is sent until its outcome is known, so that a reload can
// pick the claim up. Sending it again is safe: the server answers a repeat with the same order.

import { MINUTE } from "../../shared/format.js";
import { serverNow } from "../clock.js";
import { recall, remember } from "../memory.js";
import { ask, insist } from "../server.js";
import { noteEntry, noteOrder } from "./hints.js";

/** @typedef {import("../server.js").Reply} Reply */
/** @typedef {(reply: Reply) => void} OnUndecided */

/**
 * @typedef {object} Ticket
 * @property {number} id of the event
 * @property {number} sentAt
 * @property {boolean} [isEntry] for a draw or a waiting list
 * @property {string} [phone]
 * @property {string} [salt]
 * @property {string} [path]
 * @property {number} price as the buyer saw it
 * @property {string} [currency]
 * @property {string} login the server's tag for whoever was logged in
 */

/** After this long, the buyer may no longer want a claim that never arrived. */
const RESEND_WITHIN_MS = 5 * MINUTE;

/**
 * Each tab may have a claim of its own in flight.
 * @param {number} eventId
 * @returns {Ticket[]}
 */
export function ticketsFor(eventId) {
  return recall(`claims:${eventId}`) ?? [];
}

/**
 * @param {AbortSignal} signal
 * @param {import("./catalogue.js").Terms} terms
 * @param {Pick<Ticket, "isEntry" | "phone" | "price" | "currency"> & { captcha?: string }} entry
 * @param {OnUndecided} onUndecided
 * @returns {Promise<Reply>} the order or the entry, or a refusal that is certain
 */
export async function claim(signal, terms, { captcha, ...entry }, onUndecided) {
  const { id, salt, login = "none" } = terms;
  /** @type {Ticket} */
  const ticket = { id, salt, login, sentAt: serverNow(), ...entry };
  if (terms.guard !== "none") {
    const askPath = () => ask("POST", "/path", { id, phone: entry.phone, captcha });
    const reply = await insist(signal, askPath, onUndecided);
    if (!reply.ok) return reply;
    ticket.path = reply.body.path;
  }
  remember(`claims:${id}`, [...ticketsFor(id), ticket]);
  if (ticket.isEntry) noteEntry(id);
  let isInDoubt = false;
  const request = () => (isInDoubt ? retry(ticket) : send(ticket));
  const reply = await insist(signal, request, (undecided) => {
    isInDoubt = true;
    onUndecided(undecided);
  });
  return settle(ticket, reply);
}

/**
 * Picks up the claim of an earlier page.
 * @param {AbortSignal} signal
 * @param {Ticket} ticket
 * @param {OnUndecided} onUndecided
 */
export async function resume(signal, ticket, onUndecided) {
  const isRecent = serverNow() - ticket.sentAt < RESEND_WITHIN_MS;
  const request = isRecent ? () => retry(ticket) : () => askResult(ticket);
  return settle(ticket, await insist(signal, request, onUndecided));
}

/** @param {Pick<Ticket, "id" | "phone" | "isEntry">} whose */
export async function askResult({ id, phone, isEntry }) {
  if (isEntry) return ask("GET", "/entries", { id, phone });
  const reply = await ask("GET", "/result", { id, phone });
  if (reply.ok) noteOrder(id);
  return reply;
}

/**
 * @param {Ticket} ticket
 * @param {string} [ifLogin]
 */
function send({ id, phone, salt, path, price, currency, isEntry }, ifLogin) {
  const params = { id, phone, salt, ifPrice: price, ifCurrency: currency, ifLogin };
  const route = isEntry ? "/entries" : "/seckill";
  return ask("POST", path ? `${route}/${path}` : route, params);
}

/**
 * Once a try may have won, only /result can say that it did not. Nobody taps for a retry, so it
 * names its login: by now, somebody else may be using this browser.
 * @param {Ticket} ticket
 */
async function retry(ticket) {
  const result = await askResult(ticket);
  const { reason, body } = result;
  const isMissing = reason === "no_order" || reason === "no_entry" || body.state === "left";
  return isMissing ? send(ticket, ticket.login) : result;
}

/**
 * @param {Ticket} ticket
 * @param {Reply} reply
 */
function settle({ id, sentAt, isEntry }, reply) {
  if (reply.ok && !isEntry) noteOrder(id);
  const others = ticketsFor(id).filter((ticket) => ticket.sentAt !== sentAt);
  remember(`claims:${id}`, others.length ? others : undefined);
  return reply;
}
