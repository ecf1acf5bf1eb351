/**
 * Pieces travel from where they were to where they go. No layout takes part: the pieces on the page
 * are compared before and after each paint, and the last event says where the others came from.
 */

import { movesOf } from "../telling.js";
import { UNSEEN, words } from "../view.js";
import { isOn } from "./switches.js";

/** @import { Table, Watcher } from "../table.js" */
/** @import { News } from "../view.js" */

/** @typedef {{element: HTMLElement, face: string, area: Element, box: DOMRect}} Sighting */

const AREAS = ".shelves, .holding, .meld[data-at], .pile, .handful";
const FLIGHT = { duration: 320, easing: "cubic-bezier(.3, .1, .2, 1)" };
const STAGGER_MS = 22;
/** A dropped group goes back to the rack for an instant, before it is laid. */
const DROP_MS = 150;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const layer = document.createElement("div");
layer.className = "flights";
layer.ariaHidden = "true";
document.body.append(layer);

/** @param {string} within @returns {Sighting[]} */
function sightings(within) {
  const found = document.querySelectorAll(`${within} [data-face]`);
  return [.../** @type {NodeListOf<HTMLElement>} */ (found)].flatMap((element) => {
    const [face, area] = [element.dataset.face ?? "", element.closest(AREAS)];
    return area ? [{ element, face, area, box: element.getBoundingClientRect() }] : [];
  });
}

/** @template T @param {T[]} list @param {(each: T) => boolean} wanted */
function claim(list, wanted) {
  const place = list.findIndex(wanted);
  return place < 0 ? undefined : list.splice(place, 1)[0];
}

/** @param {string} selector */
const boxOf = (selector) => document.querySelector(selector)?.getBoundingClientRect();
const stockBox = () => boxOf(".stock .top");
/** @param {number | null | undefined} seat */
const seatBox = (seat) => boxOf(`.seat[data-seat="${seat}"] .avatar`);

/** @param {DOMRect} from @param {DOMRect} to */
function offset(from, to) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return { x, y, transform: `translate(${x}px, ${y}px) scale(${from.width / to.width})` };
}

/**
 * A copy flies, since the felt and the piles cut off whatever leaves them.
 * @param {Sighting} piece
 * @param {Keyframe[]} frames
 */
function fly({ element, box }, frames, delay = 0) {
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  copy.removeAttribute("data-pointed");
  copy.style.setProperty("--w", `${box.width}px`);
  Object.assign(copy.style, { left: `${box.x}px`, top: `${box.y}px` });
  layer.append(copy);
  copy.animate(frames, { ...FLIGHT, delay, fill: "both" }).onfinish = () => copy.remove();
}

/** @param {Sighting} piece @param {DOMRect | undefined} from @param {number} delay */
function arrive(piece, from, delay) {
  if (!from) return;
  fly(piece, [{ transform: offset(from, piece.box).transform }, { transform: "none" }], delay);
  piece.element.animate({ opacity: [0, 0] }, FLIGHT.duration + delay);
}

/** @param {Sighting | undefined} piece @param {DOMRect | undefined} to */
function leave(piece, to) {
  if (!piece || !to) return;
  const { transform } = offset(to, piece.box);
  fly(piece, [{ transform: "none" }, { opacity: 1, offset: 0.8 }, { transform, opacity: 0 }]);
}

/**
 * Where a piece came from that was nowhere to be seen.
 * @param {string} face
 * @param {News} news
 */
function origin(face, news) {
  const [by, move] = movesOf(news).find(([, did]) => words(did).includes(face)) ?? [null, ""];
  return by === null || move.startsWith("turn") ? stockBox() : seatBox(by);
}

/**
 * Pairs each piece with its earlier self in the same area, and slides those that the felt has moved.
 * @param {Sighting[]} gone loses those that stayed
 * @param {Sighting[]} present
 * @returns {Sighting[]} the newcomers
 */
function settle(gone, present) {
  const slid = new Set();
  /** @param {Sighting} now @param {(then: Sighting) => boolean} isSame */
  function stays(now, isSame) {
    const then = claim(gone, (each) => each.area === now.area && isSame(each));
    const mover = now.area.matches(".holding") ? now.element : now.area;
    if (!then || !now.area.matches(".holding, .meld") || slid.has(mover)) return Boolean(then);
    slid.add(mover);
    const { x, y } = offset(then.box, now.box);
    if (x || y) mover.animate({ translate: [`${x}px ${y}px`, "0 0"] }, FLIGHT);
    return true;
  }
  // On the rack an element is one piece for good, even as it is turned face up.
  return present.filter((now) =>
    now.area.matches(".shelves")
      ? !stays(now, (then) => then.element === now.element)
      : !stays(now, (then) => then.face === now.face),
  );
}

/**
 * @param {Table} table
 * @returns {Watcher}
 */
export function animate({ session }) {
  /** @type {Sighting[] | null} */
  let before = null;
  let dropped = { pieces: /** @type {Sighting[]} */ ([]), at: 0 };
  let { seq } = session.view;

  return {
    painting() {
      const isStill = !isOn("motion") || stillness.matches || document.hidden;
      before = isStill ? null : sightings(".screen");
      const pieces = sightings("#carried");
      if (pieces.length) dropped = { pieces, at: performance.now() };
    },

    painted() {
      const news = session.view.seq === seq ? null : session.news;
      ({ seq } = session.view);
      if (!before) return;
      const [earlier, present] = [before, sightings(".screen")];
      const gone = [...earlier];
      const come = settle(gone, present);
      if (news?.did === "deal") gone.length = 0;
      const underFinger = performance.now() - dropped.at < DROP_MS ? dropped.pieces : [];
      for (const [place, piece] of come.entries()) {
        const isLike = (/** @type {Sighting} */ each) => each.face === piece.face;
        const left = claim(gone, isLike);
        const from = claim(underFinger, isLike) ?? left ?? (news ? null : earlier.find(isLike));
        arrive(
          piece,
          from?.box ?? (news ? origin(piece.face, news) : undefined),
          place * STAGGER_MS,
        );
      }
      if (!news)
        return leave(
          claim(gone, ({ face }) => face === UNSEEN),
          stockBox(),
        );
      for (const [by, move] of movesOf(news)) {
        if (by === null || by === session.view.seat) continue;
        if (move === "draw")
          leave(
            present.find(({ area }) => area.matches(".stock")),
            seatBox(by),
          );
        else if (/^(take|swap)/.test(move)) leave(gone.pop(), seatBox(by));
      }
    },
  };
}
