/** The whole check of a record, step by step. It stops at the first thing wrong. */

import { toHex } from "../../entropy.js";
import { recall } from "../../storage.js";
import { Chance, commitment } from "./chance.js";
import { checkHands, checkShuffles, dealsOf } from "./deals.js";
import { deckOf } from "./decks.js";
import { Flaw, spellings } from "./record.js";
import { checkText } from "./strings.js";

/** @import { Hashes } from "./chance.js" */
/** @import { MatchRecord } from "./record.js" */

/** @typedef {keyof typeof checkText.steps} StepName */

/**
 * @typedef {object} Step
 * @property {StepName} name
 * @property {"passed" | "failed" | "unknown" | "doubt" | "skipped"} state
 * @property {string} sentence
 * @property {[string, string][]} [workings] each a label and a value
 */

/**
 * @typedef {object} Audit
 * @property {keyof typeof checkText.verdicts} verdict
 * @property {Step[]} steps
 * @property {boolean} elsewhere the record is not that of the page's match
 */

/**
 * What the page knows of its own match, apart from the record.
 * @typedef {{table: string, commitment: string, reshuffles: number[]}} Known
 */

const STEPS = /** @type {StepName[]} */ (Object.keys(checkText.steps));
const SECRET = /^[0-9a-f]{64}$/i;
const { flaws, found, labels } = checkText;

/**
 * @param {MatchRecord} record
 * @param {Hashes} hashes
 * @param {Known} known
 * @returns {Audit}
 */
export function audit(record, hashes, known) {
  const elsewhere = record.table !== known.table && record.commitment !== known.commitment;
  /** @type {Step[]} */
  const steps = [];
  try {
    for (const step of check(record, hashes, elsewhere ? null : known)) {
      steps.push({ name: STEPS[steps.length], ...step });
    }
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    steps.push({ name: STEPS[steps.length], state: "failed", sentence: error.message });
  }
  for (const name of STEPS.slice(steps.length)) {
    steps.push({ name, state: "skipped", sentence: found.skipped });
  }
  const states = steps.map((step) => step.state);
  /** @type {Audit["verdict"]} */
  let verdict = "proved";
  if (states.includes("unknown")) verdict = "consistent";
  if (states.includes("doubt")) verdict = "doubt";
  if (states.includes("failed")) verdict = "failed";
  return { verdict, steps, elsewhere };
}

/**
 * Yields the steps in the order of their names.
 * @param {MatchRecord} record
 * @param {Hashes} hashes
 * @param {Known | null} known
 * @returns {Generator<Omit<Step, "name">>}
 */
function* check(record, hashes, known) {
  const { secret, settings, entropy } = record;
  if (!SECRET.test(secret)) throw new Flaw(flaws.secret);
  const fits = (/** @type {string} */ each) =>
    commitment(hashes, secret, each) === record.commitment;
  const spelled = spellings(settings).find(fits);
  if (!spelled) throw new Flaw(flaws.commitment);
  yield passed(found.commitment, [
    [labels.secret, secret],
    [labels.settings, spelled],
    [labels.commitment, record.commitment],
  ]);

  /** @type {{commitment: string, bytes?: string} | undefined} */
  const kept = recall("entropy", known?.table ?? String(record.table));
  if (kept && kept.commitment !== record.commitment) throw new Flaw(flaws.notShown);
  if (known && known.commitment !== record.commitment) throw new Flaw(flaws.notPublished);
  yield kept
    ? passed(found.shown, [[labels.kept, kept.commitment]])
    : { state: "unknown", sentence: found.notShown };

  checkEntropy(record);
  if (!kept?.bytes) yield { state: "unknown", sentence: found.noBytes };
  else {
    const mine = passed(found.bytes, [[labels.kept, kept.bytes]]);
    yield entropy.includes(kept.bytes) ? mine : { ...mine, state: "doubt", sentence: found.lost };
  }

  const chance = new Chance(hashes, secret, entropy);
  yield passed(found.key(entropy.filter(Boolean).length), [
    ...entropy.map((bytes, seat) => pair(labels.seat(seat + 1), bytes || labels.none)),
    [labels.key, toHex(chance.key)],
  ]);

  const deck = deckOf(settings);
  if (!deck) throw new Flaw(flaws.rules);
  const deals = dealsOf(record);
  for (const deal of deals) checkShuffles(deal, deck, chance, known?.reshuffles[deal.number - 1]);
  yield passed(
    found.shuffles(record.shuffles.length),
    record.shuffles.map(({ deal, name, after }) => [checkText.shuffleName(deal, name), after]),
  );

  if (known && known.reshuffles.length !== deals.length) {
    throw new Flaw(flaws.dealCount(deals.length, known.reshuffles.length));
  }
  for (const deal of deals) checkHands(deal, deck, chance, settings.seats.length);
  yield {
    state: deals[0]?.arranged ? "unknown" : "passed",
    sentence: deals[0]?.arranged ? found.arranged : found.hands(deals.length),
    workings: deals.flatMap(({ number, hands }) =>
      hands.map((hand, seat) => pair(labels.hand(number, seat + 1), hand || labels.none)),
    ),
  };
}

/** @param {MatchRecord} record */
function checkEntropy({ entropy, log, settings }) {
  const noted = settings.seats.map((_, seat) => {
    const note = log.find(([, by, , text]) => by === seat && text.startsWith("entropy "));
    return note?.[3].slice("entropy ".length) ?? "";
  });
  // A duplicate match pools the bytes of both its tables in one note.
  const pool = log.find(([, , actor, text]) => actor === "table" && text.startsWith("pool "));
  if (entropy.length !== noted.length * (pool ? 2 : 1)) throw new Flaw(flaws.entropyCount);
  const logged = pool ? pool[3].slice("pool ".length).split(",") : noted;
  const wrong = entropy.findIndex((bytes, seat) => bytes !== logged[seat]);
  if (wrong >= 0) throw new Flaw(flaws.entropy(wrong + 1));
  // The server plays the bots, so with their bytes it could try keys until it liked the deal.
  const bot = settings.seats.findIndex((who, seat) => who.startsWith("bot:") && noted[seat]);
  if (bot >= 0) throw new Flaw(flaws.botBytes(bot + 1));
}

/** @type {(label: string, value: string) => [string, string]} */
const pair = (label, value) => [label, value];

/** @type {(sentence: string, workings: [string, string][]) => Omit<Step, "name">} */
const passed = (sentence, workings) => ({ state: "passed", sentence, workings });
