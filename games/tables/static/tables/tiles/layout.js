/** Tile KonKan's part of the table. */

import { badges, Controls, prompt } from "../laying/controls.js";
import { drop, suggest } from "../laying/moves.js";
import { text } from "../strings.js";
import { source } from "../ui/board.js";
import { html } from "../ui/html.js";
import { can, dealNumber } from "../view.js";
import { Board } from "./board.js";
import { tileText, tileWords } from "./strings.js";
import { name, Tile } from "./tile.js";

/** @import { Layout } from "../table.js" */
/** @import { View } from "../view.js" */

/** @param {View} view */
const inKonkan = (view) => view.seat !== null && Boolean(view.seats?.[view.seat].konkan);

/** @type {Layout} */
export const layout = {
  Board,
  Controls: ({ table }) =>
    html`<${Controls} table=${table} state=${{ konkan: inKonkan(table.view) }} />`,
  Piece: Tile,
  name,
  notation: /\b[RKBY]\d\d?\b|[*@]/,
  words: tileWords,
  source,
  suggest,
  aside: (view) =>
    view.cap && view.joker
      ? text.list([
          text.labelled(tileText.cap, name(view.cap, view)),
          text.labelled(tileText.joker, name(view.joker, view)),
        ])
      : "",
  prompt: (view) => (can(view, "choose") ? tileText.toChoose : prompt(view, tileWords.labels)),
  // In KonKan a ten-run is laid whole.
  terms: (view) => [dealNumber(view), view.joker, inKonkan(view)].join(),

  badges(view, seat) {
    if (view.seats?.[seat].eliminated) return [{ kind: "ghost", label: tileText.ghost }];
    if (view.seats?.[seat].konkan) return [{ kind: "konkan", label: tileText.konkan }];
    return badges(view, seat);
  },

  drop(table, tiles, spot) {
    const { view } = table;
    if (tiles.length || spot.kind !== "cap") drop(table, tiles, spot);
    else if (view.joker) table.say(tileText.aboutCap(name(view.joker, view)), "tip");
  },
};
