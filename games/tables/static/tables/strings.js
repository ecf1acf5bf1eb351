/** The words that every table shows. Each game has its own beside its layout. */

import { gettext, ngettext, pgettext } from "chaikhana/words.js";

/** @import { View } from "./view.js" */

/** @typedef {Record<string, string>} Labels */
/** @typedef {{name: string, piece: string}} Deed `name` is empty when it is the reader's own */
/** @typedef {Record<string, (deed: Deed) => string>} Reports */

/**
 * What the common table says in one game's own terms.
 * @typedef {object} Words
 * @property {string[]} gestures the menu's help
 * @property {string} typed examples of its moves, in the notation
 * @property {Labels} labels at least those of `text.labels`
 * @property {Reports} reports by move, or by its verb
 * @property {Record<string, (parts: {piece: string, melds: string}) => string>} hints likewise
 * @property {Labels} endings on the score sheet; an ordinary one has none
 * @property {(points: number) => string} points what a round came to for one seat
 * @property {(view: View) => string} aim what the totals mean
 */

/**
 * Keeps a name from reordering a sentence that runs the other way.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @type {(items: string[], join: (two: {first: string, second: string}) => string) => string} */
const chain = (items, join) =>
  items.length ? items.reduce((first, second) => join({ first, second })) : "";

export const text = {
  you: gettext("You"),
  us: gettext("Us"),
  them: gettext("Them"),
  close: pgettext("a dialog", "Close"),
  home: gettext("Home"),
  menu: gettext("Menu"),
  rack: gettext("Your hand"),
  felt: gettext("The table"),
  meld: (/** @type {number} */ number) => gettext("Meld {number}", { number }),
  closedEnd: gettext("closed by a lock"),
  fitting: gettext("It fits on the table"),
  emptySlot: gettext("Empty slot"),
  faceDown: gettext("Face down"),
  watching: gettext("You are watching"),
  unreachable: gettext("The server cannot be reached. Try again in a moment."),
  signIn: gettext("Sign in"),
  pair: (/** @type {string[]} */ names) => chain(names, (v) => gettext("{first} & {second}", v)),
  list: (/** @type {string[]} */ items) => chain(items, (v) => gettext("{first}, {second}", v)),
  /** @type {(label: string, value: string | number) => string} */
  labelled: (label, value) => gettext("{label}: {value}", { label, value }),
  seconds: (/** @type {number} */ count) =>
    ngettext("{count} second left", "{count} seconds left", count),
  holds: (/** @type {number} */ count) => gettext("{count} in hand", { count }),

  modes: /** @type {Labels} */ ({
    practice: gettext("Practice"),
    ranked: gettext("Ranked"),
    tournament: gettext("Tournament"),
  }),
  stages: /** @type {Labels} */ ({
    determine: pgettext("the extra round that decides a close match", "Determine"),
    forced: gettext("Force KonKan"),
  }),
  round: (/** @type {number} */ round, /** @type {number | null} */ rounds) =>
    rounds
      ? gettext("Round {round}/{rounds}", { round, rounds })
      : gettext("Round {round}", { round }),
  link: /** @type {Labels} */ ({
    connecting: gettext("Connecting…"),
    live: gettext("Connected"),
    lost: gettext("Reconnecting…"),
    signedOut: gettext("You are signed out."),
    barred: gettext("This table is closed to you."),
    gone: gettext("This table is gone."),
    closed: gettext("The match is over"),
  }),
  badges: /** @type {Labels} */ ({
    beginner: gettext("Beginner bot"),
    regular: gettext("Regular bot"),
    expert: gettext("Expert bot"),
    program: gettext("Program"),
    away: pgettext("a player", "Away"),
    left: pgettext("a player has quit", "Left"),
    offline: gettext("Offline"),
    out: pgettext("knocked out", "Out"),
  }),
  knockedOut: gettext("You are out of the match. Stay and watch, or quit from the menu."),

  undo: gettext("Undo"),
  hint: gettext("Hint"),
  sort: pgettext("the hand", "Sort"),
  lay: pgettext("melds", "Lay"),
  stockLeft: (/** @type {number} */ count) => gettext("{count} left in the pile", { count }),
  labels: /** @type {Labels} */ ({
    stock: pgettext("from the pile", "Draw"),
    pool: gettext("Discards"),
    take: pgettext("the discard", "Take"),
    throw: pgettext("verb", "Discard"),
    discards: gettext("Discarded so far"),
    noDiscards: gettext("There are no discards yet."),
    cancelled: gettext("The round is cancelled"),
    ending: pgettext("how a round ended", "Finish"),
  }),
  hints: /** @type {Words["hints"]} */ ({
    draw: () => gettext("Draw from the pile."),
    take: () => gettext("Take the last discard."),
    discard: (v) => gettext("Discard the {piece}.", v),
  }),

  dealing: gettext("Shuffling…"),
  turnOf: (/** @type {string} */ name) => gettext("{name} to play", { name }),
  nextDeal: gettext("Time to the next deal:"),
  awaitingPlayers: gettext("Waiting for the players to sit down"),
  toTournament: gettext("Back to the tournament"),
  awaitingTwin: gettext("Waiting for the other table…"),
  paused: gettext("A moderator has paused this match."),
  pausedBriefly: gettext("Paused"),
  onItsWay: gettext("Your last move is still on its way."),
  timedOut: (/** @type {string} */ report) => gettext("Time ran out. {report}", { report }),
  reports: /** @type {Reports} */ ({
    deal: () => gettext("New deal"),
    end: () => gettext("The match is over"),
    reshuffle: () => gettext("The discards were shuffled into a new pile"),
    draw: (v) => (v.name ? gettext("{name} drew", v) : gettext("You drew")),
    take: (v) => (v.name ? gettext("{name} took the discard", v) : gettext("You took the discard")),
    discard: (v) => (v.name ? gettext("{name} threw {piece}", v) : gettext("You threw {piece}", v)),
    finish: (v) => (v.name ? gettext("{name} finished", v) : gettext("You finished")),
  }),
  /** For a reader who is shown which piece it was. */
  gains: /** @type {Reports} */ ({
    draw: (v) => (v.name ? gettext("{name} drew {piece}", v) : gettext("You drew {piece}", v)),
    take: (v) => (v.name ? gettext("{name} took {piece}", v) : gettext("You took {piece}", v)),
  }),

  away: gettext("You ran out of time, so a bot is sitting in."),
  back: gettext("I'm back"),
  left: gettext("You have left this match. A bot is finishing it for you."),
  warnings: /** @type {Labels} */ ({
    would_eliminate: gettext("This can put you out"),
    would_start_konkan: gettext("Go into KonKan?"),
  }),
  warning: gettext("Are you sure?"),
  playAnyway: gettext("Play it"),
  keepThinking: gettext("Go back"),
  quit: gettext("Quit the match"),
  quitTitle: gettext("Quit this match?"),
  quitBody: gettext("A bot will finish your seat, and you cannot come back to it."),
  quitStakes: gettext("Leaving this match counts against you."),
  quitConfirm: gettext("Quit"),
  stay: gettext("Stay"),
  rules: gettext("Rules of this table"),
  howToPlay: gettext("How to move"),

  sheet: gettext("Score sheet"),
  sheetEmpty: gettext("No round has ended yet."),
  sheetRound: gettext("Round"),
  total: gettext("Total"),
  upNext: /** @type {Labels} */ ({
    determine: gettext("It is close: one more round decides."),
    forced: gettext("One more round, with the trailing side forced into KonKan."),
  }),
  won: gettext("You won!"),
  shared: gettext("You share the win"),
  lost: gettext("You lost"),
  drawn: pgettext("nobody won", "A draw"),
  abandoned: gettext("The match was abandoned"),
  aborted: gettext("The match was called off"),
  aboutAborted: gettext("It counts for nothing."),
  aboutTwin: gettext("The totals of both tables, added up, decide this match."),
  otherTable: gettext("The other table"),
  winners: (/** @type {string} */ names, /** @type {number} */ count) =>
    ngettext("{names} won", "{names} won", count, { names }),
  onward: gettext("Continue"),
  seeTable: gettext("See the table"),
  replay: gettext("Replay and review"),
  result: gettext("Result"),
  audits: /** @type {Labels} */ ({
    both: gettext("The record holds the server's commitment and your own random bytes."),
    commitment: gettext(
      "The record holds the server's commitment. This browser added no random bytes.",
    ),
    missing: gettext("The record holds the server's commitment, but not your random bytes."),
    changed: gettext("The record's commitment is not the one that this browser was shown."),
    unknown: gettext("This browser could not check the match record."),
  }),
};
