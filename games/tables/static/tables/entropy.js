/** This browser's part in the shuffle, and the check that the match record kept it. */

import { call } from "chaikhana/http.js";
import { recall, remember } from "./storage.js";

const BYTES = 32;
const PATIENCE_MS = 2000;

/** @param {Uint8Array} bytes */
export const toHex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Add random bytes to a table's deals, once. Never throws.
 * @param {string} table
 * @param {string} commitment
 * @returns {Promise<boolean>} whether the server has had its say
 */
export async function contribute(table, commitment) {
  const kept = recall("entropy", table);
  if (kept?.answered) return true;
  const gift = kept ?? { commitment, bytes: toHex(crypto.getRandomValues(new Uint8Array(BYTES))) };
  remember("entropy", table, gift);
  const path = `tables/${table}/entropy`;
  const { status } = await call("POST", path, { entropy: gift.bytes }, PATIENCE_MS);
  const answered = status > 0 && status !== 429 && status < 500;
  remember("entropy", table, { ...gift, answered });
  return answered;
}

/**
 * Keep the first commitment that this browser is shown, even if it is too late to add bytes.
 * @param {string} table
 * @param {string} commitment
 */
export function witness(table, commitment) {
  if (!recall("entropy", table)) remember("entropy", table, { commitment, answered: true });
}

/** @typedef {"both" | "commitment" | "changed" | "missing" | "unknown"} Audit */

/**
 * Which of the things that this browser kept are in the finished match's record.
 * @param {string} table
 * @returns {Promise<Audit>}
 */
export async function audit(table) {
  const kept = recall("entropy", table);
  if (!kept) return "unknown";
  const { ok, body: record } = await call("GET", `tables/${table}/record`);
  if (!ok || !record) return "unknown";
  if (record.commitment !== kept.commitment) return "changed";
  if (!kept.bytes) return "commitment";
  return record.entropy.includes(kept.bytes) ? "both" : "missing";
}
