// Calling the API. A call never throws: a broken connection is one more reason to branch on.

export const API = "/api/v1";
const TIMEOUT_MS = 8000;

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {string} reason "ok", a reason of the API, or "no_reply" if the API's answer did not
 *   arrive, in which case the request may still have had its effect
 * @property {any} body
 * @property {number} retryAfterMs 0 unless the server asked for a pause
 * @property {boolean} [isChallenge] Apache refused the credentials before the API saw the request
 * @property {number} [dateMs] the Date header: the server's clock, rounded down to a second
 */

/** @typedef {Record<string, string | number | undefined>} Params */

/**
 * @param {"GET" | "POST"} method
 * @param {string} route under /api/v1
 * @param {Params} [params] those that are undefined are left out
 * @param {{ timeoutMs?: number, headers?: Record<string, string> }} [options]
 * @returns {Promise<Reply>}
 */
export async function call(method, route, params = {}, { timeoutMs = TIMEOUT_MS, headers } = {}) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  let status = 0;
  try {
    const response = await fetch(urlOf(route, method === "GET" ? params : {}), {
      method,
      headers,
      body: method === "GET" ? null : encode(params),
      signal: timeout.signal,
    });
    status = response.status;
    const body = await response.json();
    const ok = status === 200;
    const retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
    const dateMs = Date.parse(response.headers.get("Date") ?? "");
    const reason = ok ? "ok" : (body.reason ?? "no_reply");
    const isChallenge = response.headers.has("WWW-Authenticate");
    return { ok, reason, body, retryAfterMs, isChallenge, dateMs };
  } catch {
    // Also an error page of Apache or a proxy, which is not JSON.
    const reason = status === 401 ? "login_required" : "no_reply";
    return { ok: false, reason, body: {}, retryAfterMs: 0 };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Built on the origin, because fetch() refuses a URL that inherits a login from the page's.
 * @param {string} route
 * @param {Params} [params]
 */
export function urlOf(route, params = {}) {
  const query = encode(params).toString();
  return location.origin + API + route + (query && `?${query}`);
}

/** @param {Params} params */
function encode(params) {
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
}
