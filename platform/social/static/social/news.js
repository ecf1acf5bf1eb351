/** The page's one socket for news. A poke says only that a topic has changed. */

// The server sends a heartbeat every 20 s.
const SILENCE_MS = 50_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 20_000;
// Signed out, or too many pages open: it tries again only when the page is next shown.
const FINAL_CLOSES = [4401, 4429];

/** @typedef {{topic: string, callback: (poked: boolean) => unknown, behind: boolean}} Ear */

/** @type {Set<Ear>} */
const ears = new Set();
/** @type {WebSocket | null} */
let socket = null;
let timer = 0;
let failures = 0;

/**
 * Calls back at each poke and after each reconnect; with `fromStart`, also once first listening.
 * @param {string} topic
 * @param {Ear["callback"]} callback
 * @returns {() => void} what stops it
 */
export function listen(topic, callback, { fromStart = false } = {}) {
  const ear = { topic, callback, behind: fromStart };
  ears.add(ear);
  if (socket) ask();
  else dial();
  return () => {
    ears.delete(ear);
    ask();
  };
}

function ask() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify({ listen: [...new Set([...ears].map((ear) => ear.topic))] }));
}

/** @param {{poked?: string, listening?: string[]}} news */
function hear({ poked, listening }) {
  failures = 0;
  after(SILENCE_MS, dial);
  for (const ear of ears) {
    if (ear.topic !== poked && !(ear.behind && listening?.includes(ear.topic))) continue;
    ear.behind = false;
    ear.callback(ear.topic === poked);
  }
}

function dial() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    for (const ear of ears) ear.behind = true;
  }
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/news`);
  socket.onopen = ask;
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => {
    clearTimeout(timer);
    if (FINAL_CLOSES.includes(code) || !navigator.onLine) return;
    // Jitter keeps a restarted server from meeting every page at once.
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    after((wait * (1 + Math.random())) / 2, dial);
  };
  after(SILENCE_MS, dial);
}

/** @param {number} ms @param {() => void} then */
function after(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}

// After a sleep or a change of network, a socket may look open and be dead.
const redial = () => socket && !document.hidden && dial();
addEventListener("online", redial);
document.addEventListener("visibilitychange", redial);
