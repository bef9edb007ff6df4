// The arithmetic of a draw, repeated from what the server has published.

import { Sha256, bytesOf, sha256 } from "./sha256.js";

/**
 * @typedef {object} Draw the reply of /draws/{id}, which gains fields as the draw goes on
 * @property {string} commitment
 * @property {string} chain
 * @property {number} [count]
 * @property {string} [entriesHash]
 * @property {number} [round]
 * @property {number} [roundOn]
 * @property {string} [secret]
 * @property {string} [beacon]
 * @property {string} [signature]
 * @property {string} [seed]
 */

export const ENTRY_ID = /^[0-9a-f]{32}$/;
const DIGITS = 32;
const LINE = DIGITS + 1;
const LINES_PER_STEP = 4096;
const LEADERS = 10;

const decoder = new TextDecoder();

/** Lets the page draw and answer. A timer would crawl in a hidden tab. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** A list, and each entry's lot number. Only 52 bits of those are kept, so ties are hashed again. */
export class Lot {
  hash = "";
  /** Sorted ids and nothing else. An id that is there twice would otherwise pass unseen. */
  isWellFormed = true;
  /** @type {number[]} the lines that come first by lot */
  leaders = [];
  /** @type {number[]} */
  skippedLines = [];

  /**
   * @param {Uint8Array} list
   * @param {string} seed
   */
  constructor(list, seed) {
    this.list = list;
    this.seed = seed;
    this.count = Math.floor(list.length / LINE);
    this.numbers = new Float64Array(this.count);
  }

  /**
   * @param {Set<string>} skipped
   * @param {AbortSignal} signal
   * @param {(share: number) => void} onProgress
   */
  async work(skipped, signal, onProgress) {
    const whole = new Sha256(), single = new Sha256();
    const seeded = new Sha256().add(bytesOf(`${this.seed}:`));
    let previous = "";
    for (let first = 0; first < this.count; first += LINES_PER_STEP) {
      const bytes = this.list.subarray(first * LINE, (first + LINES_PER_STEP) * LINE);
      const text = decoder.decode(bytes);
      whole.add(bytes);
      for (let at = 0, line = first; at + LINE <= bytes.length; at += LINE, line++) {
        const id = text.slice(at, at + DIGITS);
        this.isWellFormed &&= ENTRY_ID.test(id) && id > previous && text[at + DIGITS] === "\n";
        previous = id;
        const { state } = single.resume(seeded).add(bytes, at, at + DIGITS).end();
        this.numbers[line] = (state[0] >>> 0) * 2 ** 20 + (state[1] >>> 12);
        this.considerAsLeader(line);
        if (skipped.has(id)) this.skippedLines.push(line);
      }
      onProgress(first / this.count);
      await breathe();
      if (signal.aborted) return;
    }
    this.isWellFormed &&= this.list.length % LINE === 0;
    this.hash = whole.end().hex();
  }

  /** @param {number} line */
  considerAsLeader(line) {
    if (this.leaders.length === LEADERS && this.compare(line, this.leaders[LEADERS - 1]) > 0) return;
    this.leaders = [...this.leaders, line].sort((a, b) => this.compare(a, b)).slice(0, LEADERS);
  }

  /**
   * @param {number} line
   * @param {number} other
   */
  compare(line, other) {
    const difference = this.numbers[line] - this.numbers[other];
    if (difference || line === other) return difference;
    const [own, others] = [line, other].map((each) => sha256(`${this.seed}:${this.idAt(each)}`));
    return own < others ? -1 : 1;
  }

  /** @param {number} line */
  idAt(line) {
    return decoder.decode(this.list.subarray(line * LINE, line * LINE + DIGITS));
  }

  /**
   * Undefined for an entry that is not in the list.
   * @param {string} id
   */
  standingOf(id) {
    let line = 0;
    for (let end = this.count; line < end;) {
      const middle = (line + end) >> 1;
      if (this.idAt(middle) < id) line = middle + 1;
      else end = middle;
    }
    if (this.idAt(line) !== id) return undefined;
    let rank = 1;
    for (let other = 0; other < this.count; other++) if (this.compare(other, line) < 0) rank++;
    const skippedAhead = this.skippedLines.filter((other) => this.compare(other, line) < 0).length;
    return { rank, skippedAhead, isSkipped: this.skippedLines.includes(line) };
  }
}

/**
 * Whether each claim of a finished draw holds.
 * @param {Draw} draw
 * @param {Lot} lot
 * @returns {["secret" | "list" | "beacon" | "seed", boolean][]}
 */
export function judge(draw, lot) {
  const { secret = "", beacon = "", signature = "" } = draw;
  const signed = Uint8Array.from(signature.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  /** @type {ReturnType<typeof judge>} */
  const findings = [
    ["secret", sha256(secret) === draw.commitment],
    ["list", lot.isWellFormed && lot.hash === draw.entriesHash && lot.count === draw.count],
    ["seed", sha256(`${secret}:${draw.entriesHash}:${beacon}`) === draw.seed],
  ];
  // A value that is said to be no beacon's could be chosen to suit, so it has to fail here.
  if (draw.chain || beacon) findings.push(["beacon", !!draw.chain && sha256(signed) === beacon]);
  return findings;
}
