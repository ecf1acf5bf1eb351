/** The commitment, the key and the shuffle, as "Fair deals" in docs/commands.md specifies them. */

import { toHex } from "../../entropy.js";

/**
 * @typedef {object} Hashes
 * @property {(message: Uint8Array) => Uint8Array} sha256
 * @property {(hash: unknown, key: Uint8Array, message: Uint8Array) => Uint8Array} hmac
 */

const WORDS = 2 ** 32;

/**
 * Not `crypto.subtle`, which a page served over plain HTTP does not have.
 * @returns {Promise<Hashes>}
 */
export const loadHashes = () => import(import.meta.resolve("./vendor/hashes.js"));

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {string} hex */
const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (two) => Number.parseInt(two, 16));

/**
 * @param {Hashes} hashes
 * @param {string} secret in hex
 * @param {string} settings as JSON
 */
export function commitment({ sha256 }, secret, settings) {
  const [first, second] = [fromHex(secret), utf8(settings)];
  const message = new Uint8Array(first.length + second.length);
  message.set(first);
  message.set(second, first.length);
  return toHex(sha256(message));
}

/** Every random choice of one match. */
export class Chance {
  #sign;

  /**
   * @param {Hashes} hashes
   * @param {string} secret in hex
   * @param {string[]} entropy
   */
  constructor({ hmac, sha256 }, secret, entropy) {
    this.key = hmac(sha256, fromHex(secret), utf8(entropy.join(",")));
    this.#sign = (/** @type {string} */ label) => hmac(sha256, this.key, utf8(label));
  }

  /**
   * @param {number} deal
   * @param {string} name
   * @returns {(bound: number) => number} gives that stream's next number below a bound
   */
  numbers(deal, name) {
    const stream = this.#words(`${deal}/${name}`);
    return (bound) => {
      const limit = WORDS - (WORDS % bound);
      let word = stream.next().value;
      while (word >= limit) word = stream.next().value;
      return word % bound;
    };
  }

  /**
   * @param {string[]} pile top first
   * @param {number} deal
   * @param {string} name
   */
  shuffled(pile, deal, name) {
    const below = this.numbers(deal, name);
    const result = [...pile];
    for (let last = result.length - 1; last > 0; last--) {
      const other = below(last + 1);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }

  /**
   * @param {string} label
   * @returns {Generator<number, never>}
   */
  *#words(label) {
    for (let block = 0; ; block++) {
      const { buffer, byteOffset, length } = this.#sign(`${label}/${block}`);
      const bytes = new DataView(buffer, byteOffset, length);
      for (let at = 0; at < length; at += 4) yield bytes.getUint32(at);
    }
  }
}
