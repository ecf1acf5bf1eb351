/** Reading a match record that may have come from anywhere: see docs/commands.md. */

import { checkText } from "./strings.js";

/** @typedef {{deal: number, name: string, before: string, after: string}} Shuffle */
/** @typedef {[number, number | null, string, string]} Entry */

/**
 * @typedef {object} Settings
 * @property {string} rules
 * @property {string[]} seats
 * @property {Record<string, unknown>} clock
 * @property {Record<string, unknown>} [options]
 * @property {unknown} [position]
 */

/**
 * @typedef {object} MatchRecord
 * @property {Settings} settings
 * @property {string} commitment
 * @property {string} secret
 * @property {string[]} entropy
 * @property {string[][]} deals
 * @property {Shuffle[]} shuffles
 * @property {Entry[]} log
 * @property {unknown} [table]
 */

const FORMAT = 1;
/** The same as for `chaikhana verify`. */
const MOST_MIB = 16;
const MOST_SEATS = 4;
const DEEPEST = 8;

/** What is wrong with a record, in a sentence for the player. */
export class Flaw extends Error {}

/** @typedef {(value: any) => boolean} Test */

/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(test: Test) => Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);

/** @type {(value: unknown, levels: number) => boolean} */
const isShallow = (value, levels) =>
  typeof value !== "object" ||
  (levels > 0 && Object.values(value ?? {}).every((each) => isShallow(each, levels - 1)));

/** @type {Record<string, Test>} */
const FIELDS = {
  settings: (given) =>
    isObject(given) &&
    isShallow(given, DEEPEST) &&
    isText(given.rules) &&
    isObject(given.clock) &&
    listOf(isText)(given.seats) &&
    given.seats.length > 1 &&
    given.seats.length <= MOST_SEATS,
  commitment: isText,
  secret: isText,
  entropy: listOf(isText),
  deals: listOf(listOf(isText)),
  shuffles: listOf(
    (given) =>
      Number.isInteger(given?.deal) && [given.name, given.before, given.after].every(isText),
  ),
  log: listOf((given) => Array.isArray(given) && isText(given[2]) && isText(given[3])),
};

/**
 * @param {any} given
 * @returns {MatchRecord}
 */
export function asRecord(given) {
  if (!isObject(given) || !Number.isInteger(given.format)) throw new Flaw(checkText.notARecord);
  if (given.format !== FORMAT) throw new Flaw(checkText.otherFormat(given.format));
  const broken = Object.keys(FIELDS).find((field) => !FIELDS[field](given[field]));
  if (broken) throw new Flaw(checkText.brokenField(broken));
  return given;
}

/** @param {Blob} file */
export async function readRecord(file) {
  if (file.size > MOST_MIB * 2 ** 20) throw new Flaw(checkText.tooLarge(MOST_MIB));
  let given;
  try {
    // Reading as text drops a byte order mark.
    given = JSON.parse(await file.text());
  } catch (error) {
    throw new Flaw(error instanceof SyntaxError ? checkText.notJson : checkText.unreadable);
  }
  return asRecord(given);
}

/**
 * The settings as they may have been hashed. Once parsed, a clock of 15 is the same as one of 15.0,
 * and editors rewrite one as the other; whichever spelling fits commits to the same values.
 * @param {Settings} settings
 */
export function spellings(settings) {
  return [["draw", "throw"], [], ["draw"], ["throw"]].map((/** @type {string[]} */ pointed) => {
    /** @type {(value: any, withPoint: boolean) => string} */
    const spell = (value, withPoint) => {
      if (Array.isArray(value)) return `[${value.map((each) => spell(each, false))}]`;
      if (withPoint && Number.isInteger(value)) return `${value}.0`;
      if (!isObject(value)) return JSON.stringify(value);
      const clocks = value === settings.clock ? pointed : [];
      const keys = Object.keys(value).sort();
      return `{${keys.map((key) => `${JSON.stringify(key)}:${spell(value[key], clocks.includes(key))}`)}}`;
    };
    return spell(settings, false);
  });
}
