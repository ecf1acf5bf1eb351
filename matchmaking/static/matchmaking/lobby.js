/** The lobby's socket, which keeps this player's ticket alive and reconnects by itself. */

const SILENCE_MS = 8000;
const RETRY_MS = 700;
const NOT_SIGNED_IN = 4401;

/**
 * @typedef {object} Ticket
 * @property {string} mode
 * @property {number} waiting
 * @property {"searching" | "inviting" | "check" | "ready" | "paused"} state
 * @property {number} waited_s
 * @property {number | null} estimate_s
 * @property {number | null} answer_s
 * @property {string | null} partner
 */

/**
 * @typedef {object} News
 * @property {string | null} table
 * @property {string} commitment
 * @property {Ticket | null} queue
 */

/**
 * @param {object} on
 * @param {(news: News) => void} on.news
 * @param {() => void} on.offline
 * @param {() => void} on.signedOut
 * @returns {() => void} hangs up for good
 */
export function listen(on) {
  /** @type {WebSocket} */
  let socket;
  let timer = 0;

  /** @param {() => void} action @param {number} ms */
  function next(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function retry() {
    hangUp();
    on.offline();
    next(connect, RETRY_MS * (0.5 + Math.random()));
  }

  function connect() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/lobby`);
    next(retry, SILENCE_MS);
    socket.onmessage = ({ data }) => {
      next(retry, SILENCE_MS);
      on.news(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      if (code !== NOT_SIGNED_IN) return retry();
      hangUp();
      on.signedOut();
    };
  }

  connect();
  return hangUp;
}
