// A counter's growth over the last minutes.

import { MINUTE, SECOND } from "../../shared/format.js";

const KEPT_MS = 5 * MINUTE;

export class Rate {
  /** @type {{ x: number, y: number }[]} the growth per second, by instant; NaN is a gap */
  points = [];
  /** The growth since the first reading. */
  total = 0;
  /** @type {{ time: number, count: number } | undefined} */
  #last;

  /** @param {number | undefined} count undefined if the counter could not be read */
  record(count) {
    const time = Date.now();
    this.points = this.points.filter(({ x }) => x > time - KEPT_MS);
    if (count === undefined) {
      this.points.push({ x: time, y: NaN });
      return;
    }
    if (this.#last && time > this.#last.time) {
      // A counter falls when its node restarts, or when unpaid units go back on sale.
      const growth = Math.max(0, count - this.#last.count);
      this.total += growth;
      this.points.push({ x: time, y: (growth * SECOND) / (time - this.#last.time) });
    }
    this.#last = { time, count };
  }
}
