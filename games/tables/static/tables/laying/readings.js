/** Sending groups as melds, and asking the player where jokers leave their meaning open. */

import { spell } from "../slots.js";
import { JOKER } from "../view.js";
import { layingText } from "./strings.js";

/** @import { Held } from "../slots.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Held[]} group
 * @returns {string[]} its orders, if it is one real piece among jokers
 */
function ordersOf(group) {
  const real = group.filter((held) => held.piece !== JOKER);
  if (real.length !== 1) return [];
  return group.map((_, place) =>
    group.map((_, n) => (n === place ? real[0].piece : JOKER)).join(" "),
  );
}

/**
 * Play a move made of groups, once the server has said how each is laid.
 * @param {Table} table
 * @param {Held[][]} groups
 * @param {Held[]} pieces those of the rack that it gives up
 * @param {(melds: string) => string} compose
 */
export async function playMelds(table, groups, pieces, compose) {
  const { scales, rack } = table;
  await scales.weigh([...groups.map(spell), ...groups.flatMap(ordersOf)]);
  if (!rack.holds(pieces)) return;
  const melds = groups.map((group) => scales.of(spell(group))?.lay ?? spell(group));
  const runs = groups.map((group) => ordersOf(group).flatMap((each) => scales.of(each)?.lay ?? []));
  const open = runs.findIndex((readings) => readings.length);
  if (open < 0) return void table.play(compose(melds.join(" / ")), pieces);
  /**
   * @param {string} label
   * @param {string} meld
   */
  const option = (label, meld) => {
    const move = compose(melds.map((each, n) => (n === open ? meld : each)).join(" / "));
    return { label, meld, move };
  };
  const options = [
    option(layingText.asSet, `set ${ordersOf(groups[open])[0]}`),
    ...[...new Set(runs[open])].map((run) =>
      option(layingText.asRun(run.split(" ").findIndex((piece) => piece !== JOKER)), run),
    ),
  ];
  table.offer({ title: layingText.whichMeld, options, pieces });
}
