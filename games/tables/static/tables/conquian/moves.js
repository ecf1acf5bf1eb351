/** From a gesture to a step in the draft, or to a discard. */

import { cardText } from "../cards/strings.js";
import { can } from "../view.js";
import { draftOf } from "./draft.js";
import { conquianText } from "./strings.js";

/** @import { Spot } from "../gestures.js" */
/** @import { Held } from "../slots.js" */
/** @import { Table, Workbench } from "../table.js" */

/**
 * @param {Table} table
 * @param {Spot} spot
 */
function cardAt(table, { kind, at }) {
  const { cards, offer } = draftOf(table);
  if (kind === "card") return cards[at] ?? null;
  return kind === "pool" && offer && !cards.includes(offer) ? offer : null;
}

/**
 * On a card of the draft they join its group; on the face-up card or the felt they start one.
 * @param {Table} table
 * @param {string[]} cards
 * @param {Spot} spot
 */
function place(table, cards, spot) {
  const draft = draftOf(table);
  const target = cardAt(table, spot);
  if (!target && spot.kind !== "zone" && spot.kind !== "new") return;
  const group = draft.groups.findIndex((each) => target && each.includes(target));
  if (group >= 0) draft.move(cards, group);
  else draft.move(target ? [...cards, target] : cards, draft.groups.length);
  table.rack.selected = [];
}

/**
 * @param {Table} table
 * @param {Held[]} held
 * @param {Spot} spot
 */
export function drop(table, held, spot) {
  const draft = draftOf(table);
  const { picked, groups } = draft;
  const target = cardAt(table, spot);
  const discarding = spot.kind === "dead" || (spot.kind === "pool" && !target);
  const apart = groups.some(
    (group) => target && group.includes(target) && !picked.some((card) => group.includes(card)),
  );
  if (spot.kind === "slot") workbench.put(table, picked[0], spot);
  else if (spot.kind === "stock") table.say(conquianText.aboutStock, "tip");
  else if (discarding) discard(table, held, spot);
  else if (held.length) place(table, [...picked, ...held.map((each) => each.piece)], spot);
  else if (target && !(picked.length && apart)) draft.toggle(target);
  else if (picked.length) place(table, picked, spot);
  else if (can(table.view, "table")) table.say(conquianText.aboutMelding, "tip");
}

/**
 * @param {Table} table
 * @param {Held[]} held
 * @param {Spot} spot
 */
function discard(table, held, { kind }) {
  if (held.length > 1) table.say(cardText.oneAtATime, "tip");
  else if (held.length) table.play(`discard ${held[0].piece}`, held);
  else if (kind === "dead") table.open("discards");
}

/** @param {Table} table */
export const spelled = (table) => draftOf(table).groups.map((group) => group.join(" "));

/** @type {Workbench} */
export const workbench = {
  grab: cardAt,
  groups: spelled,

  put(table, card, spot) {
    const draft = draftOf(table);
    const cards = draft.picked.includes(card) ? draft.picked : [card];
    const home = spot.kind === "slot" || (spot.kind === "pool" && card === draft.offer);
    if (home)
      draft.move(
        cards.filter((each) => !draft.isDown(each)),
        null,
      );
    else place(table, cards, spot);
  },

  marks(table, card) {
    const { cards, hinted } = draftOf(table);
    const partner = hinted?.seq === table.view.seq && hinted.cards.includes(card);
    return { drafted: cards.includes(card), partner };
  },
};
