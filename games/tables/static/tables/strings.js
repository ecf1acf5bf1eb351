/** The words that every table shows. Each game has its own beside its layout. */

/** @import { View } from "./view.js" */

/** @typedef {Record<string, string>} Labels */
/** @typedef {Record<string, (who: string, piece: string) => string>} Reports */

/**
 * What the common table says in one game's own terms.
 * @typedef {object} Words
 * @property {string[]} gestures the menu's help
 * @property {Labels} labels at least those of `text.labels`
 * @property {Reports} reports by move, or by its verb
 * @property {Record<string, (piece: string, melds: string) => string>} hints likewise
 * @property {Labels} endings on the score sheet; an ordinary one has none
 * @property {(points: number) => string} points what a round came to for one seat
 * @property {(view: View) => string} aim what the totals mean
 */

export const text = {
  you: "You",
  us: "Us",
  them: "Them",
  close: "Close",
  cancel: "Cancel",
  home: "Home",
  menu: "Menu",
  rack: "Your hand",
  emptySlot: "Empty slot",
  watching: "You are watching",
  unreachable: "The server cannot be reached. Try again in a moment.",
  signIn: "Sign in",
  pair: (/** @type {string[]} */ names) => names.join(" & "),
  list: (/** @type {string[]} */ items) => items.join(", "),
  seconds: (/** @type {number} */ count) => `${count} seconds left`,
  holds: (/** @type {number} */ count) => `${count} in hand`,

  modes: /** @type {Labels} */ ({ ranked: "Ranked" }),
  stages: /** @type {Labels} */ ({ determine: "Determine", forced: "Force KonKan" }),
  round: (/** @type {number} */ round, /** @type {number | null} */ of) =>
    of ? `Round ${round}/${of}` : `Round ${round}`,
  link: /** @type {Labels} */ ({
    connecting: "Connecting…",
    live: "Connected",
    lost: "Reconnecting…",
    signedOut: "You are signed out.",
    gone: "This table is gone.",
    closed: "The match is over",
  }),
  badges: /** @type {Labels} */ ({
    beginner: "Beginner bot",
    regular: "Regular bot",
    expert: "Expert bot",
    program: "Program",
    away: "Away",
    left: "Left",
    offline: "Offline",
    out: "Out",
  }),
  knockedOut: "You are out of the match. Stay and watch, or quit from the menu.",

  undo: "Undo",
  hint: "Hint",
  sort: "Sort",
  lay: "Lay",
  stockLabel: (/** @type {number} */ left) => `Draw pile, ${left} left`,
  labels: /** @type {Labels} */ ({
    stock: "Draw",
    pool: "Discards",
    take: "Take",
    throw: "Discard",
    discards: "Discarded so far",
    noDiscards: "There are no discards yet.",
    cancelled: "The round is cancelled",
    ending: "Finish",
  }),
  hints: /** @type {Words["hints"]} */ ({
    draw: () => "Draw from the pile.",
    take: () => "Take the last discard.",
    discard: (piece) => `Discard the ${piece}.`,
  }),

  dealing: "Shuffling…",
  turnOf: (/** @type {string} */ who) => `${who} to play`,
  nextDeal: "Next deal in",
  timedOut: (/** @type {string} */ report) => `Time ran out. ${report}`,
  reports: /** @type {Reports} */ ({
    deal: () => "New deal",
    end: () => "Everyone has left",
    reshuffle: () => "The discards were shuffled into a new pile",
    draw: (who) => `${who} drew`,
    take: (who) => `${who} took the discard`,
    discard: (who, piece) => `${who} threw ${piece}`,
    finish: (who) => `${who} finished`,
  }),

  away: "You ran out of time, so a bot is sitting in.",
  back: "I'm back",
  left: "You have left this match. A bot is finishing it for you.",
  warnings: /** @type {Labels} */ ({
    would_eliminate: "This can put you out",
    would_start_konkan: "Go into KonKan?",
  }),
  warning: "Are you sure?",
  playAnyway: "Play it",
  keepThinking: "Go back",
  quit: "Quit the match",
  quitTitle: "Quit this match?",
  quitBody: "A bot will finish your seat, and you cannot come back to it.",
  quitConfirm: "Quit",
  stay: "Stay",
  rules: "Rules of this table",

  sheet: "Score sheet",
  sheetEmpty: "No round has ended yet.",
  sheetRound: "Round",
  total: "Total",
  upNext: /** @type {Labels} */ ({
    determine: "It is close: one more round decides.",
    forced: "One more round, with the trailing side forced into KonKan.",
  }),
  won: "You won!",
  shared: "You share the win",
  lost: "You lost",
  drawn: "A draw",
  abandoned: "The match was abandoned",
  winners: (/** @type {string} */ names) => `${names} won`,
  onward: "Continue",
  seeTable: "See the table",
  replay: "Replay and review",
  result: "Result",
  audits: /** @type {Labels} */ ({
    both: "The record holds the server's commitment and your own random bytes.",
    commitment: "The record holds the server's commitment. This browser added no random bytes.",
    missing: "The record holds the server's commitment, but not your random bytes.",
    changed: "The record's commitment is not the one that this browser was shown.",
    unknown: "This browser could not check the match record.",
  }),
};
