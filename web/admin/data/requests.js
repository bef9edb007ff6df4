// The operators' routes. Views treat all refusals alike, so here a refusal is thrown.

import { call, urlOf } from "../../shared/api.js";
import { MINUTE } from "../../shared/format.js";
import { explainDetail } from "../texts/explain.js";

/** @import { Params, Reply } from "../../shared/api.js" */
/** @import { Detail } from "./types.js" */

// Generating or closing millions of units takes this long on a slow server.
const CHANGE_TIMEOUT_MS = 5 * MINUTE;

export class Failure extends Error {
  /**
   * @param {string} reason
   * @param {{ msg?: string, detail?: Detail }} [body] of the server's reply
   * @param {number} [retryAfterMs]
   */
  constructor(reason, body = {}, retryAfterMs = 0) {
    super(body.msg);
    this.reason = reason;
    this.detail = body.detail;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * @param {string} route
 * @param {Params} [params]
 */
export async function get(route, params) {
  return bodyOf(await call("GET", route, params));
}

/**
 * @param {string} route
 * @param {Params} [params]
 */
export async function post(route, params) {
  return bodyOf(await call("POST", route, params, { timeoutMs: CHANGE_TIMEOUT_MS }));
}

/**
 * By XMLHttpRequest, because fetch() does not tell how much it has sent.
 * @param {string} route
 * @param {Params} params
 * @param {File} file
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<any>}
 */
export function upload(route, params, file, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", urlOf(route, params));
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
    request.onloadend = () => {
      const body = request.response;
      if (request.status === 200 && body) resolve(withWarningsExplained(body));
      else reject(new Failure(body?.reason ?? "no_reply", body ?? {}));
    };
    request.send(file);
  });
}

/**
 * For `catch`: passes a refusal on as a value, and lets a bug stay an exception.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/** @param {Reply} reply */
function bodyOf({ ok, reason, body, retryAfterMs }) {
  if (!ok) throw new Failure(reason, body, retryAfterMs);
  return withWarningsExplained(body);
}

/**
 * Puts the console's own words in place of the server's English.
 * @param {{ warnings?: string[], warningDetails?: Detail[] }} body
 * @returns {any}
 */
function withWarningsExplained(body) {
  const explained = body.warnings?.map((text, i) => explainDetail(body.warningDetails?.[i]) || text);
  return explained ? { ...body, warnings: explained } : body;
}
