// Verifies webhooks as a shop would. Reads an Input as JSON, and prints a Verdict for each request.
import { readFileSync } from "node:fs";
import { Webhook } from "standardwebhooks";

/**
 * @typedef {{ body: string, headers: Record<string, string> }} Received
 * @typedef {{ secret: string, requests: Received[] }} Input
 * @typedef {{ payload: unknown } | { error: string }} Verdict
 */

/** @type {Input} */
const { secret, requests } = JSON.parse(readFileSync(0, "utf8"));

/**
 * @param {Received} request
 * @returns {Verdict}
 */
function verify({ body, headers }) {
  try {
    return { payload: new Webhook(secret).verify(body, headers) };
  } catch (error) {
    return { error: String(error) };
  }
}

console.log(JSON.stringify(requests.map(verify)));
