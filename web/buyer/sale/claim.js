// Claiming a unit, and finding out for certain what came of it.
//
// A ticket is stored before the claim is sent, so that a reload can pick the claim up. Sending it
// again is safe: the server answers a repeat with the same order.

import { MINUTE } from "../../shared/format.js";
import { serverNow } from "../clock.js";
import { recall, remember } from "../memory.js";
import { ask, insist } from "../server.js";

/** @typedef {import("../server.js").Reply} Reply */
/** @typedef {(reply: Reply) => void} OnUndecided */

/**
 * @typedef {object} Ticket
 * @property {import("./catalogue.js").Sale} sale kept, as the server stops listing it at its end
 * @property {string} [phone]
 * @property {string} [path]
 * @property {number} [sentAt] absent once the outcome is known
 */

/** After this long, the buyer may no longer want a claim that never arrived. */
const RESEND_WITHIN_MS = 5 * MINUTE;

/**
 * @param {number} eventId
 * @returns {Ticket | undefined}
 */
export function ticketFor(eventId) {
  return recall(`ticket:${eventId}`);
}

/**
 * @param {AbortSignal} signal
 * @param {import("./catalogue.js").Sale} sale
 * @param {{ phone?: string, captcha?: string }} entry
 * @param {OnUndecided} onUndecided
 * @returns {Promise<Reply>} the order, or a refusal that is certain
 */
export async function claim(signal, sale, { phone, captcha }, onUndecided) {
  /** @type {Ticket} */
  const ticket = { sale, phone, sentAt: serverNow() };
  if (sale.guard !== "none") {
    const request = () => ask("POST", "/path", { id: sale.id, phone, captcha });
    const reply = await insist(signal, request, onUndecided);
    if (!reply.ok) return reply;
    ticket.path = reply.body.path;
  }
  remember(`ticket:${sale.id}`, ticket);
  return settle(ticket, await send(signal, ticket, onUndecided));
}

/**
 * Picks up the claim of an earlier page.
 * @param {AbortSignal} signal
 * @param {Ticket} ticket
 * @param {OnUndecided} onUndecided
 */
export async function resume(signal, ticket, onUndecided) {
  const result = await insist(signal, () => askResult(ticket), onUndecided);
  const isRecent = serverNow() - (ticket.sentAt ?? 0) < RESEND_WITHIN_MS;
  const mustResend = result.reason === "no_order" && isRecent;
  return settle(ticket, mustResend ? await send(signal, ticket, onUndecided) : result);
}

/**
 * @param {AbortSignal} signal
 * @param {Ticket} ticket
 * @param {OnUndecided} onUndecided
 */
function send(signal, ticket, onUndecided) {
  const { sale, phone, path } = ticket;
  const route = path ? `/seckill/${path}` : "/seckill";
  let isInDoubt = false;

  /** Once a try may have won, only /result can say that it did not. */
  async function tryOnce() {
    if (isInDoubt) {
      const result = await askResult(ticket);
      if (result.reason !== "no_order") return result;
    }
    isInDoubt = true;
    return ask("POST", route, { id: sale.id, phone, salt: sale.salt });
  }

  return insist(signal, tryOnce, onUndecided);
}

/** @param {Ticket} ticket */
export function askResult({ sale, phone }) {
  return ask("GET", "/result", { id: sale.id, phone });
}

/**
 * A ticket stays while it can lead to an order, which it may again after a new login.
 * @param {Ticket} ticket
 * @param {Reply} reply
 */
function settle({ sale, phone }, reply) {
  const isKept = reply.ok || reply.reason === "login_required";
  remember(`ticket:${sale.id}`, isKept ? { sale, phone } : undefined);
  return reply;
}
