/** Every word that the replay, the review and the deal check add to the table's own. */

/** @typedef {Record<string, string>} Labels */

/** @type {(count: number, one: string) => string} */
const counted = (count, one) => `${count} ${one}${count === 1 ? "" : "s"}`;

/** @type {(value: number) => string} */
const signed = (value) => {
  const size = Math.abs(value).toFixed(1);
  return Number(size) ? `${value > 0 ? "+" : "−"}${size}` : size;
};

export const replayText = {
  title: "After the match",
  tabs: /** @type {Labels} */ ({ replay: "Replay", review: "Review", check: "Check deal" }),
  retry: "Try again",
  loading: "Loading the replay…",
  undealt: "Everyone left before the first deal, so there is nothing to replay.",
  jump: "Jump to a round",
  again: (/** @type {string} */ round) => `${round}, again`,
  viewpoint: "Whose hand to show",
  allHands: "All hands",
  handOf: (/** @type {string} */ name) => `Hand of ${name}`,
  scrubber: "Move",
  moment: (/** @type {string} */ round, /** @type {string} */ report) => `${round}: ${report}`,
  previousRound: "Start of the round",
  previous: "Previous move",
  play: "Play",
  pause: "Pause",
  next: "Next move",
  nextRound: "Next round",
  copy: "Copy the link to this moment",
  copied: "Link copied",
  notCopied: "Copy the link from the address bar",
  advice: "Better next move:",
  download: "Download the record",
  drew: (/** @type {string} */ who, /** @type {string} */ piece) => `${who} drew ${piece}`,
  took: (/** @type {string} */ who, /** @type {string} */ piece) => `${who} took ${piece}`,
  gain: (/** @type {string} */ side, /** @type {number} */ points) =>
    `${side} ${points > 0 ? "+" : "−"}${Math.abs(points)}`,
  reports: (/** @type {string[]} */ lines) => lines.join(" · "),
};

export const reviewText = {
  waiting: "Our expert bot is going through the match…",
  none: "This match has no review.",
  signed,

  luckTitle: "Luck",
  luckUnit: "in pieces",
  luckiest: (/** @type {string} */ who, /** @type {string} */ last, /** @type {number} */ gap) =>
    `Luckiest: ${who}, by ${gap.toFixed(1)} pieces over ${last}.`,
  evenLuck: "Luck was shared about evenly.",
  aboutLuck:
    "+1 is one piece nearer to going out than was to be expected. " +
    "Over many matches everyone's luck averages zero.",
  player: "Player",
  total: "Total",
  howCounted: "How luck is counted",
  parts: /** @type {Record<"deal" | "jokers" | "draws", [string, string]>} */ ({
    deal: ["Deal", "How near the dealt hands were to going out, against an average deal."],
    jokers: ["Jokers", "The Jokers that were dealt or drawn, less a fair share."],
    draws: ["Draws", "The draws that helped the hand, less as many as the pile made likely."],
  }),

  scoreTitle: "Decisions",
  scoreUnit: "out of 100",
  aboutScore:
    "Our expert bot judges each decision on only what that seat could know at the time, " +
    "never on hidden pieces. 100 means that it would have done no better.",
  decisions: (/** @type {number} */ count) => counted(count, "decision"),
  noScore: "–",

  choose: "Whose match to look at",
  nearTitle: "How near to going out",
  aboutNear: "The pieces still missing as each turn began. The lower the line, the nearer.",
  others: "The others",
  wentOut: "Went out",
  nearest: (/** @type {number} */ missing) => `Nearest: ${missing}`,
  noTurn: "No turn",
  turn: (/** @type {number} */ number) => `turn ${number}`,
  chart: (/** @type {string} */ round, /** @type {number[]} */ missing) =>
    `${round}. Pieces missing, turn by turn: ${missing.join(", ") || "no turns"}.`,

  slipsTitle: "Decisions that cost most",
  noSlips: "The expert found no decision that cost much.",
  noDecisions: "This seat made no decision to judge.",
  cost: (/** @type {number} */ loss) => `cost about ${loss.toFixed(1)} pieces`,
  played: "Played",
  better: "Better",
  see: "See it in the replay",
  moves: /** @type {Labels} */ ({
    draw: "Draw",
    take: "Take",
    meld: "Lay",
    add: "Add",
    swap: "Steal a Joker with",
    undo: "Undo",
    discard: "Throw",
    finish: "Finish",
    table: "Take and meld",
    pass: "Pass",
    force: "Force",
    allow: "Let it pass",
    close: "Close with",
    "choose xarbat": "Xarbat",
    "choose joker": "Joker Change",
    "choose none": "No Choice",
  }),
};

/** @type {Labels} */
const SHUFFLES = { deal: "the shuffle", xarbat: "the Xarbat", joker: "the Joker Change" };

export const checkText = {
  title: "Check this deal",
  running: "Working out every shuffle again…",
  verdicts: {
    proved: [
      "The deals were fair",
      "The server sealed its secret before your device added random bytes, and every shuffle " +
        "follows from the two. So the server could not have chosen the deals by itself.",
    ],
    consistent: [
      "The shuffles check out",
      "Every shuffle follows from the server's secret and the players' random bytes. This " +
        "device cannot vouch for all of it, though: to rule out chosen deals, check in the " +
        "browser that you played on.",
    ],
    doubt: [
      "Your random bytes were not used",
      "The shuffles follow from the record, but your bytes are not in it, so this does not rule " +
        "out chosen deals. A slow connection can cause that; it should not keep happening.",
    ],
    failed: ["This record fails the check", "It was changed, or the match was not dealt by it."],
  },
  elsewhere: "This file is the record of another match, not the one on this page.",
  steps: {
    commitment: "The server's secret",
    shown: "The seal that you were shown",
    bytes: "Your random bytes",
    key: "The key",
    shuffles: "The shuffles",
    hands: "The hands",
  },
  states: {
    passed: "Passed",
    failed: "Failed",
    unknown: "Cannot tell",
    doubt: "In doubt",
    skipped: "Not checked",
  },
  found: {
    commitment: "The secret and the settings give the record's seal, its commitment.",
    shown: "It is the one that this device was shown during the match.",
    notShown: "This device kept no seal from that match.",
    bytes: "The bytes that this device added are in the record.",
    noBytes: "There are no bytes of yours on this device.",
    lost: "This device sent bytes that are not in the record.",
    key: (/** @type {number} */ givers) =>
      givers
        ? `Made from the secret and the bytes of ${counted(givers, "player")}.`
        : "Made from the secret alone: no player added any bytes.",
    shuffles: (/** @type {number} */ count) =>
      `${counted(count, "shuffle")} worked out again from the key, with the same result. ` +
      "Every deal began from the deck in its fixed order.",
    hands: (/** @type {number} */ count) =>
      `In ${counted(count, "deal")}, each hand is what came off the top.`,
    arranged: "The first hands were set out in the settings. Any others came off the top.",
    skipped: "Not checked.",
  },
  workings: "Show the working",
  labels: {
    secret: "Secret",
    settings: "Settings",
    commitment: "SHA-256 of the two",
    kept: "Kept on this device",
    key: "HMAC-SHA256 of those, keyed by the secret",
    none: "none",
    seat: (/** @type {number} */ seat) => `Seat ${seat}`,
    hand: (/** @type {number} */ deal, /** @type {number} */ seat) => `Deal ${deal}, seat ${seat}`,
  },
  shuffleName: (/** @type {number} */ deal, /** @type {string} */ name) =>
    `Deal ${deal}: ${SHUFFLES[name] ?? name}`,
  flaws: {
    secret: "The secret is not 32 bytes in hexadecimal.",
    commitment: "The secret and the settings do not give the commitment.",
    notShown: "The commitment is not the one that this device was shown.",
    notPublished: "The commitment is not the one that the server gives for this match.",
    entropyCount: "The record does not have random bytes, or a blank, for each seat.",
    entropy: (/** @type {number} */ seat) =>
      `The random bytes of seat ${seat} are not the ones in the log.`,
    botBytes: (/** @type {number} */ seat) =>
      `Seat ${seat} is a bot, and bots add no random bytes.`,
    rules: "This page does not know the deck of these rules.",
    dealCount: (/** @type {number} */ given, /** @type {number} */ played) =>
      `The record lists ${counted(given, "deal")}, but the match had ${played}.`,
    strayShuffle: (/** @type {number} */ deal) => `Deal ${deal}: a shuffle that never took place.`,
    leftOut: (/** @type {string} */ which) => `${which} is left out.`,
    stacked: (/** @type {string} */ which) => `${which} did not begin from the deck's fixed order.`,
    otherPile: (/** @type {string} */ which) => `${which} did not begin from the rest of the deck.`,
    shuffle: (/** @type {string} */ which) => `${which} is not what the key gives.`,
    sizes: (/** @type {number} */ deal) => `Deal ${deal}: the hands are not of the right sizes.`,
    hand: (/** @type {number} */ deal, /** @type {number} */ seat) =>
      `Deal ${deal}: the hand of seat ${seat} is not what came off the top.`,
  },

  limitsTitle: "What this does not prove",
  limits: [
    "That nobody saw your hand, or that no other player was in league with the server.",
    "That the other players' random bytes are their own. Each can check that on their device.",
    "That this page is honest: it comes from the same server. The method is public, so you can " +
      "check the record with a program of your own.",
    "That the moves were legal and the scores right. This command checks those:",
  ],
  recordTitle: "The match record",
  aboutRecord:
    "The secret, every shuffle and every move. A file that you pick stays on this device.",
  pick: "Check a file",
  own: "Check this match instead",
  refused: "This file cannot be checked",
  tooLarge: (/** @type {number} */ mib) => `It is too large: a record is at most ${mib} MiB.`,
  unreadable: "The browser could not read it.",
  notJson: "It is not a match record: it is not JSON in UTF-8, or it was cut short.",
  notARecord: "It is JSON, but not a match record.",
  otherFormat: (/** @type {number} */ format) =>
    `This page cannot read a record of format ${format}.`,
  brokenField: (/** @type {string} */ field) => `The record's “${field}” is missing or damaged.`,
};
