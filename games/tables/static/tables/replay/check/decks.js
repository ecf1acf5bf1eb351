/** Each game's deck and deal. A check that asked the server for these would prove nothing. */

/** @import { Settings } from "./record.js" */

/**
 * @typedef {object} Deck
 * @property {string[]} order before the shuffle
 * @property {number} hand how many pieces a seat is dealt
 * @property {boolean} extra the seat that begins is dealt one more
 * @property {boolean} knocksOut a seat that is out of the match is dealt nothing
 * @property {number} turned how many pieces are turned up after the deal
 * @property {boolean} [capped] the piece that is turned up makes Jokers of two others
 */

const JOKER = "*";
const ANTIQUE = "@";
const HIGHEST_TILE = 13;

/** @param {number} last */
const upTo = (last) => Array.from({ length: last }, (_, place) => place + 1);

const TILES = [..."RKBY"].flatMap((colour) => upTo(HIGHEST_TILE).map((n) => `${colour}${n}`));
const FRENCH = [..."SHDC"].flatMap((suit) =>
  ["A", ...upTo(10).slice(1), "J", "Q", "K"].map((rank) => `${rank}${suit}`),
);

/** @param {boolean} whole with the 8s and 9s */
function spanish(whole) {
  const ranks = upTo(12).filter((rank) => whole || rank < 8 || rank > 9);
  return [..."oceb"].flatMap((suit) => ranks.map((rank) => `${rank}${suit}`));
}

/**
 * @param {Settings} settings
 * @returns {Deck | null} null for rules that this page does not know
 */
export function deckOf({ rules, seats, options }) {
  switch (rules) {
    case "erbil":
    case "quick":
    case "turbo":
    case "sulaymaniyah": {
      const order = [...TILES, ...TILES, ANTIQUE, ANTIQUE];
      return { order, hand: 14, extra: true, knocksOut: false, turned: 1, capped: true };
    }
    case "konkan":
    case "hand":
    case "hand-partners":
    case "hand-saudi": {
      const order = [...FRENCH, ...FRENCH, JOKER, JOKER];
      return { order, hand: 14, extra: true, knocksOut: true, turned: 0 };
    }
    case "conquian": {
      const hand = [10, 8, 7][seats.length - 2];
      return { order: spanish(false), hand, extra: false, knocksOut: false, turned: 1 };
    }
    case "chinchon": {
      const order = spanish(options?.deck === 48);
      return { order, hand: 7, extra: false, knocksOut: true, turned: 1 };
    }
    default:
      return null;
  }
}

/**
 * What comes off the top of a shuffled deck.
 * @param {Deck} deck
 * @param {string[]} pile top first
 * @param {number[]} sizes by seat
 * @returns {{hands: string[], rest: string[]}} in `rest`, the Cap has gone to the bottom
 */
export function dealOut(deck, pile, sizes) {
  const rest = [...pile];
  const hands = sizes.map((size) => rest.splice(0, size));
  if (!deck.capped) return { hands: hands.map((hand) => hand.join(" ")), rest };
  const place = rest.findIndex((tile) => tile !== ANTIQUE);
  const [cap] = rest.splice(place, 1);
  const wild = `${cap[0]}${Number(cap.slice(1)) - 1 || HIGHEST_TILE}`;
  return {
    hands: hands.map((hand) => hand.map((tile) => (tile === wild ? JOKER : tile)).join(" ")),
    rest: [...rest, cap],
  };
}
