// The figures that the console takes from this node's Prometheus text.

import { urlOf } from "../../shared/api.js";
import { SECOND } from "../../shared/format.js";

const TIMEOUT_MS = 8 * SECOND;
const CLAIMS = /^seckill_requests_total\{.*route="\/seckill["/]/;
const NOT_REFUSED = /reason="(ok|queued)"/;

/**
 * @typedef {object} Metrics
 * @property {number} refusals of claims, since the node started
 * @property {number} [queueLength] absent while Redis is down
 * @property {number} [queueAgeSeconds]
 */

/** @returns {Promise<Metrics | null>} null if the node does not answer */
export async function readMetrics() {
  const text = await fetch(urlOf("/admin/metrics"), { signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (text === null) return null;
  const samples = parse(text);
  return {
    refusals: [...samples]
      .filter(([series]) => CLAIMS.test(series) && !NOT_REFUSED.test(series))
      .reduce((sum, [, count]) => sum + count, 0),
    queueLength: samples.get("seckill_queue_length"),
    queueAgeSeconds: samples.get("seckill_queue_age_seconds"),
  };
}

/** @param {string} text */
function parse(text) {
  const lines = text.matchAll(/^(seckill_.+) (\S+)$/gm);
  return new Map([...lines].map(([, series, value]) => [series, Number(value)]));
}
