/** Every word that the replay and the review add to the table's own. */

import { gettext, ngettext, pgettext } from "chaikhana/words.js";
import { isolated, text } from "../strings.js";

/** @import { Labels } from "../strings.js" */

/** @type {(value: number) => string} */
const signed = (value) => {
  const size = Math.abs(value).toFixed(1);
  return Number(size) ? `${value > 0 ? "+" : "−"}${size}` : size;
};

export const replayText = {
  title: gettext("After the match"),
  tabs: /** @type {Labels} */ ({
    replay: gettext("Replay"),
    review: gettext("Review"),
    check: gettext("Check deal"),
  }),
  retry: gettext("Try again"),
  loading: gettext("Loading the replay…"),
  undealt: gettext("Everyone left before the first deal, so there is nothing to replay."),
  jump: gettext("Jump to a round"),
  again: (/** @type {string} */ round) => gettext("{round}, again", { round }),
  viewpoint: gettext("Whose hand to show"),
  allHands: gettext("All hands"),
  handOf: (/** @type {string} */ name) => gettext("Hand of {name}", { name: isolated(name) }),
  scrubber: pgettext("noun", "Move"),
  previousRound: gettext("Start of the round"),
  previous: gettext("Previous move"),
  play: pgettext("a replay", "Play"),
  pause: gettext("Pause"),
  next: gettext("Next move"),
  nextRound: gettext("Next round"),
  copy: gettext("Copy the link to this moment"),
  copied: gettext("Link copied"),
  notCopied: gettext("Copy the link from the address bar"),
  advice: gettext("Better next move:"),
  download: gettext("Download the record"),
  gain: (/** @type {string} */ side, /** @type {number} */ points) =>
    [side, (points > 0 ? "+" : "−") + Math.abs(points)].map(isolated).join(" "),
  reports: (/** @type {string[]} */ lines) => lines.join(" · "),
};

export const reviewText = {
  waiting: gettext("Our expert bot is going through the match…"),
  none: gettext("This match has no review."),
  signed,

  luckTitle: gettext("Luck"),
  luckUnit: gettext("in pieces"),
  luckiest: (/** @type {string} */ who, /** @type {string} */ last, /** @type {number} */ gap) =>
    gettext("Luckiest: {who}. Unluckiest: {last}. The gap, in pieces: {gap}.", {
      who: isolated(who),
      last: isolated(last),
      gap: gap.toFixed(1),
    }),
  evenLuck: gettext("Luck was shared about evenly."),
  aboutLuck: gettext(
    "+1 is one piece nearer to going out than was to be expected. Over many matches everyone's luck averages zero.",
  ),
  player: gettext("Player"),
  total: gettext("Total"),
  howCounted: gettext("How luck is counted"),
  parts: /** @type {Record<"deal" | "jokers" | "draws", [string, string]>} */ ({
    deal: [
      pgettext("noun", "Deal"),
      gettext("How near the dealt hands were to going out, against an average deal."),
    ],
    jokers: [gettext("Jokers"), gettext("The Jokers that were dealt or drawn, less a fair share.")],
    draws: [
      pgettext("from the pile", "Draws"),
      gettext("The draws that helped the hand, less as many as the pile made likely."),
    ],
  }),

  scoreTitle: gettext("Decisions"),
  scoreUnit: gettext("out of 100"),
  aboutScore: gettext(
    "Our expert bot judges each decision on only what that seat could know at the time, never on hidden pieces. 100 means that it would have done no better.",
  ),
  decisions: (/** @type {number} */ count) =>
    ngettext("{count} decision", "{count} decisions", count),
  noScore: "–",

  choose: gettext("Whose match to look at"),
  nearTitle: gettext("How near to going out"),
  aboutNear: gettext(
    "The pieces still missing as each turn began. The lower the line, the nearer.",
  ),
  others: gettext("The others"),
  wentOut: gettext("Went out"),
  nearest: (/** @type {number} */ missing) => gettext("Nearest: {missing}", { missing }),
  noTurn: gettext("No turn"),
  turn: (/** @type {number} */ number) => gettext("turn {number}", { number }),
  chart: (/** @type {string} */ round, /** @type {number[]} */ missing) =>
    missing.length
      ? gettext("{round}. Pieces missing, turn by turn: {missing}.", {
          round,
          missing: text.list(missing.map(String)),
        })
      : gettext("{round}: no turns.", { round }),

  slipsTitle: gettext("Decisions that cost most"),
  noSlips: gettext("The expert found no decision that cost much."),
  noDecisions: gettext("This seat made no decision to judge."),
  cost: (/** @type {number} */ loss) =>
    gettext("cost in pieces: about {loss}", { loss: loss.toFixed(1) }),
  played: pgettext("the move that was made", "Played"),
  better: gettext("Better"),
  see: gettext("See it in the replay"),
  moves: /** @type {Labels} */ ({
    draw: pgettext("from the pile", "Draw"),
    take: pgettext("the discard", "Take"),
    meld: pgettext("melds", "Lay"),
    add: gettext("Add"),
    swap: gettext("Steal a Joker with"),
    undo: gettext("Undo"),
    discard: pgettext("verb", "Throw"),
    finish: pgettext("verb", "Finish"),
    table: gettext("Take and meld"),
    pass: pgettext("verb", "Pass"),
    force: pgettext("verb", "Force"),
    allow: gettext("Let it pass"),
    close: gettext("Close with"),
    "choose xarbat": gettext("Xarbat"),
    "choose joker": gettext("Joker Change"),
    "choose none": gettext("No Choice"),
  }),
};
