// The short-lived token with which a shop vouches for its user, in a frame of /?login=parent.
//
// The shop's page sends it as a message, and it is kept only in memory: an address would reach logs
// and histories, and a stored token would outlast a logout. Only an allowed origin can be the parent.

import { SECOND } from "../shared/format.js";
import { isFramed } from "./framing.js";

const ANSWER_WITHIN_MS = 5 * SECOND;
const SOONEST_RENEWAL_MS = SECOND;
const LATEST_RENEWAL_MS = 3600 * SECOND;
const TOKEN = /^[\w.~+/=-]{1,4096}$/;

const isExpected = isFramed && new URLSearchParams(location.search).get("login") === "parent";

/** Has a "change" when the shop names another user, or none. */
export const shopUser = new EventTarget();

/** @type {string | undefined} */
let token;
/** @type {unknown} */
let user;
let isInUse = false;
/** @type {Promise<boolean> | undefined} */
let request;
/** @type {(isAnswered: boolean) => void} */
let endRequest = () => {};
/** @type {ReturnType<typeof setTimeout> | undefined} */
let renewal;

if (isExpected) addEventListener("message", receive);
const firstAnswer = isExpected ? askParent() : undefined;

/** Undefined unless the shop has a user. */
export async function currentToken() {
  await firstAnswer;
  isInUse = true;
  return token;
}

/**
 * After a refusal, as when a phone has slept past the renewal.
 * @param {string} refused
 * @returns {Promise<string | undefined>} another token, if the shop has one
 */
export async function replaceToken(refused) {
  // The page will now ask its buyer to log in, so an answer that comes late must redraw it.
  if (token === refused && !(await askParent())) user = undefined;
  return token === refused ? undefined : token;
}

/** Resolves to whether the parent has answered in time. */
function askParent() {
  request ??= new Promise((resolve) => {
    const timer = setTimeout(() => endRequest(false), ANSWER_WITHIN_MS);
    endRequest = (isAnswered) => {
      clearTimeout(timer);
      request = undefined;
      resolve(isAnswered);
    };
    parent.postMessage({ type: "seckill:token-request" }, "*");
  });
  return request;
}

/** @param {MessageEvent} message */
function receive({ source, data }) {
  if (source !== parent || data?.type !== "seckill:token") return;
  token = typeof data.token === "string" && TOKEN.test(data.token) ? data.token : undefined;
  const { sub, iat, exp } = claimsOf(token);
  planRenewal((exp - iat) * SECOND);
  const hasChanged = isInUse && sub !== user;
  user = sub;
  endRequest(true);
  if (hasChanged) shopUser.dispatchEvent(new Event("change"));
}

/**
 * Ahead of time and spread out, or a crowd would ask the shop for tokens as the sale starts.
 * @param {number} lifeMs NaN if the token does not tell
 */
function planRenewal(lifeMs) {
  clearTimeout(renewal);
  if (!(lifeMs > 0)) return;
  const waitMs = Math.min(lifeMs * (0.5 + Math.random() / 4), LATEST_RENEWAL_MS);
  renewal = setTimeout(askParent, Math.max(waitMs, SOONEST_RENEWAL_MS));
}

/**
 * Unverified, so they only decide when to renew and to redraw.
 * @param {string} [jwt]
 * @returns {{ sub?: unknown, iat: number, exp: number }}
 */
function claimsOf(jwt = "") {
  const unknown = { iat: NaN, exp: NaN };
  try {
    const payload = jwt.split(".")[1].replace(/-/g, "+").replace(/_/g, "/");
    return { ...unknown, ...JSON.parse(atob(payload)) };
  } catch {
    return unknown;
  }
}
