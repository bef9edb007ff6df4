// SHA-256 (FIPS 180-4). The browser's own is missing on plain HTTP, and needs a promise for each of
// a million entries.

const BLOCK = 64;

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2)
  .filter((number, _, all) => all.every((other) => other >= number || number % other));

/** @param {number} root */
const fractionBits = (root) => (root % 1) * 2 ** 32;
const INITIAL = Int32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fractionBits(Math.cbrt(prime)));

const schedule = new Int32Array(ROUNDS.length);

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

export class Sha256 {
  state = INITIAL.slice();
  block = new Uint8Array(BLOCK);
  view = new DataView(this.block.buffer);
  size = 0;

  /**
   * Goes on from where another has come to.
   * @param {Sha256} other
   */
  resume(other) {
    this.state.set(other.state);
    this.block.set(other.block);
    this.size = other.size;
    return this;
  }

  /** @param {Uint8Array} bytes */
  add(bytes, from = 0, to = bytes.length) {
    for (let at = from; at < to; at++) {
      this.block[this.size++ % BLOCK] = bytes[at];
      if (this.size % BLOCK === 0) this.compress();
    }
    return this;
  }

  /** After this, `state` is the hash. */
  end() {
    const used = this.size % BLOCK;
    this.block.fill(0, used)[used] = 0x80;
    if (used >= BLOCK - 8) {
      this.compress();
      this.block.fill(0);
    }
    this.view.setUint32(BLOCK - 8, this.size / 2 ** 29);
    this.view.setUint32(BLOCK - 4, this.size * 8);
    this.compress();
    return this;
  }

  hex() {
    return Array.from(this.state, (word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
  }

  compress() {
    const { state, view } = this;
    let a = state[0], b = state[1], c = state[2], d = state[3];
    let e = state[4], f = state[5], g = state[6], h = state[7];
    for (let i = 0; i < ROUNDS.length; i++) {
      if (i < 16) {
        schedule[i] = view.getInt32(4 * i);
      } else {
        const early = schedule[i - 15], late = schedule[i - 2];
        schedule[i] = schedule[i - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3))
          + schedule[i - 7] + (rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10));
      }
      const first = (h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g))
        + ROUNDS[i] + schedule[i]) | 0;
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      h = g; g = f; f = e; e = (d + first) | 0;
      d = c; c = b; b = a; a = (first + second) | 0;
    }
    state[0] += a; state[1] += b; state[2] += c; state[3] += d;
    state[4] += e; state[5] += f; state[6] += g; state[7] += h;
  }
}

/** @param {string} text */
export function bytesOf(text) {
  return new TextEncoder().encode(text);
}

/** @param {string | Uint8Array} input */
export function sha256(input) {
  return new Sha256().add(typeof input === "string" ? bytesOf(input) : input).end().hex();
}
