/** The words of the settings, the keys and the typed commands. */

import { gettext, pgettext } from "chaikhana/words.js";

export const extraText = {
  yourTurn: gettext("Your turn"),
  switches: {
    sound: gettext("Sound"),
    vibration: gettext("Vibration"),
    title: gettext("Turn in the tab's title"),
    motion: gettext("Moving pieces"),
    marks: gettext("Mark the last move"),
    lights: gettext("Light up targets"),
    awake: gettext("Keep the screen on"),
    keys: gettext("Letter keys"),
  },

  chat: gettext("Chat"),
  unread: gettext("Chat, with new messages"),
  about: (/** @type {string} */ name) => gettext("About {name}", { name }),
  profile: gettext("Profile"),
  mute: [gettext("Mute"), gettext("Unmute")],
  block: [gettext("Block"), gettext("Unblock")],
  report: gettext("Report"),

  keysTitle: gettext("Keyboard"),
  keys: [
    ["← → ↑ ↓", gettext("Go along your hand or the melds")],
    ["Enter", gettext("Raise a piece, or put the raised ones here")],
    ["Shift ← → ↑ ↓", gettext("Move pieces in your hand")],
    ["R, M", gettext("Go to your hand, or to the melds")],
    ["D, T", gettext("Draw, or take the discard")],
    ["G, L", gettext("Raise the whole group; lay melds")],
    ["X", gettext("Discard the piece")],
    ["F, P", gettext("Finish; pass")],
    ["S, U, H", gettext("Sort, undo, hint")],
    ["/", gettext("Type a move")],
  ],

  type: gettext("Type a move"),
  typeHelp: gettext("Type a move, or “{help}”", { help: "help" }),
  send: pgettext("a typed move", "Play"),
  log: gettext("What has happened"),
  moves: gettext("Moves"),
  questions: gettext("Questions"),
  notation: gettext("How your pieces are written"),
  none: pgettext("no pieces", "none"),
  noClock: gettext("No clock is running."),
};
