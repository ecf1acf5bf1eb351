/** The view that the server keeps for each viewer, and how an event changes it: see docs/api.md. */

/**
 * @typedef {object} Meld
 * @property {number} seat
 * @property {string} pieces
 * @property {string[]} [closed]
 * @property {boolean} [provisional]
 * @property {number} [value]
 */

/**
 * @typedef {object} SheetLine
 * @property {number} round
 * @property {string} ending
 * @property {number | null} finisher
 * @property {number[]} points
 * @property {string[]} shown
 * @property {number[]} totals
 * @property {string} next
 */

/**
 * The fields from `counts` down are absent before the first deal.
 * @typedef {object} View
 * @property {string} table
 * @property {string} mode
 * @property {string} rules
 * @property {string} title
 * @property {Record<string, unknown>} options
 * @property {string} layout
 * @property {{name: string, bot: string | null}[]} players
 * @property {number[]} sides
 * @property {string[]} status
 * @property {string} commitment
 * @property {boolean} hints
 * @property {boolean} stakes
 * @property {string | null} twin
 * @property {boolean} paused
 * @property {boolean} aborted
 * @property {string} release
 * @property {number} seq
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {string} phase
 * @property {Record<string, number>} clock
 * @property {number | null} ms
 * @property {number} round
 * @property {number | null} rounds
 * @property {string} stage
 * @property {number[]} totals
 * @property {number | null} out_at
 * @property {boolean} over
 * @property {number[] | null} winners
 * @property {SheetLine[]} sheet
 * @property {string} hand
 * @property {number[]} [counts]
 * @property {string} [cap]
 * @property {string} [joker]
 * @property {number} [stock_left]
 * @property {string} [discards]
 * @property {Meld[]} [melds]
 * @property {{opened: number | null, konkan: boolean, eliminated: boolean}[]} [seats]
 * @property {number | null} [bar]
 * @property {string | null} [taken]
 * @property {string[]} [can]
 * @property {string[]} [fits]
 */

/**
 * What an event tells besides its changes.
 * @typedef {object} News
 * @property {number} [by]
 * @property {string} did
 * @property {boolean} [timeout]
 * @property {[number | null, string][]} [then]
 */

/** A piece that has been drawn, until the server says which it is. */
export const UNSEEN = "?";
export const JOKER = "*";

const NOT_FIELDS = ["type", "ok", "by", "did", "timeout", "then"];

/** @param {string} [text] */
export const words = (text = "") => text.split(" ").filter(Boolean);

/** @type {(list: string | undefined, piece: string) => string} */
export const appended = (list, piece) => [...words(list), piece].join(" ");

/** @param {string} meld as a move or the view writes it */
export const piecesOf = (meld) => words(meld).filter((word) => word !== "set");

/**
 * @param {View} view
 * @param {Record<string, any>} event
 * @returns {View}
 */
export function applyEvent(view, event) {
  /** @type {any} */
  const next = { ...view };
  for (const [key, value] of Object.entries(event)) {
    const field = key.slice(1);
    if (key.startsWith("+")) {
      next[field] = appended(next[field], value);
    } else if (key.startsWith("-")) {
      const pieces = words(next[field]);
      const last = pieces.lastIndexOf(value);
      next[field] = pieces.filter((_, place) => place !== last).join(" ");
    } else if (!NOT_FIELDS.includes(key)) {
      next[key] = value;
    }
  }
  return next;
}

/**
 * @param {View} view
 * @param {string} verb
 */
export const can = (view, verb) => view.can?.includes(verb) ?? false;

/** @param {View} view */
export const isMyTurn = (view) => view.turn !== null && view.turn === view.seat && !view.paused;

/**
 * Which deal the hands are from, counting void rounds; -1 before the first.
 * @param {View} view
 */
export const dealNumber = (view) => view.sheet.length - (view.turn === null ? 1 : 0);

/**
 * The viewer's side; a spectator sits behind seat 0.
 * @param {View} view
 */
export const homeSide = (view) => view.sides[view.seat ?? 0];

/**
 * @param {View} view
 * @returns {number[]} the viewer's own side first
 */
export function sidesInOrder(view) {
  const home = homeSide(view);
  return [home, ...[...view.totals.keys()].filter((side) => side !== home)];
}

/**
 * @param {View} view
 * @param {number} side
 */
export const seatsOf = (view, side) => [...view.sides.keys()].filter((n) => view.sides[n] === side);

/**
 * @param {View} view
 * @param {number} seat
 */
export const meldsOf = (view, seat) =>
  (view.melds ?? []).filter((meld) => meld.seat === seat).map((meld) => meld.pieces);

/**
 * Out of the match; a game with no `out_at` eliminates only for a round.
 * @param {View} view
 * @param {number | null} seat
 */
export const knockedOut = (view, seat) =>
  seat !== null && Boolean(view.out_at && view.seats?.[seat].eliminated);
