/** Whether two texts name the same move, however it was tapped or typed. */

const ARABIC_DIGIT = /[٠-٩۰-۹]/g;
/** Both blocks of those digits have their zero at a multiple of this. */
const BLOCK = 16;

/** @param {string} move */
function plain(move) {
  const text = move
    .replace(ARABIC_DIGIT, (digit) => `${digit.charCodeAt(0) % BLOCK}`)
    .toLowerCase()
    .trim()
    // Going out with no melds left to lay is only a throw.
    .replace(/^finish\s+(?=discard)/, "");
  const [, verb, melds, last = ""] = /^(\w*)(.*?)(?:discard(.*))?$/s.exec(text) ?? [];
  const sorted = melds.split("/").map((meld) => meld.match(/[^\s,،]+/g)?.sort());
  return [verb, ...sorted.sort(), last.trim()].join("/");
}

/**
 * @param {string} one
 * @param {string} other
 */
export const isSameMove = (one, other) => plain(one) === plain(other);
