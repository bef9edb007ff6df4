// Whether it is worth asking the server for this browser's order or entry. Most of a crowd has
// none, and should cost no request. A hint only prompts the question: the server's answer is shown.
//
// The hints are a cookie, so that they are kept and cleared with the cookie that owns the orders,
// which a script cannot see.

import { COOKIE_REACH } from "../framing.js";

const COOKIE = "sk_hints";
const MAX_AGE_S = 400 * 24 * 3600;
const EVENTS_MAX = 20;
const LOGIN = "login";

/** @returns {string[]} events' ids, the newest first and with an e for an entry, and LOGIN */
export function hints() {
  const pair = document.cookie.split("; ").find((each) => each.startsWith(`${COOKIE}=`));
  return pair?.slice(`${COOKIE}=`.length).split(".").filter(Boolean) ?? [];
}

/** @param {number} eventId */
export function mayHaveOrder(eventId) {
  return hints().includes(`${eventId}`);
}

/** @param {number} eventId */
export function mayHaveEntry(eventId) {
  return hints().includes(`e${eventId}`);
}

export function mayBeLoggedIn() {
  return hints().includes(LOGIN);
}

/**
 * @param {number} eventId
 * @param {boolean} [hasOne]
 */
export function noteOrder(eventId, hasOne = true) {
  note(`${eventId}`, hasOne);
}

/**
 * @param {number} eventId
 * @param {boolean} [hasOne]
 */
export function noteEntry(eventId, hasOne = true) {
  note(`e${eventId}`, hasOne);
}

/** @param {boolean} isLoggedIn */
export function noteLogin(isLoggedIn) {
  note(LOGIN, isLoggedIn);
}

/**
 * @param {string} hint
 * @param {boolean} holds
 */
function note(hint, holds) {
  const known = hints();
  if (known.includes(hint) === holds) return;
  const all = holds ? [hint, ...known] : known.filter((each) => each !== hint);
  const kept = all.filter((each, index) => index < EVENTS_MAX || each === LOGIN);
  document.cookie = `${COOKIE}=${kept.join(".")}; Path=/; Max-Age=${MAX_AGE_S}; ${COOKIE_REACH}`;
}
