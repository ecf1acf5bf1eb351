/** The words of the deal check. */

import { gettext, ngettext, pgettext } from "chaikhana/words.js";

/** @type {Record<string, (values: {deal: number, number: string}) => string>} */
const SHUFFLES = {
  deal: (v) => gettext("Deal {deal}: the shuffle", v),
  xarbat: (v) => gettext("Deal {deal}: the Xarbat", v),
  joker: (v) => gettext("Deal {deal}: the Joker Change", v),
  reshuffle: (v) => gettext("Deal {deal}: reshuffle {number}", v),
};

export const checkText = {
  title: gettext("Check this deal"),
  running: gettext("Working out every shuffle again…"),
  verdicts: {
    proved: [
      gettext("The deals were fair"),
      gettext(
        "The server sealed its secret before your device added random bytes, and every shuffle follows from the two. So the server could not have chosen the deals by itself.",
      ),
    ],
    consistent: [
      gettext("The shuffles check out"),
      gettext(
        "Every shuffle follows from the server's secret and the players' random bytes. This device cannot vouch for all of it, though: to rule out chosen deals, check in the browser that you played on.",
      ),
    ],
    doubt: [
      gettext("Your random bytes were not used"),
      gettext(
        "The shuffles follow from the record, but your bytes are not in it, so this does not rule out chosen deals. A slow connection can cause that; it should not keep happening.",
      ),
    ],
    failed: [
      gettext("This record fails the check"),
      gettext("It was changed, or the match was not dealt by it."),
    ],
  },
  elsewhere: gettext("This file is the record of another match, not the one on this page."),
  steps: {
    commitment: gettext("The server's secret"),
    shown: gettext("The seal that you were shown"),
    bytes: gettext("Your random bytes"),
    key: gettext("The key"),
    shuffles: gettext("The shuffles"),
    hands: gettext("The hands"),
  },
  states: {
    passed: pgettext("a check", "Passed"),
    failed: gettext("Failed"),
    unknown: gettext("Cannot tell"),
    doubt: gettext("In doubt"),
    skipped: gettext("Not checked"),
  },
  found: {
    commitment: gettext("The secret and the settings give the record's seal, its commitment."),
    shown: gettext("It is the one that this device was shown during the match."),
    notShown: gettext("This device kept no seal from that match."),
    bytes: gettext("The bytes that this device added are in the record."),
    noBytes: gettext("There are no bytes of yours on this device."),
    lost: gettext("This device sent bytes that are not in the record."),
    key: (/** @type {number} */ givers) =>
      givers
        ? ngettext(
            "Made from the secret and the bytes of {count} player.",
            "Made from the secret and the bytes of {count} players.",
            givers,
          )
        : gettext("Made from the secret alone: no player added any bytes."),
    shuffles: (/** @type {number} */ count) =>
      ngettext(
        "{count} shuffle worked out again from the key, with the same result. Every deal began from the deck in its fixed order.",
        "{count} shuffles worked out again from the key, with the same result. Every deal began from the deck in its fixed order.",
        count,
      ),
    hands: (/** @type {number} */ count) =>
      ngettext(
        "In {count} deal, each hand is what came off the top.",
        "In {count} deals, each hand is what came off the top.",
        count,
      ),
    arranged: gettext("The first hands were set out in the settings. Any others came off the top."),
    skipped: gettext("Not checked."),
  },
  workings: gettext("Show the working"),
  labels: {
    secret: gettext("Secret"),
    settings: gettext("Settings"),
    commitment: gettext("SHA-256 of the two"),
    kept: gettext("Kept on this device"),
    key: gettext("HMAC-SHA256 of those, keyed by the secret"),
    none: gettext("none"),
    seat: (/** @type {number} */ seat) => gettext("Seat {seat}", { seat }),
    hand: (/** @type {number} */ deal, /** @type {number} */ seat) =>
      gettext("Deal {deal}, seat {seat}", { deal, seat }),
  },
  shuffleName(/** @type {number} */ deal, /** @type {string} */ name) {
    const [kind, number] = name.split(" ");
    return SHUFFLES[kind]({ deal, number });
  },
  flaws: {
    secret: gettext("The secret is not 32 bytes in hexadecimal."),
    commitment: gettext("The secret and the settings do not give the commitment."),
    notShown: gettext("The commitment is not the one that this device was shown."),
    notPublished: gettext("The commitment is not the one that the server gives for this match."),
    entropyCount: gettext("The record does not have random bytes, or a blank, for each seat."),
    entropy: (/** @type {number} */ seat) =>
      gettext("The random bytes of seat {seat} are not the ones in the log.", { seat }),
    botBytes: (/** @type {number} */ seat) =>
      gettext("Seat {seat} is a bot, and bots add no random bytes.", { seat }),
    rules: gettext("This page does not know the deck of these rules."),
    dealCount: (/** @type {number} */ given, /** @type {number} */ played) =>
      ngettext(
        "The record lists {count} deal, but the match had {played}.",
        "The record lists {count} deals, but the match had {played}.",
        given,
        { played },
      ),
    strayShuffle: (/** @type {number} */ deal) =>
      gettext("Deal {deal}: a shuffle that never took place.", { deal }),
    leftOut: (/** @type {string} */ which) => gettext("{which} is left out.", { which }),
    stacked: (/** @type {string} */ which) =>
      gettext("{which} did not begin from the deck's fixed order.", { which }),
    otherPile: (/** @type {string} */ which) =>
      gettext("{which} did not begin from the rest of the deck.", { which }),
    shuffle: (/** @type {string} */ which) =>
      gettext("{which} is not what the key gives.", { which }),
    sizes: (/** @type {number} */ deal) =>
      gettext("Deal {deal}: the hands are not of the right sizes.", { deal }),
    hand: (/** @type {number} */ deal, /** @type {number} */ seat) =>
      gettext("Deal {deal}: the hand of seat {seat} is not what came off the top.", { deal, seat }),
  },

  limitsTitle: gettext("What this does not prove"),
  limits: [
    gettext("That nobody saw your hand, or that no other player was in league with the server."),
    gettext(
      "That the other players' random bytes are their own. Each can check that on their device.",
    ),
    gettext(
      "That this page is honest: it comes from the same server. The method is public, so you can check the record with a program of your own.",
    ),
    gettext("That the moves were legal and the scores right. This command checks those:"),
  ],
  recordTitle: gettext("The match record"),
  aboutRecord: gettext(
    "The secret, every shuffle and every move. A file that you pick stays on this device.",
  ),
  pick: gettext("Check a file"),
  own: gettext("Check this match instead"),
  refused: gettext("This file cannot be checked"),
  tooLarge: (/** @type {number} */ mib) =>
    gettext("It is too large: a record is at most {mib} MiB.", { mib }),
  unreadable: gettext("The browser could not read it."),
  notJson: gettext("It is not a match record: it is not JSON in UTF-8, or it was cut short."),
  notARecord: gettext("It is JSON, but not a match record."),
  otherFormat: (/** @type {number} */ format) =>
    gettext("This page cannot read a record of format {format}.", { format }),
  brokenField: (/** @type {string} */ field) =>
    gettext("The record's “{field}” is missing or damaged.", { field }),
};
