/** A rack as rows of slots. These functions return new racks, and never lose or copy a tile. */

/** @typedef {{id: number, piece: string}} Held A piece that can be told from its twin. */
/** @typedef {(Held | null)[]} Slots */

/** The same on every screen, so that turning the phone leaves the groups as they are. */
export const COLUMNS = 11;
export const ROWS = 2;

/** @param {number} count how many pieces it must hold */
export const emptyRack = (count, rows = ROWS) =>
  /** @type {Slots} */ (Array(COLUMNS * Math.max(rows, Math.ceil(count / COLUMNS))).fill(null));

/** @param {Slots} slots */
export const heldIn = (slots) => slots.filter((held) => held !== null);

/** @param {Held[]} group */
export const spell = (group) => group.map((held) => held.piece).join(" ");

/**
 * The stretches of pieces between gaps and row ends.
 * @param {Slots} slots
 */
export function groupsOf(slots) {
  /** @type {Held[][]} */
  const groups = [];
  slots.forEach((held, at) => {
    if (!held) return;
    if (at % COLUMNS === 0 || !slots[at - 1]) groups.push([]);
    groups[groups.length - 1].push(held);
  });
  return groups;
}

/**
 * @param {Slots} slots
 * @param {Held[]} gone
 * @returns {Slots}
 */
export const without = (slots, gone) =>
  slots.map((held) => (held && gone.includes(held) ? null : held));

/**
 * Put pieces on the rack where they join no group, if there is such a place.
 * @param {Slots} slots
 * @param {Held[]} pieces
 */
export function setAside(slots, pieces) {
  const next = [...slots];
  for (const held of pieces) {
    if (!next.includes(null)) next.push(...Array(COLUMNS).fill(null));
    const free = [...next.keys()].filter((at) => !next[at]).reverse();
    const alone = free.find(
      (at) => !(at % COLUMNS > 0 && next[at - 1]) && !((at + 1) % COLUMNS > 0 && next[at + 1]),
    );
    next[alone ?? free[0]] = held;
  }
  return next;
}

/**
 * Move pieces to a slot, side by side. Those in the way slide toward the nearest gaps.
 * @param {Slots} slots
 * @param {Held[]} pieces
 * @param {number} at
 * @param {boolean} [after] if that slot is taken: go after its piece, not before
 */
export function move(slots, pieces, at, after = false) {
  const next = without(slots, pieces);
  const start = at - (at % COLUMNS);
  const row = next.slice(start, start + COLUMNS);
  let first = at - start + Number(after && next[at] !== null);
  row.splice(first, 0, ...pieces);
  /** @type {Slots} */
  const spilt = [];
  while (row.length > COLUMNS) {
    const right = row.indexOf(null, first);
    const left = row.lastIndexOf(null, first);
    const leftIsNearer = right < 0 || first - 1 - left < right - first - pieces.length;
    let closed = left >= 0 && leftIsNearer ? left : right;
    // A full row loses the piece at an end.
    if (closed < 0) closed = first + pieces.length < row.length || !first ? row.length - 1 : 0;
    spilt.push(...row.splice(closed, 1));
    if (closed < first) first -= 1;
  }
  next.splice(start, COLUMNS, ...row);
  return setAside(next, heldIn(spilt));
}

/**
 * Move each piece by so many slots, if all can go. Whatever was there takes the places left free.
 * @param {Slots} slots
 * @param {Held[]} pieces
 * @param {number} step
 */
export function nudge(slots, pieces, step) {
  const from = pieces.map((held) => slots.indexOf(held)).sort((a, b) => a - b);
  const to = from.map((at) => at + step);
  if (!to.every((at) => at in slots)) return slots;
  const displaced = to.filter((at) => !from.includes(at)).map((at) => slots[at]);
  return slots.map((held, at) => {
    if (to.includes(at)) return slots[at - step];
    return from.includes(at) ? (displaced.shift() ?? null) : held;
  });
}

/**
 * A rack with each group whole in a row, a gap after it, and the rest in the room that is left.
 * @param {Held[][]} groups
 * @param {Held[]} rest
 */
export function layOut(groups, rest, rows = ROWS) {
  const slots = emptyRack(groups.flat().length + rest.length, rows);
  const used = Array(slots.length / COLUMNS).fill(0);
  const loose = [...rest];
  /**
   * @param {Held[]} group
   * @param {number} row
   */
  const put = (group, row) => {
    slots.splice(row * COLUMNS + used[row], group.length, ...group);
    used[row] += group.length + 1;
  };
  for (const group of [...groups].sort((a, b) => b.length - a.length)) {
    const row = used.findIndex((count) => count + group.length <= COLUMNS);
    if (row < 0) loose.push(...group);
    else put(group, row);
  }
  for (let row = used.length - 1; row >= 0; row--) {
    const room = COLUMNS - used[row];
    if (room > 0 && loose.length) put(loose.splice(-room), row);
  }
  return setAside(slots, loose);
}
