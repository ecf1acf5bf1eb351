/** Recomputing each deal of a record: its shuffles, and the hands that came off the top. */

import { words } from "../../view.js";
import { dealOut } from "./decks.js";
import { Flaw } from "./record.js";
import { checkText } from "./strings.js";

/** @import { Chance } from "./chance.js" */
/** @import { Deck } from "./decks.js" */
/** @import { MatchRecord, Shuffle } from "./record.js" */

/**
 * One deal, as the record tells it.
 * @typedef {object} Deal
 * @property {number} number counted from 1
 * @property {Shuffle[]} shuffles
 * @property {string[]} moves
 * @property {string[]} hands
 * @property {boolean} arranged it began from a position in the settings, with no shuffle
 */

const { flaws } = checkText;

/**
 * @param {MatchRecord} record
 * @returns {Deal[]}
 */
export function dealsOf({ log, deals, shuffles, settings }) {
  /** @type {Deal[]} */
  const found = [];
  for (const [, , actor, text] of log) {
    if (actor !== "table") found.at(-1)?.moves.push(text);
    else if (text === "deal") {
      const arranged = !found.length && Boolean(settings.position);
      const hands = deals[found.length];
      found.push({ number: found.length + 1, shuffles: [], moves: [], hands, arranged });
    }
  }
  if (found.length !== deals.length) throw new Flaw(flaws.dealCount(deals.length, found.length));
  for (const shuffle of shuffles) {
    if (!found[shuffle.deal - 1]) throw new Flaw(flaws.strayShuffle(shuffle.deal));
    found[shuffle.deal - 1].shuffles.push(shuffle);
  }
  return found;
}

/**
 * @param {Deal} deal
 * @param {Deck} deck
 * @param {Chance} chance
 * @param {number} [reshuffles] how many the replay shows, if there is one to compare with
 */
export function checkShuffles(deal, deck, chance, reshuffles) {
  const { number, shuffles } = deal;
  const chosen = ["xarbat", "joker"].filter((name) => deal.moves.includes(`choose ${name}`));
  const names = [...(deal.arranged ? [] : ["deal"]), ...chosen];
  const later = shuffles.slice(names.length);
  const count = reshuffles ?? later.length;
  for (let each = 1; each <= count; each++) names.push(`reshuffle ${each}`);

  for (const [place, name] of names.entries()) {
    const shuffle = shuffles[place];
    const which = checkText.shuffleName(number, name);
    if (shuffle?.name !== name) throw new Flaw(flaws.leftOut(which));
    const before = words(shuffle.before);
    const whole = name === "deal" || name === "xarbat";
    if (whole && shuffle.before !== deck.order.join(" ")) throw new Flaw(flaws.stacked(which));
    if (
      before.length > deck.order.length ||
      chance.shuffled(before, number, name).join(" ") !== shuffle.after
    ) {
      throw new Flaw(flaws.shuffle(which));
    }
  }
  if (shuffles.length > names.length) throw new Flaw(flaws.strayShuffle(number));

  // Ghosts and the clock draw too, unlogged, so this is only a floor. A draw that finds no pile
  // cancels the round, and takes nothing.
  const drawn = deal.moves.slice(0, -1).filter((move) => move === "draw").length;
  const stock = deck.order.length - deck.turned - words(deal.hands.join(" ")).length;
  const rebuilt = words(later.map((shuffle) => shuffle.before).join(" ")).length;
  if (drawn > stock + rebuilt) {
    throw new Flaw(flaws.leftOut(checkText.shuffleName(number, `reshuffle ${count + 1}`)));
  }
}

/**
 * @param {Deal} deal whose shuffles hold
 * @param {Deck} deck
 * @param {Chance} chance
 * @param {number} seats
 */
export function checkHands({ number, shuffles, hands, arranged }, deck, chance, seats) {
  if (arranged) return;
  const given = hands.map((hand) => words(hand).length);
  // After the first deal, who begins and who is out follow from play.
  const first = number === 1;
  const lead = first ? chance.numbers(1, "lead")(seats) : given.indexOf(deck.hand + 1);
  const sizes = Array.from({ length: seats }, (_, seat) => {
    if (deck.knocksOut && !first && given[seat] === 0) return 0;
    return deck.hand + Number(deck.extra && seat === lead);
  });
  if (hands.length !== seats || (deck.extra && lead < 0)) throw new Flaw(flaws.sizes(number));

  const dealt = dealOut(deck, words(shuffles[0].after), sizes);
  const wrong = hands.findIndex((hand, seat) => hand !== dealt.hands[seat]);
  if (wrong >= 0) throw new Flaw(flaws.hand(number, wrong + 1));
  const changed = shuffles.find((shuffle) => shuffle.name === "joker");
  if (changed && changed.before !== dealt.rest.join(" ")) {
    throw new Flaw(flaws.otherPile(checkText.shuffleName(number, "joker")));
  }
}
