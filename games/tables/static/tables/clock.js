/** Time that the device's clock cannot turn back, and a countdown that errs on the short side. */

const JUMP_MS = 500;
const MARGIN_MS = 100;

let slept = 0;
let last = { ticks: performance.now(), wall: Date.now() };

/** Milliseconds since the page was asked for. */
export function now() {
  const current = { ticks: performance.now(), wall: Date.now() };
  // performance.now() may stand still while a phone sleeps; the wall clock does not.
  const missed = current.wall - last.wall - (current.ticks - last.ticks);
  if (missed > JUMP_MS) slept += missed;
  last = current;
  return current.ticks + slept;
}

export class Countdown {
  /** @type {number | null} */
  #deadline = null;

  /**
   * @param {number | null} ms what the server had left
   * @param {number} since a moment no later than when it said so
   */
  set(ms, since) {
    this.#deadline = ms === null ? null : since + ms - MARGIN_MS;
  }

  /**
   * Take a reading that may have been held up on its way, so that it can only shorten the time.
   * @param {number | null} ms
   * @param {number} since
   * @returns {number} how much more time it claims than is shown
   */
  check(ms, since) {
    const shown = this.#deadline;
    if (!ms || shown === null) {
      this.set(ms, since);
      return 0;
    }
    const claimed = since + ms - MARGIN_MS;
    this.#deadline = Math.min(shown, claimed);
    return claimed - shown;
  }

  /** Milliseconds, or null when no clock runs. */
  get left() {
    return this.#deadline === null ? null : Math.max(0, this.#deadline - now());
  }
}
